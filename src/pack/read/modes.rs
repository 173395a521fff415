//! Modes, and the pack's rules for dealing.

use super::*;

pub(super) fn read_mode(label: Rc<Label>, table: Reader, content: &Content) -> Mode {
    let (faults, most) = (table.faults, limits::SEATS);
    let sizes = table.entries("size").filter_map(|(key, node)| {
        let list = table.inner("size", node).read(|size| read_list(size, content));
        let players = key.parse().ok().filter(|players| (1..=most).contains(players)).ok_or_else(|| {
            msg!("expected a number of players from 1 to {most}", "aquí va un número de jugadores de 1 a {most}")
        });
        Some((faults.or_report(&node.key, players)?, list))
    });
    let set = table.entries("set").filter_map(|(id, node)| {
        let option: usize = faults.or_report(&node.key, position(content, Category::Option, id))?;
        let option = &content.options[option];
        Some((option.id(), values::read_value(node, &option.ty, &content.catalog, faults)))
    });
    if !["slots", "one-of", "size", "build", "fill", "cast"].iter().any(|key| table.has(key)) {
        let needs = msg!("`slots`, `size`, `build`, `fill` or `cast`", "`slots`, `size`, `build`, `fill` o `cast`");
        faults.error(&label.place, lacks(&label.id, needs, content.catalog.ids(Category::Mode)));
    }
    let mode = Mode {
        label,
        list: read_list(table, content),
        sizes: sizes.collect(),
        build: table.spanned("build"),
        players: table.range("players"),
        default_players: table.number("default-players").map(|players| players as usize),
        games: read_games(table),
        fill: table.parsed("fill", |text| RoleSlot::parse(text, content)),
        spare: table.number_up_to("spare", most - 1).unwrap_or_default(),
        unique: table.flag("unique"),
        leaders: table.flag("leaders"),
        is_secret: table.flag("secret"),
        first_phase: table.entry("first-phase", content),
        set: set.collect(),
        cast: table.each("cast", |typed| content.find_role(typed)),
    };
    if let Some(problem) = misfit_spare(&mode) {
        table.refuse_new("spare", problem);
    }
    mode
}

/// Why a mode cannot have its spare cards, if it cannot.
fn misfit_spare(mode: &Mode) -> Option<Text> {
    let spare = Some(mode.spare).filter(|spare| *spare > 0)?;
    if !mode.cast.is_empty() {
        return Some(msg!(
            "a `cast` is not dealt, so it has no spare cards",
            "un `cast` no se reparte, así que no tiene cartas sobrantes"
        ));
    }
    let sizes = mode.sizes.iter().map(|(players, list)| (*players, list.len()));
    let least = mode.players.as_ref().map_or(1, |players| *players.start().max(&1));
    let mut lists = sizes.chain([(least, mode.list.len())]).filter(|(_, listed)| *listed > 0 && mode.fill.is_none());
    let (players, listed) = lists.find(|(players, listed)| *listed < players + spare)?;
    let needed = players + spare;
    Some(msg!(
        "{spare} spare card(s) and {players} player(s) need {needed} slots, and the list has {listed}",
        "{spare} carta(s) sobrante(s) y {players} jugador(es) necesitan {needed} puestos, y la lista tiene {listed}"
    ))
}

fn read_games(table: Reader) -> Option<UsualGames> {
    if table.get("games")?.as_str().is_some_and(|text| text.starts_with(char::is_alphabetic)) {
        return table.spanned("games").map(UsualGames::Function);
    }
    let games = table.number("games")? as u64;
    if games > limits::GAMES {
        let problem = msg!("expected a number from 1 to {}", "aquí va un número de 1 a {}", limits::GAMES);
        table.faults.error(&table.get("games")?.place, problem);
    }
    Some(UsualGames::Fixed(games))
}

fn read_list(table: Reader, content: &Content) -> RoleList {
    // The strings of a list are read together, as its lines. A fault is shown at one that has it alone, if any does.
    let lines = table.strings("slots");
    let slots = RoleSlot::parse_list(&Vec::from_iter(lines.iter().map(|it| it.0)).join(";"), content);
    let slots = slots.unwrap_or_else(|whole| {
        let alone = |(text, place): &Written| table.faults.or_report(place, RoleSlot::parse_list(text, content));
        if lines.iter().filter_map(alone).count() == lines.len() {
            table.faults.error(table.get("slots").map_or(&table.node.place, |it| &it.place), whole);
        }
        Vec::new()
    });
    let one_of = table.each("one-of", |text| RoleSlot::parse_list(text, content));
    let minutes = table.string("minutes").map(|(text, _)| text.to_owned());
    RoleList { slots, one_of, minutes, note: table.text("note") }
}

/// A role's `deal = { replaces = "...", with = "..." }`.
pub(super) fn read_deal_change(table: Reader, content: &Content) -> DealChange {
    let errors = table.faults.errors();
    let [old, new] = ["replaces", "with"]
        .map(|key| table.parsed(key, |text| RoleSlot::parse_list(text, content)).unwrap_or_default());
    if (old.is_empty() || old.len() != new.len()) && table.faults.errors() == errors {
        table.error(msg!(
            "this needs `replaces` and `with`, two lists with as many slots as each other",
            "esto necesita `replaces` y `with`, dos listas con el mismo número de puestos"
        ));
    }
    DealChange(old.into_iter().zip(new).map(Into::into).collect())
}

pub(super) fn read_deal_rules(table: Reader, content: &mut Content) {
    content.unique_option = table.parsed("unique", |id| {
        let option: usize = position(content, Category::Option, id)?;
        let lists_roles = content.options[option].ty == Type::List(Box::new(Type::Entry(Category::Role)));
        lists_roles.then_some(option).ok_or(msg!(
            "the option `{id}` needs `type = \"list\"` and `of = \"role\"`",
            "la opción `{id}` necesita `type = \"list\"` y `of = \"role\"`"
        ))
    });
    for pair in table.get("apart").into_iter().flat_map(Node::items) {
        let slot = |(text, place)| table.faults.or_report(place, RoleSlot::parse(text, content));
        let slots: Vec<_> = pair.items().iter().filter_map(|item| table.written(item)).filter_map(slot).collect();
        let problem = |_| msg!("expected a pair of slots: [\"a\", \"b\"]", "aquí va un par de puestos: [\"a\", \"b\"]");
        content.apart.extend(table.faults.or_report(&pair.place, <[RoleSlot; 2]>::try_from(slots).map_err(problem)));
    }
    table.finish();
}
