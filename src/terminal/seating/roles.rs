//! Asking about roles: the list, a solo player's own, and the cards on a real table.

use super::{Draft, Way};
use crate::menus::{Console, Flow, Menu};
use engine::script::Rules;
use pack::state::RoleIx;
use pack::{Content, Labelled, Lang, Result, RoleSlot, RoleSort, msg};
use std::rc::Rc;
use table::play::Tone;

#[derive(Clone)]
enum Edit {
    Done,
    Add,
    Paste,
    Remove(String),
}

#[derive(Clone, Copy)]
enum Card {
    Role(RoleIx),
    Other,
    Back,
}

/// Some roles, in alphabetical order.
fn role_menu<T: Clone>(
    title: &str,
    content: &Content,
    lang: Lang,
    fits: impl Fn(RoleIx) -> bool,
    value: impl Fn(RoleIx) -> T,
) -> Menu<T> {
    let cards = content.roles.enumerate().filter(|(_, role)| role.sort != RoleSort::Home && role.home == role.plain);
    let mut roles: Vec<_> = cards.filter(|(ix, role)| !role.is_in_reserve && fits(*ix)).collect();
    roles.sort_by_key(|(_, role)| pack::spelling::fold(role.name(lang)));
    let mut menu = Menu::new(title);
    for (ix, role) in roles {
        menu.item(role.name(lang), "", value(ix)).also_called(role.id().as_str());
    }
    menu
}

/// Reads a role list, which may have empty lines of its own.
fn read_pasted_list(console: &mut Console, rules: &Rc<Rules>) -> Flow<Result<Vec<RoleSlot>>> {
    let hint = msg!(
        "Paste the list. End it with a line that has only a dot.",
        "Pega la lista. Acaba con una línea que solo tenga un punto."
    );
    console.say(Tone::Faint, &hint);
    let mut text = String::new();
    while let Some(line) = Some(console.read()?).filter(|line| line != ".") {
        text.extend([&line, "\n"]);
    }
    Ok(rules.with_roles(&text).and_then(|rules| RoleSlot::parse_list(&text, &rules.content)))
}

impl Draft<'_> {
    /// "8 players: Mafia ×2, Doctor...".
    pub(super) fn describe_roles(&self, lang: Lang) -> Result<String> {
        let plan = self.settings.set_up(&self.context.session())?.plan()?;
        let (content, players) = (&plan.setup().rules.content, plan.setup().seats.len());
        let roles = match plan.setup().mode()?.is_some_and(|mode| mode.is_secret) {
            true => lang.pick("a secret list", "una lista secreta").into(),
            false if matches!(self.way, Way::Narrate { .. }) => RoleSlot::describe(plan.slots(), content, lang),
            false => RoleSlot::describe(&RoleSlot::as_told(plan.slots(), plan.slots(), content), content, lang),
        };
        let mut text = msg!("{players} players: {roles}.", "{players} jugadores: {roles}.");
        if let spare @ 1.. = plan.setup().spare() {
            text = text.then(msg!("Spare cards: {spare}.", "Cartas sobrantes: {spare}."));
        }
        if let Some(role) = plan.setup().seats.first().and_then(|(_, role)| content.roles.get(role.as_ref()?)) {
            text = text.then(msg!("Your role: {}.", "Tu rol: {}.", role.name(lang)));
        }
        Ok(text.get(lang).to_owned())
    }

    pub(super) fn ask_own_role(&mut self, console: &mut Console) -> Flow<()> {
        let (rules, lang) = (self.setup()?.rules, console.lang);
        let roles = &rules.content.roles;
        let title = lang.pick("Which role do you want?", "¿Qué rol quieres?");
        let mut menu =
            role_menu(title, &rules.content, lang, |ix| roles[ix].dealt, |ix| Some(roles[ix].id().to_string()));
        menu.key("0", lang.pick("any", "cualquiera"), None);
        self.settings.fixed_roles = console.pick(&menu)?.into_iter().collect();
        Ok(())
    }

    pub(super) fn ask_roles(&mut self, console: &mut Console) -> Flow<()> {
        let (setup, lang) = (self.setup()?, console.lang);
        let (content, players, spare) = (&setup.rules.content, setup.seats.len(), setup.spare());
        let mut slots = setup.covering_list(players).unwrap_or_default();
        // Only a narrator may see more of the list than the players are told.
        let has_secrets =
            setup.mode()?.is_some_and(|it| it.is_secret) || RoleSlot::as_told(&slots, &slots, content) != slots;
        let is_hidden = has_secrets && !matches!(self.way, Way::Narrate { .. });
        if is_hidden {
            slots.clear();
        }
        let fill = setup.mode()?.and_then(|mode| mode.fill.as_ref()).map(|fill| fill.name(content, lang));
        loop {
            let listed = slots.len();
            let mut title = msg!("{listed} roles for {players} seats.", "{listed} roles para {players} asientos.");
            if spare > 0 {
                title = title.then(msg!("Spare cards: {spare}.", "Cartas sobrantes: {spare}."));
            }
            if let Some(fill) = fill.as_ref().filter(|_| listed < players + spare) {
                title = title.then(msg!("The rest: {fill}.", "El resto: {fill}."));
            }
            let mut menu = Menu::new(title.get(lang));
            menu.item(lang.pick("Done", "Listo"), "", Edit::Done).by_default();
            menu.item(lang.pick("Add a role", "Añadir un rol"), "", Edit::Add);
            for (slot, name) in RoleSlot::counted_names(&slots, content, lang) {
                menu.item(msg!("Remove: {name}", "Quitar: {name}").get(lang), "", Edit::Remove(slot.text.clone()));
            }
            menu.key("p", lang.pick("paste a list", "pegar una lista"), Edit::Paste);
            match console.pick(&menu)? {
                Edit::Done => break,
                Edit::Paste => match read_pasted_list(console, &setup.rules)? {
                    Ok(pasted) if pasted.is_empty() => {}
                    Ok(pasted) => {
                        slots = pasted;
                        break;
                    }
                    Err(error) => console.complain(&error),
                },
                Edit::Remove(text) => {
                    if let Some(at) = slots.iter().rposition(|slot| slot.text == text) {
                        slots.remove(at);
                    }
                }
                Edit::Add => {
                    let (title, exactly) = (lang.pick("Which?", "¿Cuál?"), |ix| Some(RoleSlot::exactly(ix, content)));
                    let mut menu = role_menu(title, content, lang, |ix| content.roles[ix].dealt, exactly);
                    for group in content.groups.iter() {
                        menu.item(group.name(lang), "", RoleSlot::parse(&group.id(), content).ok());
                    }
                    slots.extend(console.pick(menu.back(console, None))?);
                }
            }
        }
        let unseen = self.settings.roles.take().filter(|_| is_hidden);
        self.settings.roles = (!slots.is_empty()).then(|| RoleSlot::write_list(&slots)).or(unseen);
        Ok(())
    }

    /// Asks which card each player holds, and then which are spare, offering first those that the list has left.
    pub(super) fn ask_cards(&mut self, console: &mut Console) -> Flow<()> {
        let (setup, lang) = (self.setup()?, console.lang);
        let (content, mut held) = (&setup.rules.content, Vec::<RoleIx>::new());
        let deck = setup.plan().map(|plan| plan.slots().to_vec()).unwrap_or_default();
        while held.len() < setup.seats.len() + setup.spare() {
            let mut left = deck.clone();
            for role in &held {
                let fitting = left.iter().enumerate().filter(|(_, slot)| slot.roles.contains(role));
                if let Some((at, _)) = fitting.min_by_key(|(_, slot)| slot.roles.len()) {
                    left.remove(at);
                }
            }
            let title = match (setup.seats.get(held.len()), (held.len() + 1).saturating_sub(setup.seats.len())) {
                (Some((name, _)), _) => msg!("Which card does {name} hold?", "¿Qué carta tiene {name}?"),
                (None, number) => msg!("Which is spare card {number}?", "¿Cuál es la carta sobrante {number}?"),
            };
            // A role that changes the deal may have brought in cards that the list lacks.
            let changes = deck.iter().flat_map(|slot| &*slot.roles).flat_map(|&role| &content.roles[role].deal);
            let added: Vec<&RoleSlot> = changes.flat_map(|change| &change.0).map(|[_, new]| new).collect();
            let is_left = |role| {
                left.is_empty() || left.iter().chain(added.iter().copied()).any(|slot| slot.roles.contains(&role))
            };
            let mut menu = role_menu(title.get(lang), content, lang, is_left, Card::Role);
            menu.key("o", lang.pick("another role", "otro rol"), Card::Other);
            if !held.is_empty() {
                menu.back(console, Card::Back);
            }
            match console.pick_or(&menu, |typed| content.find_role(typed).ok().map(Card::Role))? {
                Card::Role(role) => held.push(role),
                Card::Back => drop(held.pop()),
                Card::Other => {
                    let mut menu = role_menu(title.get(lang), content, lang, |_| true, Some);
                    held.extend(console.pick(menu.back(console, None))?);
                }
            }
        }
        for ((name, _), role) in setup.seats.iter().zip(&mut held).filter(|it| !content.roles[*it.1].beliefs.is_empty())
        {
            let mut menu =
                Menu::new(msg!("Which role does {name} think they have?", "¿Qué rol cree tener {name}?").get(lang));
            for &belief in &content.roles[*role].beliefs {
                let seems = &content.roles[content.roles[belief].seems];
                menu.item(seems.name(lang), "", belief).also_called(seems.id().as_str());
            }
            *role = console.pick(&menu)?;
        }
        console.say(Tone::Faint, &msg!("The cards are in.", "Cartas anotadas."));
        self.settings.fixed_roles = held.into_iter().map(|role| content.roles[role].id().to_string()).collect();
        self.settings.spare_cards = self.settings.fixed_roles.split_off(setup.seats.len());
        Ok(())
    }
}
