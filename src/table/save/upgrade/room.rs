//! What front ends kept beside the game.

use crate::play::Session;
use crate::room::{Errand, Millis, Pace, Room};
use crate::save::format::Saved;
use pack::Result;
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// A room's fields had shorter names. It also kept the choices of secret phases, which now come from the game.
pub fn rename_fields(extra: &mut Value) {
    let rename = |fields: Option<&mut Value>, names: [(&str, &str); 2]| {
        let Some(fields) = fields.and_then(Value::as_object_mut) else { return };
        for (old, new) in names {
            if let Some(value) = fields.remove(old) {
                fields.insert(new.into(), value);
            }
        }
    };
    rename(extra.pointer_mut("/play"), [("kept", "kept_clocks"), ("phones", "devices")]);
    rename(extra.pointer_mut("/play/wait"), [("taken", "move_ids"), ("made", "move_counts")]);
    for device in extra.pointer_mut("/play/devices").and_then(Value::as_array_mut).into_iter().flatten() {
        rename(Some(device), [("device", "token"), ("pass", "errand")]);
    }
}

/// A room kept its role list as it was typed, to deal the next game from. The journal has it as it was read.
pub fn settle_list(saved: &mut Saved) {
    let read = saved.journal.iter().rev().find_map(|entry| entry.line.strip_prefix("roles "));
    let follows_table = saved.head.extra.get("list_size").is_some_and(Value::is_number);
    let typed = saved.head.extra.pointer_mut("/settings/roles").filter(|it| it.is_string());
    // A list that follows the table is in ids already, and the journal has it stretched.
    if let Some((typed, read)) = typed.zip(read).filter(|_| !follows_table) {
        *typed = read.into();
    }
}

/// What `party` and `narrate` kept at first, in place of a room.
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

/// Gives a room to a game that has those fields.
pub fn add_room(session: Session) -> Result<Session> {
    if session.extra.get("clock").is_none() || session.extra.get("play").is_some() || session.game().is_err() {
        return Ok(session);
    }
    let (game, old) = (session.game()?.clone(), OldFields::deserialize(&session.extra).unwrap_or_default());
    let pace = if session.extra.get("queue").is_some() { Pace::OneDevice } else { Pace::Led };
    let mut room = Room::around(session, pace)?;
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
    Ok(room.into_session())
}
