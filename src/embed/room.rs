//! A room as other programs see it: seats go by number, time by `Duration`, and a choice needs its seat's ticket.

use super::Pack;
use crate::built_in::library;
use engine::game::{Question, Told, View};
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Error, ErrorKind, Lang, Result, RoleSlot, limits, msg};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, time::Duration};
use table::play::{PackCache, Session};
use table::room::{self, Chooser, Decision, Millis, Pace, Settings, StoryCursor, Token};

/// A tick counts for no more than this, so that the game's own time cannot run out of numbers.
const LONGEST_TICK: Duration = Duration::from_secs(365 * 24 * 3600);

/// A game that people play, with clocks and bots. Seats go by their numbers, from 1.
///
/// Its owner says which seat a message came from. All else in the message may be a stranger's: it is matched against
/// that seat's own menu. Call [`Room::tick`] about once a second: a phase ends there, when its clock has run out or
/// everyone awaited is [ready](Decision::Ready).
pub struct Room {
    room: room::Room,
    heard: Heard,
    /// Time that has passed and does not yet make a millisecond.
    spare: Duration,
}

/// How far [`Room::news`] has told each seat, by its number. 0 is a bystander, and the referee comes after every seat.
#[derive(Default, Serialize, Deserialize)]
struct Heard {
    heard: BTreeMap<usize, StoryCursor>,
}

/// What to show one seat now. It holds only what that seat may know.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prompt {
    /// It goes back with the seat's decisions, and is good only for this seat and this phase. It is under 40 bytes.
    pub ticket: String,
    /// The table as the seat sees it, with what it can do in [`View::offers`].
    pub view: View,
    /// Whether the phase waits for the seat to say that it is ready.
    pub awaited: bool,
}

impl Room {
    /// With [`Settings::referee`], the number by which the referee goes wherever a seat's does. Its view has every
    /// secret, and its offer is the ruling that the pack asks for. To pass leaves that to the rules.
    pub const REFEREE: usize = 0;

    /// Deals and begins a game. The named people have the first seats, and bots fill the table up to
    /// [`Settings::players`], or else to the smallest size that the mode allows.
    ///
    /// A mode that seats its own cast takes no names, and each of its characters is a person's seat.
    pub fn new(pack: &Pack, mut settings: Settings) -> Result<Room> {
        settings.pack = pack.id().into();
        let (like, people) = (Session::new(pack.packs.clone(), Lang::En), settings.names.len());
        let empty = settings.prepare_empty(&like)?;
        let setup = empty.stage().setup()?;
        if !setup.has_cast() {
            settings.players = settings.players.or(Some(settings.table_size(setup, people)));
        }
        room::Room::start(&like, settings, people, Pace::Timed).map(Room::around)
    }

    /// Opens the text of a saved game, whatever saved it. Its clock goes on from where it was.
    pub fn restore(text: &str) -> Result<Room> {
        let mut session = Session::new(PackCache::frozen(library().clone()), Lang::En);
        session.restore(text)?;
        let mut room = room::Room::resume(session, Pace::Timed)?;
        room.forget_devices()?;
        room.follow()?;
        Ok(Room::around(room))
    }

    fn around(room: room::Room) -> Room {
        Room { heard: room.notes().unwrap_or_default(), room, spare: Duration::ZERO }
    }

    /// The text of a saved game, with its rules, its clock and how far each seat has read. Every later release opens it.
    /// It holds every secret.
    pub fn save(&mut self) -> Result<String> {
        self.room.note(&self.heard);
        self.room.for_saving().to_text().inspect(|_| self.room.has_changed = false)
    }

    /// Whether a new [`Room::save`] would differ from the last in more than the time on the clock.
    pub fn has_changed(&self) -> bool {
        self.room.has_changed
    }

    /// The list that the roles were dealt from, which everyone may know: `"Goon ×2"`, `"Cop"`. If it was drawn from
    /// several, a slot names each role that it may hold. It is empty if the mode keeps it secret.
    pub fn role_list(&self, lang: Lang) -> Result<Vec<String>> {
        let slots = self.room.role_list()?;
        Ok(RoleSlot::counted_names(&slots, self.room.content()?, lang).into_iter().map(|(_, name)| name).collect())
    }

    /// Whether the running phase is one, such as a night, in which nobody may learn who has a choice to make.
    pub fn is_secret(&self) -> bool {
        self.room.phase_for(Eye::Public).is_ok_and(|(phase, _)| phase.secret)
    }

    /// The seats that no bot plays.
    pub fn people(&self) -> Vec<usize> {
        self.room.people().iter().map(SeatId::number).collect()
    }

    /// The people whom the phase still waits for. That is everyone who might have something to do, whatever their
    /// role. In a [secret phase](Room::is_secret), telling the table who has finished would still hint at who had a choice to make.
    pub fn awaited(&self) -> Vec<usize> {
        // A script that fails here fails in `prompt` too, which reports it.
        let seats = self.room.still_awaited().unwrap_or_else(|_| self.room.awaited());
        let referee = self.room.awaits_referee().then_some(Room::REFEREE);
        referee.into_iter().chain(seats.iter().map(SeatId::number)).collect()
    }

    /// What to show a seat, and the ticket for its answer.
    pub fn prompt(&self, seat: usize, lang: Lang) -> Result<Prompt> {
        let ticket = format!("{seat}-{}", self.room.play()?.wait.token.0);
        let (_, is_left_out) = self.room.phase_for(self.eye(Some(seat))?)?;
        let awaited = self.awaited().contains(&seat) && !is_left_out;
        Ok(Prompt { ticket, view: self.view(Some(seat), lang)?, awaited })
    }

    /// What a seat knows. With no seat, what a bystander sees.
    pub fn view(&self, seat: Option<usize>, lang: Lang) -> Result<View> {
        self.room.view(self.eye(seat)?, lang)
    }

    /// The next argument of an offered action, or `None` if it has no more.
    ///
    /// `earlier` holds the [`Answer::word`](crate::Answer::word) of each argument so far.
    pub fn question(
        &self,
        seat: usize,
        action: &str,
        earlier: &[impl AsRef<str>],
        lang: Lang,
    ) -> Result<Option<Question>> {
        self.room.ask(self.chooser(seat)?, action, earlier, lang)
    }

    /// Takes a decision from a seat, with the ticket of the [`Prompt`] that it answers.
    ///
    /// One that is refused changes nothing. Its error is [`ErrorKind::Forbidden`] for another seat's ticket,
    /// [`ErrorKind::Late`] once the phase has ended, and [`ErrorKind::Refused`] for whatever is not on the menu.
    /// It can be shown to the player unless it [is a fault](ErrorKind::is_fault).
    pub fn decide(&mut self, seat: usize, ticket: &str, decision: &Decision) -> Result<()> {
        let (number, seat) = (seat.to_string(), self.chooser(seat)?);
        let Some((_, token)) = ticket.split_once('-').filter(|(holder, _)| *holder == number) else {
            let text = msg!("that choice is not this seat's to make.", "esa elección no le toca a este asiento.");
            return Err(Error::new(ErrorKind::Forbidden, text));
        };
        self.room.require_wait(Some(&Token(token.into())))?;
        self.room.decide(seat, decision)?;
        self.room.follow()
    }

    /// Lets time pass: bots speak and choose, and a phase whose time is up ends. However much has passed, the next
    /// phase starts with its whole clock. If a script fails, the game stays [paused](Room::pause).
    pub fn tick(&mut self, passed: Duration) -> Result<()> {
        let passed = passed.saturating_add(self.spare);
        self.spare = Duration::from_nanos(u64::from(passed.subsec_nanos() % 1_000_000));
        self.room.tick(passed.min(LONGEST_TICK).as_millis() as Millis)
    }

    /// What is left of the phase's clock, if it has one.
    pub fn time_left(&self) -> Option<Duration> {
        self.room.time_left().map(Duration::from_millis)
    }

    /// What a seat has heard since the last call for that seat, public lines included. With no seat, only those.
    pub fn news(&mut self, seat: Option<usize>, lang: Lang) -> Result<Vec<Told>> {
        let reader = seat.map_or(0, |seat| if seat == Room::REFEREE { limits::SEATS + 1 } else { seat });
        let news = self.room.read(self.eye(seat)?, self.heard.heard.entry(reader).or_default(), lang)?;
        self.room.has_changed |= !news.is_empty();
        Ok(news)
    }

    /// All that a seat has heard, oldest first. With no seat, what is public.
    pub fn story(&self, seat: Option<usize>, lang: Lang) -> Result<Vec<Told>> {
        self.room.read(self.eye(seat)?, &mut StoryCursor::default(), lang)
    }

    /// The story with everyone's secrets. It is refused until the game is over.
    pub fn whole_story(&self, lang: Lang) -> Result<Vec<Told>> {
        match self.is_over() {
            true => self.room.read(Eye::All, &mut StoryCursor::default(), lang),
            false => Err(Error::refused(msg!("the game is not over.", "la partida no ha terminado."))),
        }
    }

    /// Whether the game has ended. [`View::outcome`] says how.
    pub fn is_over(&self) -> bool {
        self.room.is_over()
    }

    /// For an organiser: stops the clock and the bots, or lets them go on.
    pub fn pause(&mut self, is_paused: bool) -> Result<()> {
        self.room.pause(is_paused)
    }

    /// Whether it was paused, by [`Room::pause`] or by a script that failed.
    pub fn is_paused(&self) -> bool {
        self.room.play().is_ok_and(|play| play.paused)
    }

    /// For an organiser: adds 30 seconds to the clock.
    pub fn extend(&mut self) -> Result<()> {
        self.room.extend()
    }

    /// For an organiser: ends the phase now. Whoever has not chosen passes.
    pub fn skip(&mut self) -> Result<()> {
        self.room.session().game()?.require_playing()?;
        self.room.close()
    }

    /// For an organiser: hands an absent player's seat to a bot, or gives it back.
    pub fn set_bot(&mut self, seat: usize, is_bot: bool) -> Result<()> {
        let holder = self.room.play()?.holders.get(self.room.seat(seat)?.index()).copied();
        let added = || Error::refused(msg!("only a bot can play that seat.", "ese asiento solo puede jugarlo un bot."));
        self.room.hand_over(holder.ok_or_else(added)?, |member| member.bot = is_bot)
    }

    fn eye(&self, seat: Option<usize>) -> Result<Eye> {
        seat.map_or(Ok(Eye::Public), |number| self.chooser(number).map(Chooser::eye))
    }

    fn chooser(&self, number: usize) -> Result<Chooser> {
        let is_referee = number == Room::REFEREE && self.room.settings().referee;
        if is_referee { Ok(Chooser::Referee) } else { self.room.seat(number).map(Chooser::Seat) }
    }
}

impl fmt::Debug for Room {
    /// It shows no secret.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Room").field(&self.room.title(Lang::En).unwrap_or_default()).finish()
    }
}
