//! What a front end needs to pace a phase. It follows from the pack and the options, and from no secret.

use super::Game;
use crate::world::Eye;
use pack::Action;
use pack::state::ActionIx;

/// The options that bound a private turn on a shared device, each with the seconds for a pack that lacks it.
pub const TURN_OPTIONS: [(&str, u64); 2] = [("turn-min", 5), ("turn-max", 30)];

impl Game {
    /// Whether an action belongs to the running phase.
    pub fn is_of_this_phase(&self, action: ActionIx) -> bool {
        self.rules.hooks().action(action).phases.contains(&self.state.frame().phase)
    }

    /// The actions that some role of the pack can choose in the running phase.
    pub fn phase_actions(&self) -> impl Iterator<Item = &Action> {
        let actions = self.content().actions.enumerate();
        actions
            .filter(|(ix, action)| self.is_of_this_phase(*ix) && !action.automatic && !action.is_ruling)
            .map(|(_, action)| action)
    }

    /// The seconds that the running phase lasts when people play, if the pack gives it a clock.
    pub fn seconds(&self) -> Option<u64> {
        let phase = self.phase();
        self.seconds_in(phase.first_seconds.filter(|_| self.state.round == 1).or(phase.seconds)?)
    }

    /// The seconds that a private turn on a shared device lasts, at least and at most.
    pub fn turn_seconds(&self) -> [u64; 2] {
        let [least, most] = TURN_OPTIONS.map(|(id, default)| {
            self.content().options.position(id).and_then(|option| self.seconds_in(option)).unwrap_or(default)
        });
        [least, most.max(least)]
    }

    fn seconds_in(&self, option: usize) -> Option<u64> {
        self.sight(Eye::All).option(option).as_int()?.try_into().ok()
    }
}
