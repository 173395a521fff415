//! Finds the `sensible_` functions that keep choosing moves that are not legal.

use super::{Check, Finding, Witness};
use engine::deduction::{Miss, Misses};
use engine::script::Rules;
use pack::msg;

#[derive(Default)]
pub struct IllegalMoves {
    all: Misses,
    this_game: Misses,
    /// Where each function first missed in this game.
    firsts: Vec<(Miss, Witness)>,
    /// For each function, a game in which it missed, and whether that game alone has enough misses for a warning.
    shown: Vec<(Miss, Witness, bool)>,
}

impl IllegalMoves {
    /// Counts the moves of one phase.
    pub fn watch(&mut self, misses: &Misses, witness: impl Fn() -> Witness) {
        self.this_game.merge(misses);
        for miss in misses.iter() {
            if !self.firsts.iter().any(|(first, _)| first.is_same(miss)) {
                self.firsts.push((miss.clone(), witness()));
            }
        }
    }

    pub fn end_game(&mut self) {
        let misses = std::mem::take(&mut self.this_game);
        self.all.merge(&misses);
        for (first, witness) in self.firsts.drain(..) {
            let Some(miss) = misses.iter().find(|miss| miss.is_same(&first) && miss.is_habit(1)) else { continue };
            let is_proof = miss.is_habit(u64::MAX);
            self.shown.retain(|(old, _, was_proof)| !old.is_same(miss) || *was_proof || !is_proof);
            if !self.shown.iter().any(|(old, ..)| old.is_same(miss)) {
                self.shown.push((miss.clone(), witness, is_proof));
            }
        }
    }

    pub fn findings(self, rules: &Rules, games: u64) -> Vec<Finding> {
        let is_habit = |miss: &Miss| self.all.iter().any(|all| all.is_same(miss) && all.is_habit(games));
        let habits = self.shown.into_iter().filter(|(miss, _, is_proof)| *is_proof || is_habit(miss));
        let describe = |(miss, witness, _): (Miss, Witness, bool)| {
            let place = miss.hook(rules).and_then(|hook| rules.place_of(&hook));
            let message = msg!(
                "in one game, {miss} It should pick among its `options`, or give `false`",
                "en una partida, {miss} Debe elegir entre sus `options`, o dar `false`",
                miss = miss.describe(rules)
            );
            Finding { game: Some(witness), ..Finding::warning(Check::Bot, place.as_ref(), message) }
        };
        habits.map(describe).collect()
    }
}
