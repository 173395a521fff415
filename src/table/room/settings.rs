//! What a game is set up from, whoever sets it up.

use crate::play::{Cursor, Session, quote, roles_command, set_commands, write_value};
use engine::deduction::{Bots, Policy};
use engine::game::{Setup, check_name};
use engine::script::Rules;
use pack::{Category, Error, Override, Result, msg, state::State};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, rc::Rc};

/// What a game is set up from. Whatever is left at its default is the pack's to decide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The pack's id. `Room::new` fills it in.
    pub pack: String,
    /// The mode's id.
    pub mode: Option<String>,
    /// The people, in seat order.
    pub names: Vec<String>,
    /// The size that bots fill the table up to.
    pub players: Option<usize>,
    /// A role list in place of the mode's, such as `"goon*2,cop"`.
    pub roles: Option<String>,
    /// The roles of the first seats, in order. The other seats are dealt theirs.
    pub fixed_roles: Vec<String>,
    /// The spare cards, in order, when every seat has a fixed role. If empty, they are what the list has left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spare_cards: Vec<String>,
    /// House rules: each option's id with its value. These are safe to take from a stranger.
    pub options: BTreeMap<String, String>,
    /// Each `KEY=VALUE` as `--set` takes it. A key can be a path into the content, so it must come from someone trusted.
    pub set: Vec<String>,
    /// How bots play, as `--bots` takes it: `"strong"`, or `"blind,town=sensible"`. If empty, `sensible`.
    pub bots: String,
    /// A person with no seat sees everything and makes the rulings that the pack asks for. Otherwise its rules do.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub referee: bool,
    /// Whoever knows the seed can work out the deal. A room without one picks it at random.
    pub seed: Option<u64>,
}

impl Settings {
    /// The default settings for these people.
    pub fn for_people(names: impl IntoIterator<Item: Into<String>>) -> Settings {
        Settings { names: names.into_iter().map(Into::into).collect(), ..Settings::default() }
    }

    /// A table as plain text, with everything by its id. Unlike a [`Setup`], it can go to another thread.
    #[doc(hidden)]
    pub fn of(setup: &Setup) -> Settings {
        let paths = setup.rules.overrides.iter().filter_map(Override::setting);
        let options = setup.options.iter().map(|(id, value)| (id.to_string(), write_value(&State::default(), value)));
        Settings {
            pack: setup.rules.sources.id().into(),
            mode: setup.mode.map(|mode| mode.to_string()),
            roles: setup.slots.clone(),
            fixed_roles: setup.seats.iter().map_while(|(_, role)| role.map(|role| role.to_string())).collect(),
            options: options.collect(),
            set: paths.map(|(path, value)| format!("{path}={value}")).collect(),
            ..Settings::for_people(setup.seats.iter().map(|(name, _)| name.as_str()))
        }
    }

    /// The reverse of [`Settings::of`], under another copy of the same rules. It loads nothing and writes no journal.
    #[doc(hidden)]
    pub fn under(&self, rules: &Rc<Rules>) -> Result<Setup> {
        let option = |(id, typed): (&String, &String)| rules.parse_option(id, &Cursor::new(typed).value()?);
        let seat = |(at, name): (usize, &String)| (name.into(), self.fixed_roles.get(at).map(|id| id.as_str().into()));
        Ok(Setup {
            mode: self.mode.as_deref().map(Into::into),
            options: self.options.iter().map(option).collect::<Result<_>>()?,
            seats: self.names.iter().enumerate().map(seat).collect(),
            slots: self.roles.clone(),
            ..Setup::new(rules.clone())
        })
    }

    /// As [`Settings::prepare`], for a caller that needs no journal.
    #[doc(hidden)]
    pub fn set_up(&self, like: &Session) -> Result<Setup> {
        self.prepare(like)?.stage().setup().cloned()
    }

    /// A session with the game set up and not started. It has the packs of `like`, and picks its seed the same way.
    ///
    /// The settings are run as commands, so that they are checked, refused and journalled exactly as typed ones are.
    #[doc(hidden)]
    pub fn prepare(&self, like: &Session) -> Result<Session> {
        let (mut session, mode) = (like.blank(), self.mode.as_deref().map(quote).unwrap_or_default());
        let seats = self.seat_commands(like)?;
        session.execute(&format!("game {} {mode}", quote(&self.pack)))?;
        let mut lines: Vec<String> = self.seed.iter().map(|seed| format!("seed {seed}")).collect();
        lines.extend(set_commands(&self.set));
        for (id, value) in &self.options {
            // Only an option's id gets through, never a path into the content.
            let id = session.stage().rules()?.content.catalog.find(Category::Option, id)?;
            lines.push(format!("set {id}={}", if value.trim().is_empty() { "\"\"" } else { value }));
        }
        lines.extend(seats.into_iter().chain(self.roles.iter().map(|roles| roles_command(roles))));
        lines.iter().try_for_each(|line| session.execute(line).map(drop))?;
        self.read_bots(&session).map(|_| session)
    }

    /// Fails if the names, the roles and the size do not fit together.
    pub(super) fn seat_commands(&self, like: &Session) -> Result<Vec<String>> {
        let (mut names, fixed) = (self.names.clone(), self.fixed_roles.len());
        if fixed > names.len() {
            // A seat needs a name to be given a role, so the names that would be made up are written out.
            let unfixed = Settings { fixed_roles: Vec::new(), ..self.clone() }.prepare(like)?;
            names = unfixed.stage().names().iter().map(ToString::to_string).collect();
        }
        let (named, players) = (names.len(), self.players.unwrap_or(names.len()));
        if named > players {
            let problem =
                msg!("there are {named} names for {players} players.", "hay {named} nombres para {players} jugadores.");
            return Err(Error::input(problem));
        } else if fixed > named {
            let problem =
                msg!("there are {fixed} roles for {named} players.", "hay {fixed} roles para {named} jugadores.");
            return Err(Error::input(problem));
        }
        let seat = |(at, name): (usize, &String)| {
            let role = self.fixed_roles.get(at).map(|role| quote(role)).unwrap_or_default();
            Ok(format!("seat {} {role}", quote(&check_name(name, std::iter::empty())?)))
        };
        let bots = (players > named).then(|| Ok(format!("players {}", players - named)));
        names.iter().enumerate().map(seat).chain(bots).collect()
    }

    pub(super) fn read_bots(&self, session: &Session) -> Result<Bots> {
        match self.bots.is_empty() {
            true => Ok(Policy::default().into()),
            false => Bots::parse(&self.bots, &session.stage().rules()?.content),
        }
    }

    /// The same game with nobody seated, as a lobby holds it.
    #[doc(hidden)]
    pub fn prepare_empty(&self, like: &Session) -> Result<Session> {
        let (names, fixed_roles, players, seed) = Default::default();
        // A lobby's list may have been cleared.
        let roles = self.roles.clone().filter(|roles| !roles.is_empty());
        Settings { names, fixed_roles, players, seed, roles, ..self.clone() }.prepare(like)
    }

    /// How many seats there are once bots have filled the table. With no `players`, it is the smallest that fits.
    #[doc(hidden)]
    pub fn table_size(&self, setup: &Setup, people: usize) -> usize {
        let sizes = setup.mode().ok().flatten().map(|mode| mode.table_sizes()).unwrap_or_default();
        let smallest = match setup.slots {
            Some(_) => setup.default_players().ok(),
            None => sizes.into_iter().find(|&size| size >= people),
        };
        self.players.filter(|_| !setup.has_cast()).or(smallest).unwrap_or(0).max(people)
    }
}
