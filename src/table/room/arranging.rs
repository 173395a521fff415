//! The settings that a lobby may change, and the game that they would start.

use super::lobby::PLAYERS;
use super::public_list::hidden_modifier_warning;
use super::{Room, Settings, stretching};
use engine::deduction::{Bots, Policy};
use engine::game::{Setup, TURN_OPTIONS};
use pack::{Category, Error, Labelled, Result, RoleSlot, Text, msg};
use serde::Deserialize;

/// What the lobby would start as it stands.
#[derive(Default)]
pub struct Preview {
    /// People and bots together.
    pub players: usize,
    /// How many more cards there are than players.
    pub spare: usize,
    /// The role list, without the seats that are left over.
    pub slots: Vec<RoleSlot>,
    /// The same as the players are told it.
    pub public_slots: Vec<RoleSlot>,
    /// What the seats that are left over get.
    pub fill: Option<RoleSlot>,
    /// If the list is drawn from several, each of them with a slot for every seat.
    pub lists: Vec<Vec<RoleSlot>>,
    /// Why it cannot start.
    pub problem: Option<Text>,
    /// What the organiser should know before it starts, such as that it would not be worth playing.
    pub warning: Option<Text>,
}

/// A change to a lobby's settings. None stands for the default.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum SettingChange {
    Pack(String),
    Mode(String),
    Players(Option<usize>),
    /// A role list that stays as it is.
    Roles(Option<String>),
    /// A role list for the table as it is now, which then follows its size. None takes the present list, or else the
    /// mode's for the nearest size.
    Follow(Option<String>),
    Option {
        id: String,
        value: Option<String>,
    },
    Bots(String),
    Referee(bool),
}

impl Room {
    pub fn preview(&self) -> Preview {
        let Ok(setup) = self.lobby() else { return Preview::default() };
        let (players, (slots, fill)) = (self.table_size(setup), self.listed(setup).unwrap_or_default());
        let (rehearsed, spare) = (self.rehearse(setup), setup.spare());
        let (warning, problem) = rehearsed.map_or_else(|error| (None, Some(error.text().clone())), |it| (it, None));
        let mut lists = setup.role_list(players).map(|list| list.lists()).unwrap_or_default();
        lists.truncate(if lists.len() > 1 { usize::MAX } else { 0 });
        lists.iter_mut().for_each(|list| {
            list.extend(fill.iter().cycle().take((players + spare).saturating_sub(list.len())).cloned())
        });
        let (content, mut all) = (&setup.rules.content, slots.clone());
        all.extend(fill.iter().cycle().take((players + spare).saturating_sub(slots.len())).cloned());
        let is_public_and_edited =
            setup.slots.is_some() && !setup.mode().is_ok_and(|it| it.is_some_and(|it| it.is_secret));
        let hidden = hidden_modifier_warning(&all, content).filter(|_| is_public_and_edited);
        let warning = [self.dropped_warning(), hidden, warning].into_iter().flatten().reduce(Text::then);
        let lists = lists.iter().map(|list| RoleSlot::as_told(list, &all, content)).collect();
        Preview {
            players,
            spare,
            public_slots: RoleSlot::as_told(&slots, &all, content),
            slots,
            fill,
            lists,
            problem,
            warning,
        }
    }

    pub fn list_follows_table(&self) -> bool {
        self.list_size.is_some()
    }

    /// What a game would be dealt from now.
    pub fn table(&self) -> Result<Settings> {
        let (setup, mut table) = (self.lobby()?, self.settings.clone());
        let (players, is_cast) = (self.table_size(setup), setup.has_cast());
        if self.list_follows_table() {
            let (mut slots, fill) = self.listed(setup)?;
            slots.extend(fill.into_iter().cycle().take((players + setup.spare()).saturating_sub(slots.len())));
            table.roles = Some(RoleSlot::write_list(&slots));
        }
        table.names = self.members.iter().filter(|_| !is_cast).map(|member| member.name.clone()).collect();
        table.players = (!is_cast).then_some(players);
        Ok(table)
    }

    fn table_size(&self, setup: &Setup) -> usize {
        match self.list_follows_table() {
            true => self.settings.table_size(&Setup { slots: None, ..setup.clone() }, self.members.len()),
            false => self.settings.table_size(setup, self.members.len()),
        }
    }

    /// The role list for the table's size, and what any seats beyond it get.
    fn listed(&self, setup: &Setup) -> Result<(Vec<RoleSlot>, Option<RoleSlot>)> {
        let (players, content) = (self.table_size(setup), &setup.rules.content);
        let (slots, fill) = (setup.covering_list(players)?, setup.mode()?.and_then(|mode| mode.fill.clone()));
        let Some(written_for) = self.list_size else { return Ok((slots, fill)) };
        let fill = fill.or_else(|| stretching::filler(&slots, content));
        Ok((stretching::stretch(&slots, written_for + setup.spare(), players + setup.spare(), content), fill))
    }

    /// Starts a game that is thrown away, to learn whether the real one would start. Gives any warning about it.
    fn rehearse(&self, setup: &Setup) -> Result<Option<Text>> {
        let (people, table) = (self.members.len(), self.table()?);
        if people == 0 {
            return Err(Error::refused(msg!("nobody has joined yet.", "todavía no se ha unido nadie.")));
        }
        let mut setup = Setup { slots: table.roles, ..setup.clone() };
        setup.add_players(table.players.unwrap_or(0))?;
        let plan = setup.plan()?;
        let game = plan.start(0, &plan.deal(0)?, false)?;
        match game.deal().roles.len() {
            seats if seats < people => Err(Error::refused(msg!(
                "this mode has parts for {seats} people at most.",
                "este modo tiene papeles para {seats} personas como mucho."
            ))),
            _ => Ok(game.walkover_warning()),
        }
    }

    pub fn change(&mut self, change: SettingChange) -> Result<()> {
        let (setup, mut settings, mut list_size) = (self.lobby()?, self.settings.clone(), self.list_size);
        let (content, size) = (&setup.rules.content, self.table_size(setup));
        let read_list = |roles: &str| RoleSlot::parse_list(roles, &setup.rules.with_roles(roles)?.content);
        let write_list = |slots: &[RoleSlot]| (!slots.is_empty()).then(|| RoleSlot::write_list(slots));
        let seated = |slots: &[RoleSlot]| slots.len().saturating_sub(setup.spare());
        let is_of_an_option = matches!(change, SettingChange::Option { .. });
        let is_of_the_pack = matches!(change, SettingChange::Pack(_));
        match change {
            SettingChange::Pack(pack) => {
                let (pack, bots) = (self.session.packs.library.find(&pack)?, Policy::default().to_string());
                settings = Settings { pack, bots, seed: settings.seed, ..Settings::default() };
            }
            SettingChange::Mode(mode) => {
                settings.mode = Some(content.catalog.find(Category::Mode, &mode)?.to_string());
                (settings.players, settings.roles) = (None, None);
            }
            SettingChange::Players(Some(players)) if players > PLAYERS => {
                let problem = msg!("a table seats {PLAYERS} at most.", "en una mesa caben {PLAYERS} como mucho.");
                return Err(Error::refused(problem));
            }
            SettingChange::Players(players) => settings.players = players,
            SettingChange::Roles(None) => settings.roles = None,
            SettingChange::Roles(Some(roles)) => {
                let slots = read_list(&roles)?;
                // With no role to fill the table, the list says how large it is.
                let is_filled = setup.mode()?.is_some_and(|mode| mode.fill.is_some());
                (settings.roles, settings.players) = (write_list(&slots), is_filled.then(|| size.max(seated(&slots))));
                list_size = None;
            }
            SettingChange::Follow(roles) => {
                let (slots, written_for) = match roles {
                    Some(roles) => (read_list(&roles)?, size),
                    None => self.nearest_list(setup)?,
                };
                let needs_bots = seated(&slots) > size.max(written_for);
                settings.players = needs_bots.then_some(seated(&slots).min(PLAYERS)).or(settings.players);
                (settings.roles, list_size) = (write_list(&slots), Some(written_for.max(seated(&slots))));
            }
            SettingChange::Option { id, value } => {
                let id = content.catalog.find(Category::Option, &id)?.to_string();
                settings.options.remove(&id);
                settings.options.extend(value.map(|value| (id, value)));
            }
            SettingChange::Referee(is_on) => settings.referee = is_on,
            SettingChange::Bots(bots) => settings.bots = Bots::parse(&bots, content)?.to_string(),
        }
        // Edits come in by `reread_pack`, so a pack that is broken on disk stands in the way of no change.
        let like = if is_of_the_pack { self.session.blank() } else { self.with_running_files()? };
        let session = settings.prepare_empty(&like)?;
        if is_of_an_option && has_crossed_turns(session.stage().setup()?) && !has_crossed_turns(setup) {
            return Err(Error::refused(msg!(
                "the shortest turn cannot be longer than the longest.",
                "el turno más corto no puede durar más que el más largo."
            )));
        }
        (self.list_size, self.settings) = (list_size.filter(|_| settings.roles.is_some()), settings);
        self.dropped.clear();
        self.take_setup(session);
        Ok(())
    }

    /// The list as it is now, or where there is none the mode's for the nearest size, with the size that it is for.
    fn nearest_list(&self, setup: &Setup) -> Result<(Vec<RoleSlot>, usize)> {
        let size = self.table_size(setup);
        if let Ok((slots, fill)) = self.listed(setup) {
            return Ok(if fill.is_some() {
                (slots, size)
            } else {
                (slots.clone(), slots.len().saturating_sub(setup.spare()))
            });
        }
        let sizes = setup.mode()?.map(|mode| mode.table_sizes()).unwrap_or_default();
        let nearest = sizes.into_iter().min_by_key(|other| other.abs_diff(size)).unwrap_or(size);
        Ok((setup.covering_list(nearest)?, nearest))
    }
}

/// Whether a turn with a shared device would have to last longer than it may.
fn has_crossed_turns(setup: &Setup) -> bool {
    let seconds =
        |id: &str| setup.rules.content.options.iter().find(|it| it.id() == id).map(|it| setup.option_value(it));
    matches!(TURN_OPTIONS.map(|(id, _)| seconds(id)?.as_int()), [Some(least), Some(most)] if least > most)
}
