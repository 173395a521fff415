//! A copy of a game that holds only what one seat knows, for its bot to try moves on.

use super::change::erase;
use super::{Eye, Sight};
use pack::Content;
use pack::state::{Dice, Frame, Log, Record, Rng, RoleIx, SeatId, SideIx, State, Value, mix};

/// The field that makes an effect public enough to stay in the copy.
const SEEN: &str = "seen";

pub fn is_public_effect(record: &Record) -> bool {
    record.action.is_none() && !record.cancelled && record.fields.named(SEEN) == Some(&Value::Bool(true))
}

/// The game as one eye knows it, with dice of its own. What the eye cannot see is dropped, or for a role guessed.
pub fn veil(content: &Content, state: &State, me: impl Into<Option<SeatId>>) -> State {
    let me = me.into();
    let sight = Sight { content, state, eye: me.map_or(Eye::Public, Eye::Seat) };
    let seed = mix(mix(state.dice.seed.rotate_right(7), state.openings), me.map_or(u64::MAX, |me| me.index() as u64));
    let mut copy = State { dice: Dice::new(seed), log: Log::default(), wills: Default::default(), ..state.clone() };

    let mut guesses = Rng::new(seed);
    copy.spare.fill_with(|| guess_role(content, None, &mut guesses));
    for (at, held) in copy.seats.iter_mut().enumerate() {
        let seat = SeatId::new(at);
        held.role = sight.role(seat).unwrap_or_else(|| guess_role(content, sight.side(seat), &mut guesses));
        held.side = sight.side(seat).filter(|side| *side != content.roles[held.role].side);
        if Some(seat) != me {
            held.usage.clear();
            held.actions = None;
        }
    }
    for ((property, _), column) in content.properties.enumerate().zip(&mut copy.columns) {
        column.written.iter().filter(|&seat| !sight.sees_property(property, seat)).for_each(|seat| erase(column, seat));
    }
    copy.records.retain(|it| if it.action.is_some() { sight.sees_record(it) } else { is_public_effect(it) });
    std::rc::Rc::make_mut(&mut copy.history).picks.retain(|pick| Some(pick.by) == me);
    copy.insights.retain(|insight| Some(insight.knower) == me);

    let running = sight.frame();
    let is_called = me.is_some() && running.called == me;
    let called = running.called.filter(|_| is_called || !content.phases[running.phase].secret);
    let data = if is_called { running.data.clone() } else { Default::default() };
    let Frame { progress, steps_run, .. } = *running;
    copy.frames = [Frame { data, progress, steps_run, ..Frame::new(running.phase, called) }].into();
    copy
}

/// Any role of the pack, of its side if that is known.
fn guess_role(content: &Content, side: Option<SideIx>, dice: &mut Rng) -> RoleIx {
    let fitting = content.declared_roles().filter(|(_, role)| side.is_none_or(|side| side == role.side));
    let roles: Vec<RoleIx> = fitting.map(|(ix, _)| ix).collect();
    roles.get(dice.below(roles.len())).copied().unwrap_or_default()
}
