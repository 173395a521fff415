//! Limits on actions: rounds, uses and cooldowns.
//!
//! A use is spent when a choice takes effect. One that is cancelled first spends nothing.

use super::{Obstacle, Rules};
use pack::state::{ActionIx, SeatId, State};
use pack::{Quirk, RoleSort};

impl Rules {
    /// How many more times a seat can run an action, if that is limited.
    pub fn uses_left(&self, state: &State, seat: SeatId, action: ActionIx) -> Option<i64> {
        let (usage, uses) = (state.seat(seat).usage(action), self.content.actions[action].uses);
        usage.granted.or(uses).map(|uses| uses.saturating_sub(usage.spent).max(0))
    }

    /// The limit that keeps a seat from an action now, if any does.
    #[inline]
    pub(super) fn limit(&self, state: &State, seat: SeatId, ix: ActionIx) -> Option<Obstacle<'_>> {
        match self.content.actions[ix].is_for_round(state.round) {
            true => self.exhaustion(state, seat, ix),
            false => Some(Obstacle::Round),
        }
    }

    #[inline(always)]
    fn exhaustion(&self, state: &State, seat: SeatId, ix: ActionIx) -> Option<Obstacle<'_>> {
        let (action, held) = (&self.content.actions[ix], state.seat(seat));
        if held.usage.is_empty() {
            return (action.uses == Some(0)).then_some(Obstacle::NoUses);
        }
        let usage = held.usage(ix);
        let returns = usage.last_round.map(|round| round.saturating_add(action.cooldown)).max(usage.returns_in);
        let is_spent = self.uses_left(state, seat, ix) == Some(0);
        is_spent.then_some(Obstacle::NoUses).or(returns.filter(|&round| round > state.round).map(Obstacle::Cooldown))
    }

    /// Whether a modifier on the seat's card rules an action out now. Not even `force` gets past that.
    pub(super) fn is_barred_by_card(&self, state: &State, seat: SeatId, ix: ActionIx) -> bool {
        let (content, action) = (&self.content, &self.content.actions[ix]);
        let owner = action.owner.map(|owner| &content.roles[owner]).filter(|owner| owner.sort == RoleSort::Modified);
        let Some(plain) = owner.and_then(|owner| content.action_of(owner.home, &action.label.id)) else {
            return false;
        };
        let (plain, round) = (&content.actions[plain], state.round);
        let is_off_round = (action.rounds != plain.rounds && !action.rounds.contains(&round))
            || (action.parity != plain.parity && action.parity.is_some_and(|parity| round % 2 != parity as i64));
        let is_rationed = (action.uses, action.cooldown) != (plain.uses, plain.cooldown);
        !content.keeps(Quirk::ForceIgnoresModifiers)
            && (is_off_round || (is_rationed && self.exhaustion(state, seat, ix).is_some()))
    }

    #[inline]
    pub(super) fn spend(&self, state: &mut State, seat: SeatId, ix: ActionIx) {
        let (action, round) = (&self.content.actions[ix], state.round);
        if action.uses.is_some() || action.cooldown > 0 || !state.seat(seat).usage.is_empty() {
            let held = state.seat_mut(seat);
            held.change_usage(ix, |usage| (usage.spent, usage.last_round) = (usage.spent + 1, Some(round)));
        }
    }
}
