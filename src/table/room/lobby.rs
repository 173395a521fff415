//! Who is in a room, and the start of its game.

use super::saved::HandoverKind;
use super::{Member, Pace, Play, Room, Settings, Token, Wait};
use crate::play::Session;
use crate::play::quote;
use engine::deduction::Bots;
use engine::game::{Setup, check_name, check_new_name};
use pack::state::SeatId;
use pack::{Error, Result, msg};

/// How many players a lobby seats.
pub(super) const PLAYERS: usize = 60;

impl Room {
    /// A lobby, with an open seat for each name. The packs are those of the session `like`.
    pub fn open(like: &Session, mut settings: Settings) -> Result<Room> {
        settings.seat_commands(like)?;
        let names = std::mem::take(&mut settings.names);
        let mut room = Room::empty(settings.prepare_empty(like)?, settings, Pace::Timed);
        names.iter().try_for_each(|name| room.add_member(name).map(drop)).map(|()| room)
    }

    /// The setup so far, unless the game has started.
    pub fn lobby(&self) -> Result<&Setup> {
        let started = |_| Error::refused(msg!("the game has already started.", "la partida ya empezó."));
        self.session.stage().setup().map_err(started)
    }

    pub fn member(&self, name: &str) -> Result<usize> {
        let found = self.members.iter().position(|member| member.name == name);
        found.ok_or_else(|| Error::input(msg!("nobody here has that name.", "aquí nadie se llama así.")))
    }

    /// Takes the open seat with this name, or a new one in the lobby. Gives the token of the device that now has it.
    pub fn join(&mut self, device: Option<&Token>, name: &str, is_organiser: bool) -> Result<Token> {
        // A device never picks its own token: one that seats nobody is replaced.
        let is_seated = self.members.iter().any(|member| member.is_on(device));
        let token = device.filter(|_| is_seated).cloned().map_or_else(|| self.new_token(), Ok)?;
        let name = check_name(name, std::iter::empty())?;
        let is_claimed = |it: &Member| self.is_open_to(device, it) && it.name.to_lowercase() == name.to_lowercase();
        let member = match self.members.iter().position(is_claimed) {
            Some(open) => open,
            None => self.add_member(&name)?,
        };
        self.reseating(|room| room.members[member].device = Some(token.clone()));
        self.note_handover(member, if is_organiser { HandoverKind::TakenByOrganiser } else { HandoverKind::Taken });
        Ok(token)
    }

    fn add_member(&mut self, name: &str) -> Result<usize> {
        self.lobby()?;
        if self.members.len() >= PLAYERS {
            let problem = msg!("the table is full: it seats {PLAYERS}.", "la mesa está llena: caben {PLAYERS}.");
            return Err(Error::refused(problem));
        }
        let name = check_new_name(name, self.members.iter().map(|member| member.name.as_str()))?;
        self.members.push(Member { name, device: None, bot: false });
        Ok(self.members.len() - 1)
    }

    pub fn remove(&mut self, member: usize) -> Result<Member> {
        self.lobby()?;
        Ok(self.members.remove(member))
    }

    /// Changes who plays a member's seats in a running game.
    pub fn hand_over(&mut self, member: usize, change: impl FnOnce(&mut Member)) -> Result<()> {
        let wait = &mut self.play_mut()?.wait;
        (wait.bots_played, wait.closes) = (false, None);
        self.reseating(|room| {
            change(&mut room.members[member]);
            room.session.bots.all.get_or_insert_default();
            room.session.bots.seats = room.seats_where(|member| !member.bot).iter().map(|seat| (seat, None)).collect();
        });
        self.prompt_bots()
    }

    /// Changes how the bots play, if there are any.
    pub fn set_bots(&mut self, policies: &str) -> Result<()> {
        let bots = Bots::parse(policies, self.game()?.content())?;
        self.session.bots.all = self.session.bots.all.take().map(|_| bots);
        Ok(())
    }

    /// Deals to the lobby's members. The first phase begins once they have read their cards.
    pub fn start_game(&mut self) -> Result<()> {
        self.lobby()?;
        // The pack is read again, since it may have been edited.
        self.session = self.settings.prepare_empty(&self.session)?;
        self.preview().problem.map_or(Ok(()), |problem| Err(Error::refused(problem)))?;
        let (table, is_cast) = (self.table()?, self.lobby()?.has_cast());
        self.deal(&table, self.members.len())?;
        self.dropped.clear();
        self.add_devices(false);
        // A cast has no cards to look at.
        if is_cast { self.close() } else { Ok(()) }
    }

    pub(super) fn deal(&mut self, table: &Settings, people: usize) -> Result<()> {
        let seed = Some(table.seed.map_or_else(|| self.session.platform().random(), Ok)?);
        let mut session = Settings { seed, ..table.clone() }.prepare(&self.session)?;
        let is_cast = session.stage().setup()?.has_cast();
        let cards = pack::join_by(" ", table.fixed_roles.iter().chain(&table.spare_cards).map(|it| quote(it)));
        session.execute(&if table.spare_cards.is_empty() { "start".into() } else { format!("start as {cards}") })?;
        // Whoever leads a cast by hand also chooses for any seat that the rules add.
        if !is_cast || self.pace == Pace::Timed {
            let people = session.game()?.state().present.iter().take(if is_cast { usize::MAX } else { people });
            session.bots.seats = people.map(|seat| (seat, None)).collect();
            session.bots.all = Some(table.read_bots(&session)?);
        }
        self.seat_members(session)
    }

    /// Takes a started game over. Each seat that no member has gets one.
    pub(super) fn seat_members(&mut self, session: Session) -> Result<()> {
        let (game, id, token) = (session.game()?, self.new_token()?, self.new_token()?);
        let mode = game.deal().mode.and_then(|mode| game.content().modes.get(&mode));
        let (is_cast, seats) = (mode.is_some_and(|mode| !mode.cast.is_empty()), game.deal().roles.len());
        let is_shared_out = is_cast && !self.members.is_empty();
        for seat in (self.members.len()..seats).filter(|_| !is_shared_out).map(SeatId::new) {
            let (name, bot) = (game.state().seat(seat).name.to_string(), session.bots.policy(game, seat).is_some());
            let device = (self.pace == Pace::OneDevice && !bot).then(Token::default);
            self.members.push(Member { name, bot, device });
        }
        let holders = (0..self.members.len()).cycle().take(seats).collect();
        self.play = Some(Play { id, holders, is_cast, wait: Wait { token, ..Wait::default() }, ..Play::default() });
        // The next game gets a seed of its own.
        (self.session, self.settings.seed) = (session, None);
        Ok(())
    }
}
