//! Modes, and the pack's rules for dealing.

use super::*;
use crate::limits;

pub fn read_modes(pack: PackTree, content: &mut Content) {
    let modes = pack.read_each(content, Category::Mode, |label, table| read_mode(label, table, content));
    content.modes = modes.into_iter().collect();
}

fn read_mode(label: Rc<Label>, table: &mut Reader, content: &Content) -> Mode {
    let faults = table.faults;
    let sizes = table.entries("size").filter_map(|(key, node)| {
        let mut size = Reader::new(node, faults);
        let list = read_list(&mut size, content);
        size.finish();
        let players = key.parse().ok().filter(|players| (1..=limits::SEATS).contains(players));
        if players.is_none() {
            faults.error(
                &node.key,
                msg!(
                    "expected a number of players from 1 to {}",
                    "aquí va un número de jugadores de 1 a {}",
                    limits::SEATS
                ),
            );
        }
        Some((players?, list))
    });
    let set = table.entries("set").filter_map(|(id, node)| {
        let option: usize =
            position(content, Category::Option, id).map_err(|problem| faults.error(&node.key, problem)).ok()?;
        let option = &content.options[option];
        Some((option.id(), values::read_value(node, &option.ty, &content.catalog, faults)))
    });
    if ["slots", "one-of", "size", "build", "fill", "cast"].into_iter().all(|key| table.node(key).is_none()) {
        missing(
            faults,
            &label.place,
            &label.id,
            msg!("`slots`, `size`, `build`, `fill` or `cast`", "`slots`, `size`, `build`, `fill` o `cast`"),
            content.catalog.ids(Category::Mode),
        );
    }
    Mode {
        label,
        list: read_list(table, content),
        sizes: sizes.collect(),
        build: table.spanned("build"),
        players: table.range("players"),
        default_players: table.number("default-players", 1).map(|players| players as usize),
        games: read_games(table),
        fill: table.parsed("fill", |text| RoleSlot::parse(text, content).map_err(Text::from)),
        unique: table.flag("unique", true),
        leaders: table.flag("leaders", true),
        is_secret: table.flag("secret", false),
        first_phase: table.parsed("first-phase", |id| position(content, Category::Phase, id)),
        set: set.collect(),
        cast: table.each("cast", |id| match id.contains('+') {
            true => content.find_role(id).map_err(Text::from),
            false => position(content, Category::Role, id),
        }),
    }
}

fn read_games(table: &mut Reader) -> Option<UsualGames> {
    if table.node("games")?.as_str().is_some_and(|text| text.starts_with(char::is_alphabetic)) {
        return table.spanned("games").map(UsualGames::Function);
    }
    let games = table.number("games", 1)? as u64;
    if games > limits::GAMES {
        table.faults.error(
            &table.node("games")?.place,
            msg!("expected a number from 1 to {}", "aquí va un número de 1 a {}", limits::GAMES),
        );
    }
    Some(UsualGames::Fixed(games))
}

fn read_list(table: &mut Reader, content: &Content) -> RoleList {
    let mut slots = Vec::new();
    for (text, place) in table.strings("slots") {
        match RoleSlot::parse_list(text, content) {
            Ok(more) if slots.len() + more.len() <= limits::SEATS => slots.extend(more),
            Ok(_) => {
                table.faults.error(
                    place,
                    msg!(
                        "a role list is over the limit of {} slots",
                        "una lista de roles supera el límite de {} puestos",
                        limits::SEATS
                    ),
                );
                break;
            }
            Err(error) => table.faults.error(place, error),
        }
    }
    let one_of = table.each("one-of", |text| RoleSlot::parse_list(text, content).map_err(Text::from));
    RoleList {
        slots,
        one_of,
        minutes: table.string("minutes").map(|(text, _)| text.to_owned()),
        note: table.text("note"),
    }
}

/// A role's `deal = { replaces = "...", with = "..." }`.
pub fn read_deal_change(mut table: Reader, content: &Content) -> DealChange {
    let errors = table.faults.errors();
    let [old, new] = ["replaces", "with"].map(|key| {
        table.parsed(key, |text| RoleSlot::parse_list(text, content).map_err(Text::from)).unwrap_or_default()
    });
    if (old.is_empty() || old.len() != new.len()) && table.faults.errors() == errors {
        table.faults.error(
            table.header(),
            msg!(
                "this needs `replaces` and `with`, two lists with as many slots as each other",
                "esto necesita `replaces` y `with`, dos listas con el mismo número de puestos"
            ),
        );
    }
    table.finish();
    DealChange(old.into_iter().zip(new).map(Into::into).collect())
}

pub fn read_deal_rules(top: &mut Reader, content: &mut Content) {
    let Some(node) = top.node("deal") else { return };
    let faults = top.faults;
    let mut table = Reader::new(node, faults);
    table.allow(["odds", "claims"]);
    content.unique_option = table.parsed("unique", |id| {
        let option: usize = position(content, Category::Option, id)?;
        let lists_roles = content.options[option].ty == Type::List(Box::new(Type::Entry(Category::Role)));
        if lists_roles {
            Ok(option)
        } else {
            Err(msg!(
                "the option `{id}` needs `type = \"list\"` and `of = \"role\"`",
                "la opción `{id}` necesita `type = \"list\"` y `of = \"role\"`"
            ))
        }
    });
    if let Some(apart) = table.node("apart") {
        for pair in apart.items() {
            let named = pair.clone().under("pair");
            let slots =
                Reader::new(&named, faults).each("pair", |text| RoleSlot::parse(text, content).map_err(Text::from));
            match <[RoleSlot; 2]>::try_from(slots) {
                Ok(slots) => content.apart.push(slots),
                Err(_) => faults.error(
                    &pair.place,
                    msg!("expected a pair of slots: [\"a\", \"b\"]", "aquí va un par de puestos: [\"a\", \"b\"]"),
                ),
            }
        }
    }
    table.finish();
}
