//! A game with people at it: its settings, its pace, shared devices, and each seat's choices and story.
//!
//! Every front end and the Rust API play through a [`Room`]. It is told how much time has passed, and it leaves
//! writing its save to the front end.

mod arranging;
mod calls;
mod choices;
mod devices;
mod exchanges;
mod handovers;
mod lobby;
mod pace;
mod referee;
mod salvage;
mod saved;
mod senders;
mod settings;
mod showing;
mod stretching;
#[cfg(test)]
mod tests;
mod turns;

pub use arranging::{Listed, Preview, SettingChange};
pub use calls::{Roster, WakeUp, standing_calls};
pub use choices::Decision;
pub use exchanges::Speakers;
pub use handovers::{Bookmark, StoryLine};
pub use pace::Pace;
pub use referee::Chooser;
pub use saved::{Device, Errand, Member, Millis, Play, Token};
pub use senders::Sender;
pub use settings::Settings;
pub use showing::StoryCursor;
pub use turns::{Due, Meeting, Owed};

use crate::play::Session;
use engine::game::Game;
use pack::state::{SeatId, SeatSet};
use pack::{Error, Result, msg};
use saved::{SavedRoom, Wait};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

pub struct Room {
    /// The game, or in the lobby its setup without the seats.
    session: Session,

    pace: Pace,
    /// Whether anything but the time has changed since a front end last cleared this.
    pub has_changed: bool,
    members: Vec<Member>,
    settings: Settings,
    /// If the settings' role list follows the size of the table, the size that it was written for.
    list_size: Option<usize>,
    /// How many bots the organiser has asked for, whoever comes or goes. It takes the place of the settings' `players`.
    bot_count: Option<usize>,
    /// The settings that an edit to the pack has cost the lobby, until the next change or game.
    dropped: Vec<String>,
    /// None in the lobby.
    play: Option<Play>,
    /// What the front end keeps with the game.
    notes: serde_json::Map<String, Value>,
}

impl Room {
    fn empty(session: Session, settings: Settings, pace: Pace) -> Room {
        let (members, list_size, bot_count, dropped, play, notes) = Default::default();
        Room { session, pace, has_changed: true, members, settings, list_size, bot_count, dropped, play, notes }
    }

    /// Deals and begins with no lobby. People have the first seats, or a whole cast. The packs are those of the session `like`.
    pub fn start(like: &Session, settings: Settings, people: usize, pace: Pace) -> Result<Room> {
        let mut room = Room::empty(like.blank(), settings.clone(), pace);
        room.deal(&settings, people)?;
        room.begin_wait(true).map(|()| room)
    }

    /// The room that was saved with a session's game. A game that has none gets one, with people where it has no bots.
    pub fn resume(session: Session, pace: Pace) -> Result<Room> {
        let seats = session.game().map_or(0, |game| game.state().seats.len());
        let Some(saved) = SavedRoom::deserialize(&session.extra).ok().filter(|saved| saved.fits(seats)) else {
            let mut room = Room::around(session, pace)?;
            return room.begin_wait(true).map(|()| room);
        };
        let SavedRoom { members, settings, list_size, bot_count, play, notes } = saved;
        let mut room = Room { members, list_size, bot_count, play, notes, ..Room::empty(session, settings, pace) };
        if pace == Pace::OneDevice {
            // Nobody knows who holds it now.
            room.play_mut()?.devices.iter_mut().for_each(|device| device.look = None);
        }
        Ok(room)
    }

    /// A room for a started game that has none, before its first wait.
    pub(crate) fn around(session: Session, pace: Pace) -> Result<Room> {
        let mut room = Room::empty(session.blank(), Settings::default(), pace);
        room.notes = session.extra.as_object().cloned().unwrap_or_default();
        room.notes.retain(|key, _| !["members", "settings", "play"].contains(&key.as_str()));
        room.seat_members(session).map(|()| room)
    }

    /// The session to save, with all that the room holds.
    pub fn for_saving(&mut self) -> &Session {
        let Room { ref members, ref settings, list_size, bot_count, ref play, ref notes, .. } = *self;
        let (members, settings, play, notes) = (members.clone(), settings.clone(), play.clone(), notes.clone());
        self.session.extra = serde_json::json!(SavedRoom { members, settings, list_size, bot_count, play, notes });
        &self.session
    }

    pub(crate) fn into_session(mut self) -> Session {
        self.for_saving();
        self.session
    }

    /// For its packs and its language. What players are shown comes from [`Room::view`] and [`Room::read`].
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What a front end has noted, if it has that form.
    pub fn notes<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&Value::Object(self.notes.clone())).ok()
    }

    /// Keeps a front end's own struct with the game.
    pub fn note(&mut self, notes: &impl Serialize) {
        if let Ok(Value::Object(notes)) = serde_json::to_value(notes) {
            self.has_changed |= self.notes != notes;
            self.notes = notes;
        }
    }

    /// Tells the bots how to use some powers.
    pub fn teach(&mut self, ways: &engine::deduction::Ways) {
        self.session.bots.taught.clone_from(ways);
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn play(&self) -> Result<&Play> {
        self.play.as_ref().ok_or_else(not_started)
    }

    pub(crate) fn play_mut(&mut self) -> Result<&mut Play> {
        self.has_changed = true;
        self.play.as_mut().ok_or_else(not_started)
    }

    fn new_token(&self) -> Result<Token> {
        Token::new(self.session.platform())
    }

    fn game(&self) -> Result<&Game> {
        self.play().and(self.session.game())
    }

    /// The seats that no bot plays.
    pub fn people(&self) -> SeatSet {
        let people = |game: &Game| game.state().present.filter(|seat| self.session.bots.policy(game, seat).is_none());
        self.game().map(people).unwrap_or_default()
    }

    /// The seats of the members that pass a test.
    fn seats_where(&self, test: impl Fn(&Member) -> bool) -> SeatSet {
        let holders = self.play.iter().flat_map(|play| play.holders.iter().enumerate());
        holders.filter(|(_, holder)| test(&self.members[**holder])).map(|(seat, _)| SeatId::new(seat)).collect()
    }

    pub fn seats_of(&self, device: Option<&Token>) -> SeatSet {
        self.seats_where(|member| member.is_on(device))
    }
}

fn not_started() -> Error {
    Error::refused(msg!("the game has not started.", "la partida no ha empezado."))
}
