//! A room for a game that was saved without one. The first release's `party` and `narrate` kept a clock and a queue in
//! fields of their own, which are read here.

use super::{Errand, Millis, Pace, Room, Settings};
use crate::base::Result;
use crate::play::Session;
use serde::Deserialize;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldFields {
    /// The opening of a phase that `queue` and `is_polled` are about.
    opening: u64,
    queue: VecDeque<usize>,
    /// Everyone has had the device since the latest secret phase.
    is_briefed: bool,
    is_polled: bool,
    clock: OldClock,
}

#[derive(Default, Deserialize)]
struct OldClock {
    round: i64,
    phase: String,
    /// The time left in each phase of that round.
    left: BTreeMap<String, Duration>,
}

pub fn room_for(session: Session, pace: Pace) -> Result<Room> {
    let (game, old) = (session.game()?.clone(), OldFields::deserialize(&session.extra).unwrap_or_default());
    let mut room = Room::empty(session.blank(), Settings::default(), pace);
    room.notes = session.extra.as_object().cloned().unwrap_or_default();
    room.notes.retain(|key, _| !["members", "settings", "play"].contains(&key.as_str()));
    room.seat_members(session)?;
    for (phase, left) in old.clock.left {
        let is_running = phase == old.clock.phase && game.phase().label.id == phase;
        if is_running || game.content().phases.get(&phase).is_some_and(|phase| phase.keeps_clock) {
            let left = left.as_millis().try_into().unwrap_or(Millis::MAX);
            room.play_mut()?.kept_clocks.insert(phase, (old.clock.round, left));
        }
    }
    room.begin_wait(!old.is_briefed)?;
    let (people, play) = (room.people(), room.play_mut()?);
    play.kept_clocks.remove(&play.wait.phase);
    let is_same_wait = old.opening == game.state().openings;
    play.wait.is_polled = old.is_polled && is_same_wait;
    if let Some(device) = play.devices.first_mut().filter(|device| is_same_wait || device.queue.is_empty()) {
        device.queue = old.queue.into_iter().filter(|&at| people.iter().any(|seat| seat.index() == at)).collect();
        if !game.phase().secret {
            device.errand = Errand::Even;
        }
    }
    Ok(room)
}
