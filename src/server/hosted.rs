//! A room that browsers reach: who may ask what of it, and keeping it.

use super::ending::LastGame;
use super::fairness::Fairness;
use super::message::{Command, Order, Receipt, Request, Seen};
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Error, ErrorKind, Lang, Result, Text, msg};
use serde::{Deserialize, Serialize};
use std::{net::SocketAddr, path::Path};
use table::play::Session;
use table::room::{Decision, Member, Pace, Preview, Room, Sender, Settings, Token};

/// Where a room is kept, and where whoever runs it is told of faults.
pub trait Venue {
    /// Keeps the room. With `is_new`, the game that was kept before stays too. If it fails, what was kept is as it was.
    fn keep(&mut self, session: &Session, is_new: bool) -> Result<()>;
    /// The text that was last kept, or an empty one.
    fn kept(&self) -> &str;
    fn complain(&self, error: &Error, lang: Lang);
    /// Says how to get back to another game that is unfinished.
    fn remind(&self, session: &Session);
}

pub struct HostedRoom {
    pub(super) room: Room,
    pub(super) preview: Preview,
    /// The packs that a lobby can choose from, each with its name.
    pub(super) packs: Vec<(String, Text)>,
    /// Why the lobby's pack does not load, since it was edited.
    pub(super) bad_edit: Option<Text>,
    pub(super) fairness: Fairness,
    pub(super) tutor: super::tutor::Tutor,
    pub(super) last_game: Option<LastGame>,
    /// The players whom the organiser has taken out of this lobby, so that their devices can be told.
    pub(super) removed: Vec<Member>,
    entrance: Entrance,
    venue: Box<dyn Venue>,
    /// The id of the game that is kept, unless it is a lobby.
    saved_game: Option<Token>,
}

/// What the server keeps with the room.
#[derive(Serialize, Deserialize)]
struct Entrance {
    organiser: Token,
    /// Where the server listens. Browsers keep their tokens by address, so a resumed game returns to it.
    address: Option<SocketAddr>,
    /// It is saved with the lobby, but not with every move of the next game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_game: Option<LastGame>,
}

/// Who a browser has shown itself to be.
#[derive(Clone, Default)]
pub struct Visitor {
    pub device: Option<Token>,
    pub is_organiser: bool,
    pub lang: Lang,
    pub takes_patches: bool,
    pub works_offline: bool,
    /// For a copy that a shared phone is sent ahead, whose eyes it is seen through.
    pub copy_for: Option<Eye>,
}

impl HostedRoom {
    /// A lobby, with the packs of the session `like`.
    pub fn open(like: &Session, settings: Settings, venue: Box<dyn Venue>) -> Result<HostedRoom> {
        let entrance = Entrance { organiser: Token::new(like.platform())?, address: None, last_game: None };
        Ok(HostedRoom::new(Room::open(like, settings)?, entrance, venue))
    }

    /// Goes on with a game that was kept in `file`.
    pub fn resume(session: Session, file: &Path, venue: Box<dyn Venue>) -> Result<HostedRoom> {
        let foreign =
            msg!("this game was not saved by `moonrule host`.", "esta partida no la guardó `moonrule alojar`.");
        let entrance = Entrance::deserialize(&session.extra).map_err(|_| Error::input(foreign).at(file.display()))?;
        let mut room = Room::resume(session, Pace::Timed)?;
        room.leave_time_to_rejoin();
        Ok(HostedRoom::new(room, entrance, venue))
    }

    fn new(room: Room, entrance: Entrance, venue: Box<dyn Venue>) -> HostedRoom {
        let (preview, packs, bad_edit, fairness, tutor, removed, saved_game) = Default::default();
        let last_game = entrance.last_game.clone();
        HostedRoom { room, preview, packs, bad_edit, fairness, tutor, last_game, removed, entrance, venue, saved_game }
    }

    pub(super) fn complain(&self, error: &Error) {
        self.venue.complain(error, self.room.session().lang);
    }

    pub fn remind(&self) {
        self.venue.remind(self.room.session());
    }

    /// Where the room was last served.
    pub fn address(&self) -> Option<SocketAddr> {
        self.entrance.address
    }

    /// Notes where the room is served, and saves it.
    pub fn settle_at(&mut self, address: SocketAddr) -> Result<()> {
        self.entrance.address = Some(address);
        self.room.note(&self.entrance);
        self.look_at_packs();
        self.save()
    }

    /// The address that makes a browser the organiser's. The token is in the fragment, which no request carries.
    pub fn organiser_link(&self, url: &str) -> String {
        format!("{url}#organiser={}", self.entrance.organiser.0)
    }

    /// Keeps every change. If that fails the changes are taken back, and the game is paused.
    pub(super) fn save(&mut self) -> Result<()> {
        let written = self.write();
        self.room.has_changed = false;
        if written.is_err() && !self.venue.kept().is_empty() {
            let mut session = self.room.session().blank();
            session.restore(self.venue.kept())?;
            self.room = Room::resume(session, Pace::Timed)?;
            self.room.halt();
            self.room.has_changed = false;
        }
        self.preview = self.room.preview();
        self.fairness.forget_unless_of(&self.room);
        written
    }

    /// In a lobby, takes in packs that have been added or edited. Gives whether that changes any screen.
    pub(super) fn look_at_packs(&mut self) -> bool {
        if self.room.lobby().is_err() {
            return false;
        }
        let library = &self.room.session().packs.library;
        let packs: Vec<_> = library.ids().into_iter().map(|id| (id.clone(), library.name(&id))).collect();
        let bad_edit = self.room.reread_pack().err().map(|error| error.text().clone());
        let is_new = (&packs, &bad_edit) != (&self.packs, &self.bad_edit);
        (self.packs, self.bad_edit) = (packs, bad_edit);
        is_new
    }

    fn write(&mut self) -> Result<()> {
        let unread = self.last_game.as_ref().filter(|game| self.room.lobby().is_ok() && game.is_unread());
        if unread != self.entrance.last_game.as_ref() {
            self.entrance.last_game = unread.cloned();
            self.room.note(&self.entrance);
        }
        let game = self.room.play().ok().map(|play| play.id.clone());
        // A lobby's file goes to the game that starts from it, but a game's file is its own.
        self.venue.keep(self.room.for_saving(), self.saved_game.is_some() && self.saved_game != game)?;
        self.saved_game = game;
        Ok(())
    }

    pub(super) fn sender<'a>(&self, Visitor { device, is_organiser, .. }: &'a Visitor) -> Sender<'a> {
        let is_referee =
            *is_organiser && self.room.settings().referee && self.room.seats_of(device.as_ref()).is_empty();
        if is_referee { Sender::Referee } else { Sender::Device(device.as_ref()) }
    }

    /// Carries out a request, or changes nothing. `online` are the devices that have a browser connected.
    pub(super) fn handle(&mut self, visitor: &mut Visitor, request: Request, online: &[Token]) -> Result<Receipt> {
        let Request { id, phase, saw, mover, command } = request;
        let (sender, device, wait) = (self.sender(visitor), visitor.device.as_ref(), phase.as_ref());
        let (room, mut receipt) = (&mut self.room, Receipt::default());
        let mover = mover.map(|number| room.own_seat(device, number)).transpose()?;
        let once = |room: &mut Room, sender, make: &dyn Fn(&mut Room) -> Result<()>| {
            room.once(sender, (wait, id), |room| require_seat_seen(room, device, &saw).and_then(|()| make(room)))
        };
        let chooser = |room: &Room| mover.map_or_else(|| room.chooser(sender), |seat| Ok(seat.into()));
        let decide = |room: &mut Room, decision: Decision| {
            once(room, sender, &|room| {
                let chooser = chooser(room)?;
                match (&decision, &saw.channel) {
                    (Decision::Choose { action, .. }, Some(_)) if room.channel(chooser, action)? != saw.channel => {
                        Err(Error::new(ErrorKind::Late, msg!("that chat has closed.", "ese chat ya se cerró.")))
                    }
                    _ => room.decide(chooser, &decision),
                }
            })
        };
        let own_member = |room: &Room, name: &str| {
            let member = room.member(name)?;
            let is_allowed = visitor.is_organiser || room.members()[member].is_on(device);
            is_allowed.then_some(member).ok_or_else(organiser_only)
        };
        match command {
            Command::Hello { token, organiser, lang, patches, offline, unanswered, .. } => {
                let is_organiser = organiser.is_some_and(|token| token == self.entrance.organiser);
                (visitor.device, visitor.is_organiser, visitor.lang) = (token, is_organiser, lang);
                (visitor.takes_patches, visitor.works_offline) = (patches, offline);
                receipt.taken =
                    unanswered.into_iter().filter(|&id| self.room.has_taken(self.sender(visitor), id)).collect();
                return Ok(receipt);
            }
            Command::Ask { action, args } => {
                room.require_wait(wait)?;
                receipt.question = room.ask(chooser(room)?, &action, &args, visitor.lang)?;
                return Ok(receipt);
            }
            Command::Join(_) if visitor.is_organiser && room.settings().referee && room.lobby().is_err() => {
                return Err(referee_cannot_play());
            }
            Command::Join(name) => {
                receipt.token = Some(room.join(device, &name, visitor.is_organiser)?);
                self.removed.retain(|member| !member.is_on(device));
                visitor.device = receipt.token.clone();
            }
            Command::Remove(name) => {
                let member = room.remove(own_member(room, &name)?)?;
                self.removed.extend(Some(member).filter(|member| !member.is_on(device)));
            }
            Command::Bot { name, on } => room.hand_over(own_member(room, &name)?, |member| member.bot = on)?,
            Command::Choose { action, args } => decide(room, Decision::Choose { action, args })?,
            Command::Pass(slot) => decide(room, Decision::Pass(slot))?,
            Command::Ready => once(room, Sender::Device(device), &|room| match mover {
                Some(seat) => room.ready_for(device, seat),
                None => room.ready_on(device),
            })?,
            Command::Unready => once(room, Sender::Device(device), &|room| room.unready_on(device))?,
            Command::Look(seat) => {
                once(room, Sender::Device(device), &|room| room.look(device, seat))?;
                if visitor.works_offline {
                    room.await_device(device);
                }
            }
            Command::Hide => room.hide(device)?,
            Command::Dismiss => self.last_game.iter_mut().for_each(|game| game.dismiss(device)),
            Command::Organise(_) if !visitor.is_organiser => return Err(organiser_only()),
            Command::Organise(Order::Start)
                if room.settings().referee && room.members().iter().any(|it| it.is_on(device)) =>
            {
                return Err(referee_cannot_play());
            }
            Command::Organise(order) => self.organise(order, wait, online)?,
        }
        self.room.has_changed = true;
        Ok(receipt)
    }

    fn organise(&mut self, order: Order, wait: Option<&Token>, online: &[Token]) -> Result<()> {
        let room = &mut self.room;
        match order {
            Order::Change(change) => room.change(change).map(|()| _ = self.look_at_packs()),
            Order::Estimate => self.fairness.ask(room),
            Order::Start => room.start_game().map(|()| self.removed.clear()),
            Order::Pause(is_paused) => room.pause(is_paused),
            Order::Extend => room.require_wait(wait).and_then(|()| room.extend()),
            Order::Skip => room.require_wait(wait).and_then(|()| room.close()),
            Order::Open(name) if room.members()[room.member(&name)?].is_among(online) => {
                Err(Error::refused(msg!("{name} is still connected.", "{name} sigue en línea.")))
            }
            Order::Open(name) => room.open_seat(room.member(&name)?),
            Order::Lobby => {
                // A script that fails on the ending must not keep the room from its lobby.
                let ended = LastGame::of(room).inspect_err(|error| self.complain(error)).unwrap_or_default();
                self.last_game = ended.or(self.last_game.take());
                // Moves that came in just before this order belong to the game that is left.
                if self.room.has_changed {
                    self.write()?;
                }
                self.room.return_to_lobby().map(|()| _ = self.look_at_packs())
            }
        }
    }
}

fn require_seat_seen(room: &Room, device: Option<&Token>, saw: &Seen) -> Result<()> {
    if saw.seat.is_none() || saw.seat == Some(room.seat_shown(device)?.map_or(0, SeatId::number)) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Late, msg!("too late: that turn has ended.", "demasiado tarde: ese turno ya terminó.")))
}

fn referee_cannot_play() -> Error {
    Error::refused(msg!(
        "the referee sees every role, and so cannot have a seat.",
        "quien arbitra ve todos los roles, así que no puede tener asiento."
    ))
}

fn organiser_only() -> Error {
    let text = msg!("only the organiser can do that.", "solo quien organiza puede hacer eso.");
    Error::new(ErrorKind::Forbidden, text)
}
