//! Before a game: the organiser's settings, what they would deal, and the start.

use super::limits::PLAYERS;
use super::message::Change;
use super::room::{Member, Play, Room, Settings, Token, Wait};
use super::table::Table;
use crate::base::{Error, Result, Text, msg};
use crate::game::{Bots, Setup};
use crate::pack::{Category, Labelled, RoleSlot};
use crate::play::{Session, quote, set_commands};
use crate::state::SeatId;

/// What the lobby would start as it stands.
#[derive(Default)]
pub struct Preview {
    /// The packs to choose from.
    pub packs: Vec<String>,
    /// People and bots together.
    pub players: usize,
    /// The role list, without the seats that the mode fills.
    pub slots: Vec<RoleSlot>,
    /// Why it cannot start.
    pub problem: Option<Text>,
}

/// A session like `like`, with a game set up from the settings and nobody seated.
pub fn configure(like: &Session, settings: &Settings) -> Result<Session> {
    let mut session = Session::new(like.packs.clone(), like.lang);
    session.execute(&format!(
        "game {} {}",
        quote(&settings.pack),
        settings.mode.as_deref().map(quote).unwrap_or_default()
    ))?;
    let options = settings.options.iter().map(|(id, value)| format!("{id}={value}"));
    let lines = set_commands(&settings.set).into_iter().chain(options.map(|option| format!("set {option}")));
    for line in lines.chain(settings.roles.iter().map(|roles| format!("roles {roles}"))) {
        session.execute(&line)?;
    }
    Bots::parse(&settings.bots, &session.stage().rules()?.content)?;
    Ok(session)
}

/// How many seats there are once bots have filled the table.
fn table_size(setup: &Setup, room: &Room) -> usize {
    let people = room.members.len();
    let sizes = setup.mode().ok().flatten().map(|mode| mode.table_sizes()).unwrap_or_default();
    let smallest = match setup.slots {
        Some(_) => setup.default_players().ok(),
        None => sizes.into_iter().find(|&size| size >= people),
    };
    room.settings.players.filter(|_| !setup.has_cast()).or(smallest).unwrap_or(0).max(people)
}

impl Preview {
    pub fn of(session: &Session, room: &Room) -> Preview {
        let Ok(setup) = session.stage().setup() else { return Preview::default() };
        let players = table_size(setup, room);
        Preview {
            packs: session.packs.library.ids(),
            players,
            slots: setup.role_list(players).map(|list| list.slots).unwrap_or_default(),
            problem: rehearse(setup.clone(), room, players).err().map(|error| error.text().clone()),
        }
    }
}

/// Starts a game that is thrown away, to learn whether the real one would start.
fn rehearse(mut setup: Setup, room: &Room, players: usize) -> Result<()> {
    if room.members.is_empty() {
        return Err(Error::refused(msg!("nobody has joined yet.", "todavía no se ha unido nadie.")));
    }
    if !setup.has_cast() {
        setup.add_players(players)?;
    }
    let plan = setup.plan()?;
    let seats = plan.start(0, &plan.deal(0)?, false)?.deal().roles.len();
    if seats < room.members.len() {
        return Err(Error::refused(msg!(
            "this mode has parts for {seats} people at most.",
            "este modo tiene papeles para {seats} personas como mucho."
        )));
    }
    Ok(())
}

impl Table {
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        let (mut settings, rules) = (self.room.settings.clone(), self.session.stage().rules()?);
        let content = &rules.content;
        match change {
            Change::Pack(pack) => {
                let pack = self.session.packs.library.find(&pack)?;
                let bots = crate::game::Policy::default().to_string();
                settings = Settings { pack, bots, seed: settings.seed, ..Settings::default() };
            }
            Change::Mode(mode) => {
                settings.mode = Some(content.catalog.find(Category::Mode, &mode)?.to_string());
                (settings.players, settings.roles) = (None, None);
            }
            Change::Players(Some(players)) if players > PLAYERS => {
                return Err(Error::refused(msg!(
                    "a table seats {PLAYERS} at most.",
                    "en una mesa caben {PLAYERS} como mucho."
                )));
            }
            Change::Players(players) => settings.players = players,
            Change::Roles(roles) => {
                let slots = RoleSlot::parse_list(&roles.unwrap_or_default(), content)?;
                settings.roles = (!slots.is_empty()).then(|| RoleSlot::write_list(&slots));
                // With no role to fill the table, the list says how large it is.
                let mode = self.session.stage().setup()?.mode()?;
                let is_filled = mode.is_some_and(|mode| mode.fill.is_some());
                settings.players = is_filled.then_some(self.preview.players.max(slots.len()));
            }
            Change::Option { id, value } => {
                // Only an option's id gets through, never a path into the content.
                let id = content.options[content.options.find(Category::Option, &id)?].id().to_string();
                match value {
                    Some(value) if value.trim().is_empty() => settings.options.insert(id, "\"\"".into()),
                    Some(value) => settings.options.insert(id, value),
                    None => settings.options.remove(&id),
                };
            }
            Change::Bots(bots) => settings.bots = Bots::parse(&bots, content)?.to_string(),
        }
        self.session = configure(&self.session, &settings)?;
        self.room.settings = settings;
        self.preview = Preview::of(&self.session, &self.room);
        Ok(())
    }

    pub(super) fn start(&mut self) -> Result<()> {
        let mut session = configure(&self.session, &self.room.settings)?;
        let Preview { players, problem, .. } = Preview::of(&session, &self.room);
        problem.map_or(Ok(()), |problem| Err(Error::refused(problem)))?;
        let (is_cast, mut members) = (session.stage().setup()?.has_cast(), self.room.members.clone());
        let mut lines = vec![format!("seed {}", self.room.settings.seed.unwrap_or_else(self.pick_seed))];
        if !is_cast {
            lines.extend(members.iter().map(|member| format!("seat {}", quote(&member.name))));
            lines.extend((players > members.len()).then(|| format!("players {}", players - members.len())));
        }
        lines.push("start".into());
        lines.iter().try_for_each(|line| session.execute(line).map(drop))?;

        let game = session.game()?;
        let seats = game.deal().roles.len();
        for seat in (members.len()..seats).filter(|_| !is_cast) {
            members.push(Member {
                name: game.state().seat(SeatId::new(seat)).name.to_string(),
                device: None,
                bot: true,
            });
        }
        let (time, paused, failed, kept, phones, deeds) = Default::default();
        let holders = (0..members.len()).cycle().take(seats).collect();
        let wait = Wait::new(None, &game.phase().id(), game.state().round, time)?;
        let play = Play { id: Token::new()?, holders, is_cast, time, paused, failed, wait, kept, phones, deeds };
        (self.session, self.room.members, self.room.play) = (session, members, Some(play));
        self.room.settings.seed = None;
        self.seat_bots()?;
        self.reseat_phones();
        // A cast has no cards to look at.
        if is_cast { self.close() } else { Ok(()) }
    }

    /// Gives the bots every seat but the people's.
    pub(super) fn seat_bots(&mut self) -> Result<()> {
        self.session.bots.all = Some(Bots::parse(&self.room.settings.bots, self.session.game()?.content())?);
        self.session.bots.seats = self.room.people().iter().map(|seat| (seat, None)).collect();
        Ok(())
    }

    pub(super) fn return_to_lobby(&mut self) -> Result<()> {
        self.session = configure(&self.session, &self.room.settings)?;
        self.room.play = None;
        self.room.members.retain(|member| member.device.is_some());
        self.room.members.iter_mut().for_each(|member| member.bot = false);
        Ok(())
    }
}
