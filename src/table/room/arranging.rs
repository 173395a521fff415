//! The settings that a lobby may change, and the game that they would start.

use super::lobby::PLAYERS;
use super::{Room, Settings, stretching};
use engine::deduction::{Bots, Policy};
use engine::game::{Setup, TURN_OPTIONS};
use pack::{Category, Content, Error, Labelled, Result, RoleSlot, Text, msg};
use serde::Deserialize;

/// What the lobby would start as it stands.
#[derive(Default)]
pub struct Preview {
    /// People and bots together.
    pub players: usize,
    /// How many more cards there are than players.
    pub spare: usize,
    pub list: Listed,
    /// The same as the players are told it. It is empty if the list is secret.
    pub public_list: Listed,
    pub is_secret: bool,
    /// In a mode that has no `fill`, what such seats could be given.
    pub filler: Option<RoleSlot>,
    /// If the list is drawn from several, each of them with a slot for every seat.
    pub lists: Vec<Vec<RoleSlot>>,
    /// The same as the players are told them.
    pub public_lists: Vec<Vec<RoleSlot>>,
    /// Why it cannot start.
    pub problem: Option<Text>,
    /// The list can be dealt, whether or not anyone has joined.
    pub is_dealable: bool,
    /// What the organiser should know before it starts, such as that it would not be worth playing.
    pub warning: Option<Text>,
}

#[derive(Default)]
pub struct Listed {
    /// The role list, without the seats that are left over.
    pub slots: Vec<RoleSlot>,
    /// What those seats get.
    pub fill: Option<RoleSlot>,
}

/// A change to a lobby's settings. None stands for the default.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum SettingChange {
    Pack(String),
    Mode(String),
    Players(Option<usize>),
    /// So many bots besides the people, until `Players` is changed.
    #[serde(rename = "bot_count")]
    BotCount(usize),
    /// A role list that stays as it is, with bots for any slots that the people leave over.
    Roles(Option<String>),
    /// A role list that changes nothing else. It may be empty.
    List(String),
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
        let (is_dealable, nobody) =
            (problem.is_none(), msg!("nobody has joined yet.", "todavía no se ha unido nadie."));
        let problem = problem.or(self.members.is_empty().then_some(nobody));
        let (content, cards) = (&setup.rules.content, players + spare);
        let all = filled(&slots, &fill, cards);
        let lists = setup.role_list(players).map(|list| list.lists()).unwrap_or_default();
        let lists = if lists.len() > 1 && !self.is_list_cleared() { lists } else { Vec::new() };
        let is_secret = setup.mode().is_ok_and(|it| it.is_some_and(|it| it.is_secret));
        let hidden = secrets_warning(&all, content).filter(|_| setup.slots.is_some() && !is_secret);
        let warning = [self.dropped_warning(), hidden, warning].into_iter().flatten().reduce(Text::then);
        let lists = Vec::from_iter(lists.iter().map(|list| filled(list, &fill, cards)));
        let filler = stretching::filler(&slots, content).filter(|_| fill.is_none());
        let told = |slots: &[RoleSlot]| if is_secret { Vec::new() } else { RoleSlot::as_told(slots, &all, content) };
        let public_list = Listed { slots: told(&slots), fill: told(fill.as_slice()).pop() };
        let public_lists = lists.iter().filter(|_| !is_secret).map(|list| told(list)).collect();
        let list = Listed { slots, fill };
        Preview {
            players,
            spare,
            list,
            public_list,
            is_secret,
            filler,
            lists,
            public_lists,
            problem,
            is_dealable,
            warning,
        }
    }

    /// How many bots have been asked for. A game that needs more seats gets more.
    pub fn bots_asked_for(&self) -> usize {
        self.bot_count.unwrap_or(self.settings.players.unwrap_or(0).saturating_sub(self.members.len()))
    }

    fn is_list_cleared(&self) -> bool {
        self.settings.roles.as_deref() == Some("")
    }

    pub fn list_follows_table(&self) -> bool {
        self.list_size.is_some()
    }

    /// What a game would be dealt from now.
    pub fn table(&self) -> Result<Settings> {
        let (setup, mut table) = (self.lobby()?, self.settings.clone());
        let (players, is_cast) = (self.table_size(setup), setup.has_cast());
        if self.list_follows_table() {
            let (slots, fill) = self.listed(setup)?;
            table.roles = Some(RoleSlot::write_list(&filled(&slots, &fill, players + setup.spare())));
        }
        table.names = self.members.iter().filter(|_| !is_cast).map(|member| member.name.clone()).collect();
        table.players = (!is_cast).then_some(players);
        Ok(table)
    }

    fn table_size(&self, setup: &Setup) -> usize {
        let setup = &Setup { slots: setup.slots.clone().filter(|_| !self.list_follows_table()), ..setup.clone() };
        match self.bot_count.filter(|_| !setup.has_cast()) {
            Some(bots) => Settings::default().table_size(setup, self.members.len() + bots),
            None => self.settings.table_size(setup, self.members.len()),
        }
    }

    /// The role list for the table's size, and what any seats beyond it get.
    fn listed(&self, setup: &Setup) -> Result<(Vec<RoleSlot>, Option<RoleSlot>)> {
        if self.is_list_cleared() {
            return Ok(Default::default());
        }
        let (players, content) = (self.table_size(setup), &setup.rules.content);
        let (slots, fill) = (setup.covering_list(players)?, setup.mode()?.and_then(|mode| mode.fill.clone()));
        let Some(written_for) = self.list_size else { return Ok((slots, fill)) };
        let fill = fill.or_else(|| stretching::filler(&slots, content));
        Ok((stretching::stretch(&slots, written_for + setup.spare(), players + setup.spare(), content), fill))
    }

    /// Starts a game that is thrown away, to learn whether the real one would start. Gives any warning about it.
    fn rehearse(&self, setup: &Setup) -> Result<Option<Text>> {
        let (people, table) = (self.members.len(), self.table()?);
        if self.is_list_cleared() {
            return Err(Error::refused(msg!("the list has no roles yet.", "la lista todavía no tiene roles.")));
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
        let (content, size, mut bot_count) = (&setup.rules.content, self.table_size(setup), self.bot_count);
        let seated = |slots: &[RoleSlot]| slots.len().saturating_sub(setup.spare());
        let too_many =
            || Error::refused(msg!("a table seats {PLAYERS} at most.", "en una mesa caben {PLAYERS} como mucho."));
        let read_list = |roles: &str| {
            let slots = RoleSlot::parse_list(roles, &setup.rules.with_roles(roles)?.content)?;
            if seated(&slots) > PLAYERS { Err(too_many()) } else { Ok(slots) }
        };
        let write_list = |slots: &[RoleSlot]| (!slots.is_empty()).then(|| RoleSlot::write_list(slots));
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
            SettingChange::Players(Some(count)) | SettingChange::BotCount(count) if count > PLAYERS => {
                return Err(too_many());
            }
            SettingChange::Players(players) => (settings.players, bot_count) = (players, None),
            SettingChange::BotCount(bots) => (settings.players, bot_count) = (None, Some(bots)),
            SettingChange::List(roles) if roles.trim().is_empty() => {
                (settings.roles, list_size) = (Some("".into()), None)
            }
            SettingChange::List(roles) => {
                let no_role = || Error::input(msg!("that text names no role.", "ese texto no nombra ningún rol."));
                (settings.roles, list_size) = (Some(write_list(&read_list(&roles)?).ok_or_else(no_role)?), None);
            }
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
                let option = &content.options[content.options.find(Category::Option, &id)?];
                let (id, unset) = (option.id().to_string(), Setup { options: Vec::new(), ..setup.clone() });
                // A rule that is put back is no house rule, or it would go on overriding other modes.
                let is_usual = |value: &String| {
                    setup.rules.parse_option(&id, value).is_ok_and(|(_, value)| value == *unset.option_value(option))
                };
                settings.options.remove(&id);
                let is_of_another = |(key, value): (&str, &str)| key != id || value.contains('=');
                settings.set.retain(|set| set.split_once('=').is_none_or(is_of_another));
                settings.options.extend(value.filter(|value| !is_usual(value)).map(|value| (id.clone(), value)));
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
        self.bot_count = bot_count;
        self.dropped.clear();
        self.take_setup(session);
        Ok(())
    }

    /// The list as it is now, or where there is none the mode's for the nearest size, with the size that it is for.
    fn nearest_list(&self, setup: &Setup) -> Result<(Vec<RoleSlot>, usize)> {
        let size = self.table_size(setup);
        if let Ok((slots, fill)) = self.listed(setup) {
            let size = if fill.is_some() { size } else { slots.len().saturating_sub(setup.spare()) };
            return Ok((slots, size));
        }
        let sizes = setup.mode()?.map(|mode| mode.table_sizes()).unwrap_or_default();
        let nearest = sizes.into_iter().min_by_key(|other| other.abs_diff(size)).unwrap_or(size);
        Ok((setup.covering_list(nearest)?, nearest))
    }
}

/// A list with as much of `fill` as it takes to have so many cards.
fn filled(slots: &[RoleSlot], fill: &Option<RoleSlot>, cards: usize) -> Vec<RoleSlot> {
    slots.iter().chain(fill.iter().cycle()).take(cards.max(slots.len())).cloned().collect()
}

/// If a list has a hidden modifier, or would give a false belief away, tells whoever wrote it what the players see.
fn secrets_warning(list: &[RoleSlot], content: &Content) -> Option<Text> {
    let told = RoleSlot::as_told(list, list, content);
    let secret = match list.iter().flat_map(|slot| slot.roles.iter()).any(|&role| content.roles[role].face != role) {
        true => msg!("a hidden modifier", "un modificador oculto"),
        false if told != list => msg!("a role that its holder must not know", "un rol que su dueño no debe conocer"),
        false => return None,
    };
    Some(msg!(
        "The list has {secret}, and everyone can read the list. The players see: {told}.",
        "La lista tiene {secret}, y cualquiera puede leerla. Quienes juegan ven: {told}.",
        secret = secret,
        told = Text::each(|lang| RoleSlot::describe(&told, content, lang))
    ))
}

/// Whether a turn with a shared device would have to last longer than it may.
fn has_crossed_turns(setup: &Setup) -> bool {
    let seconds =
        |id: &str| setup.rules.content.options.iter().find(|it| it.id() == id).map(|it| setup.option_value(it));
    matches!(TURN_OPTIONS.map(|(id, _)| seconds(id)?.as_int()), [Some(least), Some(most)] if least > most)
}
