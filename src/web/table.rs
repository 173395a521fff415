//! The hosted table: a session, the room around it, and who may ask what of them.

use super::limits::PLAYERS;
use super::lobby::{self, Preview};
use super::message::{Command, Order, Reason, Receipt, Refusal, Request, Verdict};
use super::room::{Member, Room, Settings, Token};
use crate::base::{Error, Lang, Result, msg};
use crate::game::{check_name, check_new_name};
use crate::play::Session;
use crate::term::autosave::{Autosave, Standing};
use crate::term::out;
use std::net::SocketAddr;

pub struct Table {
    /// The game, or in the lobby its setup without the seats.
    pub(super) session: Session,
    pub(super) room: Room,
    pub(super) preview: Preview,
    pub(super) pick_seed: fn() -> u64,
    autosave: Autosave,
    /// What is on disk.
    saved: String,
    /// The id of the game there, unless it is a lobby.
    saved_game: Option<Token>,
    /// Whether something has changed since.
    pub(super) is_dirty: bool,
}

/// Who a browser has shown itself to be.
#[derive(Clone, Default)]
pub struct Visitor {
    pub device: Option<Token>,
    pub is_organiser: bool,
    pub lang: Lang,
}

impl Table {
    /// A lobby, with an open seat for each name. `session` has no game yet.
    pub fn open(
        session: &Session,
        settings: Settings,
        names: &[String],
        autosave: Autosave,
        pick_seed: fn() -> u64,
    ) -> Result<Table> {
        let session = lobby::configure(session, &settings)?;
        let room = Room { organiser: Token::new()?, address: None, members: Vec::new(), settings, play: None };
        let mut table = Table::new(session, room, autosave, pick_seed);
        names.iter().try_for_each(|name| table.add_member(name).map(drop))?;
        Ok(table)
    }

    /// Goes on with a game that `autosave` has resumed.
    pub fn resume(session: Session, autosave: Autosave, pick_seed: fn() -> u64) -> Result<Table> {
        let path = autosave.path().map_or_else(|| autosave.store.folder(), Into::into);
        let room = read_room(&session).map_err(|error| error.at(path.display()))?;
        let mut table = Table::new(session, room, autosave, pick_seed);
        table.leave_time_to_rejoin();
        Ok(table)
    }

    fn new(session: Session, room: Room, autosave: Autosave, pick_seed: fn() -> u64) -> Table {
        let (preview, saved, saved_game) = Default::default();
        Table { session, room, preview, pick_seed, autosave, saved, saved_game, is_dirty: true }
    }

    /// Tells the host's terminal how to get back to another game that is unfinished.
    pub fn remind(&self) {
        self.autosave.reminder(&self.session).iter().for_each(|text| out::note(text.get(self.session.lang)));
    }

    /// Where the table was last served.
    pub fn address(&self) -> Option<SocketAddr> {
        self.room.address
    }

    /// Notes where the table is served, and saves it.
    pub fn settle_at(&mut self, address: SocketAddr) -> Result<()> {
        self.room.address = Some(address);
        self.save()
    }

    /// The address that makes a browser the organiser's. The token is in the fragment, which no request carries.
    pub fn organiser_link(&self, url: &str) -> String {
        format!("{url}#organiser={}", self.room.organiser)
    }

    /// Puts every change on disk. If that fails the changes are taken back, and the game is paused.
    pub(super) fn save(&mut self) -> Result<()> {
        self.is_dirty = false;
        let written = self.write();
        if written.is_err() && !self.saved.is_empty() {
            self.session.restore(&self.saved)?;
            self.room = read_room(&self.session)?;
            self.halt();
        }
        self.preview = Preview::of(&self.session, &self.room);
        written
    }

    fn write(&mut self) -> Result<()> {
        self.session.extra = serde_json::to_value(&self.room).map_err(|cause| Error::input(cause.to_string()))?;
        let text = self.session.to_text()?;
        let game = self.room.play.as_ref().map(|play| play.id.clone());
        // A lobby's file goes to the game that starts from it, but a game's file is its own.
        let left = (self.saved_game.is_some() && self.saved_game != game).then(|| self.autosave.set_aside()).flatten();
        self.autosave.write(&self.session, &text)?;
        (self.saved, self.saved_game) = (text, game);
        if left.is_some_and(|kept| kept.glance(&self.session).is_ok_and(|it| it.standing == Standing::Unfinished)) {
            self.remind();
        }
        Ok(())
    }

    /// Stops the clock after a failure, until the organiser tries again.
    pub(super) fn halt(&mut self) {
        if let Some(play) = &mut self.room.play {
            (play.paused, play.failed) = (true, true);
        }
    }

    /// Carries out a request, or changes nothing. `online` says whether a member's browser is connected.
    pub(super) fn handle(
        &mut self,
        visitor: &mut Visitor,
        Request { id, phase, command }: Request,
        online: impl Fn(&Member) -> bool,
    ) -> Verdict<Receipt> {
        let mut receipt = Receipt::default();
        match command {
            Command::Hello { token, organiser, lang } => {
                let is_organiser = organiser.is_some_and(|token| token == self.room.organiser);
                *visitor = Visitor { device: token, is_organiser, lang };
                return Ok(receipt);
            }
            Command::Ask { action, args } => {
                self.require_phase(phase.as_ref())?;
                return Ok(Receipt { question: self.ask(visitor, &action, &args)?, ..receipt });
            }
            Command::Join(name) => receipt.token = Some(self.join(visitor, &name)?),
            Command::Remove(name) => {
                let member = self.own_member(visitor, &name)?;
                self.require_lobby()?;
                self.room.members.remove(member);
            }
            Command::Bot { name, on } => {
                let member = self.own_member(visitor, &name)?;
                self.hand_over(member, |member| member.bot = on)?;
            }
            Command::Choose { action, args } => {
                self.make_move(visitor, id, phase.as_ref(), |table| table.choose(visitor, &action, &args))?
            }
            Command::Pass(slot) => self.make_move(visitor, id, phase.as_ref(), |table| table.pass(visitor, &slot))?,
            Command::Ready => self.make_move(visitor, id, phase.as_ref(), |table| table.ready(visitor))?,
            Command::Look(seat) => self.make_move(visitor, id, phase.as_ref(), |table| table.look(visitor, seat))?,
            Command::Hide => self.hide(visitor)?,
            Command::Organise(_) if !visitor.is_organiser => return Err(organiser_only()),
            Command::Organise(order) => self.organise(order, phase.as_ref(), online)?,
        }
        self.is_dirty = true;
        Ok(receipt)
    }

    fn organise(&mut self, order: Order, phase: Option<&Token>, online: impl Fn(&Member) -> bool) -> Verdict {
        match order {
            Order::Change(change) => self.require_lobby().and_then(|()| self.change(change))?,
            Order::Start => self.require_lobby().and_then(|()| self.start())?,
            Order::Pause(paused) => {
                let play = self.room.play_mut()?;
                (play.paused, play.failed) = (paused, false);
            }
            Order::Extend => self.require_phase(phase).and_then(|()| Ok(self.extend()?))?,
            Order::Skip => self.require_phase(phase).and_then(|()| Ok(self.close()?))?,
            Order::Open(name) => {
                let member = self.room.member(&name)?;
                if online(&self.room.members[member]) {
                    return Err(Reason::Illegal.because(msg!("{name} is still connected.", "{name} sigue en línea.")));
                }
                self.hand_over(member, |member| (member.device, member.bot) = (None, false))?;
            }
            Order::Lobby => {
                // Moves that came in just before this order belong to the game that is left.
                if self.is_dirty {
                    self.write()?;
                }
                self.return_to_lobby()?
            }
        }
        Ok(())
    }

    /// A member that the visitor may speak for.
    fn own_member(&self, visitor: &Visitor, name: &str) -> Verdict<usize> {
        let member = self.room.member(name)?;
        let is_own = self.room.members[member].is_on(visitor.device.as_ref());
        if is_own || visitor.is_organiser { Ok(member) } else { Err(organiser_only()) }
    }

    fn join(&mut self, visitor: &mut Visitor, name: &str) -> Result<Token> {
        // A browser never picks its own token: one that seats nobody is replaced.
        let is_seated = self.room.members.iter().any(|member| member.is_on(visitor.device.as_ref()));
        let token = visitor.device.clone().filter(|_| is_seated).map_or_else(Token::new, Ok)?;
        let name = check_name(name, std::iter::empty())?;
        let is_claimed = |member: &Member| member.is_open() && member.name.to_lowercase() == name.to_lowercase();
        let member = match self.room.members.iter().position(is_claimed) {
            Some(open) => open,
            None => self.require_lobby().and_then(|()| self.add_member(&name))?,
        };
        self.room.members[member].device = Some(token.clone());
        self.reseat_phones();
        visitor.device = Some(token.clone());
        Ok(token)
    }

    fn add_member(&mut self, name: &str) -> Result<usize> {
        let members = &mut self.room.members;
        if members.len() >= PLAYERS {
            return Err(Error::refused(msg!(
                "the table is full: it seats {PLAYERS}.",
                "la mesa está llena: caben {PLAYERS}."
            )));
        }
        let name = check_new_name(name, members.iter().map(|member| member.name.as_str()))?;
        members.push(Member { name, device: None, bot: false });
        Ok(members.len() - 1)
    }

    /// Changes who plays a seat in a running game.
    fn hand_over(&mut self, member: usize, change: impl FnOnce(&mut Member)) -> Result<()> {
        let wait = &mut self.room.play_mut()?.wait;
        (wait.bots_played, wait.closes) = (false, None);
        change(&mut self.room.members[member]);
        self.seat_bots()?;
        self.reseat_phones();
        self.prompt_bots()
    }

    fn require_lobby(&self) -> Result<()> {
        match self.room.play {
            Some(_) => Err(Error::refused(msg!("the game has already started.", "la partida ya empezó."))),
            None => Ok(()),
        }
    }

    pub(super) fn require_phase(&self, phase: Option<&Token>) -> Verdict {
        if phase == Some(&self.room.play()?.wait.token) && !self.session.game()?.is_over() {
            return Ok(());
        }
        Err(Reason::Late.because(msg!("too late: that phase has ended.", "demasiado tarde: esa fase ya terminó.")))
    }
}

fn organiser_only() -> Refusal {
    Reason::Forbidden.because(msg!("only the organiser can do that.", "solo quien organiza puede hacer eso."))
}

fn read_room(session: &Session) -> Result<Room> {
    let seats = session.game().map_or(0, |game| game.state().seats.len());
    let fits = |room: &Room| match &room.play {
        None => seats == 0,
        Some(play) => {
            let on_phones =
                play.phones.iter().flat_map(|phone| phone.queue.iter().copied().chain(phone.look.map(|look| look.0)));
            (1..=seats).contains(&play.holders.len())
                && play.holders.iter().all(|&holder| holder < room.members.len())
                && on_phones.chain(play.wait.ready.iter().copied()).all(|seat| seat < seats)
        }
    };
    serde_json::from_value(session.extra.clone()).ok().filter(fits).ok_or_else(|| {
        Error::input(msg!("this game was not saved by `moonrule host`.", "esta partida no la guardó `moonrule host`."))
    })
}
