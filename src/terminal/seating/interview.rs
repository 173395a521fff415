//! Asking for whatever the flags left out: the game, its mode, the players and the house rules.

use super::{Context, Draft};
use crate::menus::{Console, Flow, Menu};
use engine::game::check_new_name;
use engine::world::Sight;
use pack::state::{State, Value};
use pack::{Error, Labelled, Mode, Result, Type, limits, msg};
use table::play::Tone;

#[derive(Clone, Copy)]
enum Revision {
    Start,
    OwnRole,
    Roles,
    Size,
    Options,
}

/// Every pack, with its name and description. One that does not load says so, and tells why if it is picked.
pub fn pack_menu<T: Clone>(context: &Context, value: impl Fn(String) -> T) -> Menu<T> {
    let (lang, packs) = (context.lang, &context.packs);
    let mut menu = Menu::new(lang.pick("Which game?", "¿A qué jugamos?"));
    for id in packs.library.ids() {
        match packs.load(&id) {
            Ok(rules) => menu.item(rules.content.name(lang), rules.content.label.about.get(lang), value(id.clone())),
            Err(_) => menu.item(&id, lang.pick("It has faults.", "Tiene errores."), value(id.clone())),
        }
        .also_called(id);
    }
    menu
}

impl Draft<'_> {
    /// Flags that say who is at the table are taken as the whole setup.
    pub(super) fn complete(&mut self, console: &mut Console) -> Flow<()> {
        let is_settled =
            self.settings.players.is_some() || !self.settings.names.is_empty() || self.settings.roles.is_some();
        if !is_settled && self.settings.mode.is_none() && !self.setup()?.has_cast() {
            self.ask_mode(console)?;
        }
        if self.setup()?.has_cast() {
            return Ok(());
        }
        for role in &self.settings.fixed_roles {
            self.setup()?.rules.with_roles(role)?.content.find_role(role)?;
        }
        let has_cards = self.has_cards();
        if self.settings.players.is_some() && !has_cards {
            self.start()?;
        }
        if self.settings.names.is_empty() && !self.is_solo() {
            self.ask_names(console)?;
        }
        if is_settled && self.settings.players.is_none() && self.settings.roles.is_some() {
            self.settings.players = Some(self.setup()?.default_players()?.max(self.settings.names.len()));
        }
        let least = self.setup()?.mode()?.and_then(|mode| mode.table_sizes().first().copied()).unwrap_or(0);
        let is_short = self.settings.players.is_none() && self.settings.names.len() < least && !has_cards;
        if !is_settled || is_short {
            self.ask_size(console, false)?;
        }
        if !is_settled {
            self.review(console)?;
        }
        Ok(())
    }

    fn ask_mode(&mut self, console: &mut Console) -> Flow<()> {
        let (rules, lang) = (self.setup()?.rules, console.lang);
        if rules.content.modes.len() > 1 {
            let mut menu = Menu::new(lang.pick("Which mode?", "¿Qué modo?"));
            for (at, mode) in rules.content.modes.enumerate() {
                menu.entry(&mode.label, lang, mode.id());
                if rules.content.default_mode == Some(at) {
                    menu.by_default();
                }
            }
            self.settings.mode = Some(console.pick(&menu)?.to_string());
        }
        Ok(())
    }

    fn ask_names(&mut self, console: &mut Console) -> Flow<()> {
        let sizes = self.setup()?.mode()?.map(Mode::table_sizes).unwrap_or_default();
        let most = self.settings.players.or(sizes.last().copied()).unwrap_or(limits::SEATS);
        console.gap();
        console.say(Tone::Heading, &msg!("Who is playing?", "¿Quiénes juegan?"));
        let hint = msg!(
            "Names in seat order, with commas between them. Enter makes them up.",
            "Los nombres, por orden de asiento y separados por comas. Con Intro se inventan."
        );
        console.say(Tone::Faint, &hint);
        self.settings.names = console.read_until(|typed| read_names(typed, most))?;
        Ok(())
    }

    /// Unless it `insists`, it asks nothing of people who make a table by themselves.
    fn ask_size(&mut self, console: &mut Console, insists: bool) -> Flow<()> {
        let (setup, named) = (self.setup()?, self.settings.names.len());
        let mode = setup.mode()?;
        let mut sizes = mode.map_or_else(|| (1..=limits::SEATS).collect(), Mode::table_sizes);
        sizes.retain(|&size| size >= named);
        let usual = self.settings.players.unwrap_or(if named > 1 { named } else { setup.default_players()? });
        let (Some(&least), Some(&most)) = (sizes.first(), sizes.last()) else { return Ok(()) };
        let usual = if sizes.contains(&usual) { usual } else { least };
        if !insists && (least == most || least == named) {
            self.settings.players = Some(least);
            return Ok(());
        }
        console.gap();
        console.say(
            Tone::Heading,
            &msg!("How many players, {least} to {most}?", "¿Cuántos jugadores, de {least} a {most}?"),
        );
        let bots = msg!("Bots take the other seats.", "Los bots ocupan los demás asientos.");
        let has_bots = named > 0 || self.is_solo();
        let hint = msg!("Enter = {usual}", "Intro = {usual}");
        console.say(Tone::Faint, &if has_bots { bots.then(hint) } else { hint });
        let described = mode.map_or_else(|| format!("{least}-{most}"), Mode::describe_sizes);
        let advice = msg!(
            "This mode is for {described} players, and this table needs at least {least}.",
            "Este modo es para {described} jugadores, y esta mesa necesita al menos {least}."
        );
        self.settings.players = Some(console.read_until(|typed| {
            let size = if typed.is_empty() { Some(usual) } else { typed.parse().ok() };
            size.filter(|size| sizes.contains(size)).ok_or_else(|| Error::input(advice.clone()))
        })?);
        Ok(())
    }

    /// Shows the role list, and lets the table change it until they start.
    fn review(&mut self, console: &mut Console) -> Flow<()> {
        let (lang, has_cards) = (console.lang, self.has_cards());
        loop {
            console.gap();
            match self.describe_roles(lang) {
                Ok(roles) => console.line(Tone::Plain, &roles),
                Err(error) => console.complain(&error),
            }
            let mut menu = Menu::new(lang.pick("Ready?", "¿Todo listo?"));
            menu.item(lang.pick("Start", "Empezar"), "", Revision::Start).by_default();
            if self.is_solo() {
                menu.item(lang.pick("Pick my own role", "Elegir mi rol"), "", Revision::OwnRole);
            }
            menu.item(lang.pick("Change the roles", "Cambiar los roles"), "", Revision::Roles);
            menu.item(lang.pick("Change the number of players", "Cambiar el número de jugadores"), "", Revision::Size);
            if self.setup()?.rules.content.options.len() > 0 {
                menu.item(lang.pick("House rules and clocks", "Reglas de la casa y tiempos"), "", Revision::Options);
            }
            match console.pick(&menu)? {
                Revision::Start => match self.start() {
                    Err(error) if !has_cards => console.complain(&error),
                    _ => return Ok(()),
                },
                Revision::OwnRole => self.ask_own_role(console)?,
                Revision::Roles => self.ask_roles(console)?,
                Revision::Size => self.ask_size(console, true)?,
                Revision::Options => while self.ask_option(console)? {},
            }
        }
    }

    /// Changes one option. Gives false when there are no more to change.
    fn ask_option(&mut self, console: &mut Console) -> Flow<bool> {
        let (setup, lang) = (self.setup()?, console.lang);
        let (content, blank) = (&setup.rules.content, State::default());
        let words = Sight::all(content, &blank).words(lang);
        let mut menu = Menu::new(lang.pick("Which rule?", "¿Qué regla?"));
        for (at, option) in content.options.enumerate() {
            let about = option.label.about.get(lang);
            let name = if about.is_empty() { option.name(lang) } else { about };
            let value = words.typed(setup.option_value(option), &option.ty);
            menu.item(format!("{name} [{value}]"), "", Some(at)).also_called(option.id().as_str());
        }
        let Some(at) = console.pick(menu.back(console, None))? else { return Ok(false) };
        let option = &content.options[at];
        let typed = match &option.ty {
            Type::Bool => (*setup.option_value(option) != Value::Bool(true)).to_string(),
            Type::OneOf(ids) => {
                let mut menu = Menu::new(option.name(lang));
                for &id in ids {
                    menu.item(words.typed(&id.into(), &option.ty), "", id.to_string()).also_called(id);
                }
                console.pick(menu.back(console, String::new()))?
            }
            _ => {
                console.say(Tone::Heading, &msg!("Its new value?", "¿Qué valor le das?"));
                console.read()?
            }
        };
        if !typed.is_empty() {
            let before = self.settings.clone();
            self.settings.options.insert(option.id().to_string(), typed);
            if let Err(error) = self.setup() {
                self.settings = before;
                console.complain(&error);
            }
        }
        Ok(true)
    }
}

/// Names with commas between them, or else with spaces.
fn read_names(typed: &str, most: usize) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for name in typed.split(if typed.contains(',') { ',' } else { ' ' }).filter(|name| !name.trim().is_empty()) {
        if names.len() == most {
            return Err(Error::input(msg!("there is room for {most} players.", "solo caben {most} jugadores.")));
        }
        names.push(check_new_name(name, names.iter().map(String::as_str))?);
    }
    Ok(names)
}
