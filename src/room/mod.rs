//! A game with people at it: its settings, its pace, shared devices, and each seat's choices and story.
//!
//! Every front end and the Rust API play through a [`Room`]. It never reads a clock, a file or a socket: it is told
//! how much time has passed, and it gives its save as text.

mod arranging;
mod calls;
mod choices;
mod devices;
mod lobby;
mod migrate;
mod pace;
mod referee;
mod saved;
mod senders;
mod settings;
mod stretching;
#[cfg(test)]
mod tests;
mod turns;
mod viewing;

pub use arranging::{Preview, SettingChange};
pub use calls::{Roster, WakeUp, standing_calls};
pub use choices::Decision;
pub use pace::{Pace, Speakers};
pub use referee::Chooser;
pub use saved::{Device, Errand, Member, Millis, Play, Token, random_seed};
pub use senders::Sender;
pub use settings::Settings;
pub use turns::{Due, Meeting, Owed};
pub use viewing::StoryCursor;

use crate::base::{Error, Result, msg};
use crate::game::Game;
use crate::play::{PackCache, Session};
use crate::state::{SeatId, SeatSet};
use saved::Wait;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Its JSON form is what a save keeps beside the game.
#[derive(Serialize, Deserialize)]
pub struct Room {
    /// The game, or in the lobby its setup without the seats.
    #[serde(skip, default = "no_game")]
    session: Session,
    #[serde(skip)]
    pace: Pace,
    /// Whether anything but the time has changed since a front end last cleared this.
    #[serde(skip)]
    pub has_changed: bool,
    members: Vec<Member>,
    settings: Settings,
    /// If the settings' role list follows the size of the table, the size that it was written for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    list_size: Option<usize>,
    /// None in the lobby.
    play: Option<Play>,
    /// What the front end keeps with the game.
    #[serde(flatten)]
    notes: serde_json::Map<String, Value>,
}

fn no_game() -> Session {
    Session::new(PackCache::new(Default::default()), Default::default())
}

impl Room {
    fn empty(session: Session, settings: Settings, pace: Pace) -> Room {
        let (members, list_size, play, notes) = Default::default();
        Room { session, pace, has_changed: true, members, settings, list_size, play, notes }
    }

    /// Deals and begins with no lobby. People have the first seats, or a whole cast. `like` lends its packs.
    pub fn start(like: &Session, settings: Settings, people: usize, pace: Pace) -> Result<Room> {
        let mut room = Room::empty(like.blank(), settings.clone(), pace);
        room.deal(&settings, people)?;
        room.begin_wait(true).map(|()| room)
    }

    /// The room that was saved with a session's game. A game that has none gets one, with people where it has no bots.
    pub fn resume(session: Session, pace: Pace) -> Result<Room> {
        let seats = session.game().map_or(0, |game| game.state().seats.len());
        let Some(room) = Room::deserialize(&session.extra).ok().filter(|room| room.fits(seats)) else {
            return migrate::room_for(session, pace);
        };
        let mut room = Room { session, pace, has_changed: true, ..room };
        if pace == Pace::OneDevice {
            // Nobody knows who holds it now.
            room.play_mut()?.devices.iter_mut().for_each(|device| device.look = None);
        }
        Ok(room)
    }

    /// Whether all the seats and members that it refers to exist.
    fn fits(&self, seats: usize) -> bool {
        let Some(play) = &self.play else { return seats == 0 };
        let on_devices = play.devices.iter().flat_map(|it| it.queue.iter().copied().chain(it.look.map(|look| look.0)));
        (1..=seats).contains(&play.holders.len())
            && play.holders.iter().all(|&holder| holder < self.members.len())
            && on_devices.chain(play.wait.ready.iter().copied()).all(|seat| seat < seats)
    }

    /// The text of a saved game, with all that the room holds.
    pub fn save(&mut self) -> Result<String> {
        self.session.extra = serde_json::to_value(&*self).map_err(|cause| Error::input(cause.to_string()))?;
        self.session.to_text()
    }

    /// For saving and listing. What players are shown comes from [`Room::view`] and [`Room::read`].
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

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn play(&self) -> Result<&Play> {
        self.play.as_ref().ok_or_else(not_started)
    }

    fn play_mut(&mut self) -> Result<&mut Play> {
        self.has_changed = true;
        self.play.as_mut().ok_or_else(not_started)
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
