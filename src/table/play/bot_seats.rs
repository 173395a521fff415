//! Which seats bots play.

use engine::deduction::{Bots, Policy, Ways};
use engine::game::Game;
use pack::state::SeatId;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct BotSeats {
    /// For every seat that is not listed.
    pub all: Option<Bots>,
    /// None for a seat that a person has taken back.
    pub seats: BTreeMap<SeatId, Option<Policy>>,
    /// What a front end has taught them. Their moves are in the journal, so a save needs none of it.
    pub taught: Ways,
}

impl BotSeats {
    pub fn policy(&self, game: &Game, seat: SeatId) -> Option<Policy> {
        self.seats.get(&seat).copied().unwrap_or_else(|| Some(self.all.as_ref()?.policy(game, seat)))
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_none() && self.seats.values().all(Option::is_none)
    }

    /// The commands that would set this up again.
    pub fn commands(&self) -> Vec<String> {
        let policy = |policy: &Option<Policy>| policy.map_or("off".to_owned(), |policy| policy.to_string());
        let seats = self.seats.iter().map(|(seat, held)| format!("bot {} {}", seat.number(), policy(held)));
        self.all.iter().map(|all| format!("bot all {all}")).chain(seats).collect()
    }
}
