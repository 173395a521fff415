//! Plays the games of a search for the value that gives a side a target win rate, and confirms what it finds.

use super::bisect::{Bisection, Tally};
use super::tricks::{self, Race, Trick};
use super::{Key, Vary};
use crate::sim::{Estimate, Failure, Measure, Recipe, RunControl, RunResults, Simulation};
use engine::script::Rules;
use pack::state::mix;
use pack::{Id, Result};
use std::rc::Rc;

/// A value meets the target if its confirmed interval comes this near. Without it, enough games would rule out every
/// whole number.
pub const TOLERANCE: f64 = 0.01;

/// However wide the interval of a few games is, a rate farther than this from the target does not meet it.
const FARTHEST: f64 = 0.1;

/// How often a value is searched for anew, because a trick beat the bots that it was found with.
const MOST_RETUNINGS: usize = 3;

pub struct Solver {
    pub vary: Vary,
    /// One for each value.
    pub recipes: Vec<Recipe>,
    /// The rules of one of them, which name things in the report.
    pub rules: Rc<Rules>,
    pub side: Id,
    pub target: f64,
    pub seed: u64,
    /// The games to spend on the search.
    pub budget: u64,
    /// The fresh games that the value found then plays.
    pub confirming: u64,
    pub jobs: usize,
}

/// How a search came out. Values are known by their positions.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Met,
    /// The rate heads for the target, and the range ends first.
    Beyond(usize),
    /// The rate jumps over the target between two neighbouring values.
    Between(usize, usize),
    /// The rate crosses the target between these, and the value that was picked there missed.
    Unsettled(usize, usize),
    /// The games were too few to rule every value out.
    Unsure,
    /// No value comes near, and the rate does not head for the target at either end.
    Missed,
    Interrupted,
}

pub struct Solution {
    pub solver: Rc<Solver>,
    /// The trick that the bots of this search played by, if any.
    pub trick: Option<Trick>,
    /// The tricks that were tried at each value found, oldest first.
    pub races: Vec<Race>,
    /// Nothing if it was interrupted before any game.
    pub best: Option<usize>,
    /// The fresh games of the best value.
    pub confirmation: Option<RunResults>,
    pub verdict: Verdict,
    /// The games of the search, which never include those of `confirmation`.
    pub tried: Vec<(usize, Tally)>,
    /// Whether the rate crosses the target in more than one place.
    pub crosses_again: bool,
    pub spent: Spent,
}

#[derive(Default)]
pub struct Spent {
    runs: u64,
    pub games: u64,
    pub errors: u64,
    pub unfinished: u64,
    /// The first recipe whose games failed, with those games.
    pub failed: Option<(Recipe, Vec<Failure>)>,
}

impl Solver {
    /// Finds a value and tries the pack's tricks there. If one beats the bots, it finds a value for that trick instead.
    pub fn run(self: &Rc<Solver>, control: RunControl) -> Result<Solution> {
        // A faulty list of tricks fails now, and not after a long search.
        tricks::declared(&self.recipes[0])?;
        let mut solution = self.solve(None, control)?;
        while let Some(race) = Race::run(&solution, control)? {
            let winner = race.winners().next().map(|(trick, _)| trick.clone());
            solution.races.push(race);
            if control.is_stopped() {
                solution.verdict = Verdict::Interrupted;
            } else if winner.is_some() && solution.races.len() > MOST_RETUNINGS {
                solution.verdict = Verdict::Unsure;
            } else if let Some(trick) = winner {
                solution = Solution { races: solution.races, ..self.solve(trick, control)? };
                continue;
            }
            break;
        }
        Ok(solution)
    }

    /// The recipe of a value, with bots that play by a trick.
    pub fn recipe(&self, at: usize, trick: Option<&Trick>) -> Recipe {
        let mut recipe = self.recipes[at].clone();
        if let Some(trick) = trick {
            recipe.table.options.insert(trick.option.to_string(), trick.value.clone());
            recipe.changes.insert(0, trick.to_string());
        }
        recipe
    }

    fn solve(self: &Rc<Solver>, trick: Option<Trick>, control: RunControl) -> Result<Solution> {
        let play = |at, games, seed, spent: &mut Spent| self.play(at, trick.as_ref(), games, seed, spent, control);
        // Each table size has a role list of its own, so its neighbours say little about it.
        let is_curve = self.vary.is_range && !self.vary.keys.contains(&Key::Players);
        let mut search = Bisection::new(self.vary.values.len(), is_curve, self.target, self.budget);
        let (mut spent, mut scan) = (Spent::default(), search.scan.clone().into_iter());
        while !control.is_stopped() {
            let left = self.budget.saturating_sub(spent.games);
            let closer = || search.next().filter(|_| left > 0).map(|(at, games)| (at, games.min(left)));
            let Some((at, games)) = scan.next().map(|at| (at, search.batch)).or_else(closer) else { break };
            // Each batch has seeds of its own, so that the luck of one is not repeated at the next value.
            let run = play(at, games, mix(self.seed, spent.runs), &mut spent)?;
            search.add(at, self.tally(&run));
        }

        let tried = |search: &Bisection| search.tried.iter().map(|(at, tally)| (*at, *tally)).collect::<Vec<_>>();
        let (mut best, mut before) = (search.best(), tried(&search));
        // Plays a value's fresh games, and adds them to the search. Nothing, if there is no value or they were cut short.
        let mut confirm = |at: Option<usize>, attempt: u64, search: &mut Bisection| -> Result<Option<RunResults>> {
            let Some(at) = at.filter(|_| !control.is_stopped()) else { return Ok(None) };
            let run = play(at, self.confirming, self.seed.wrapping_add(attempt), &mut spent)?;
            search.add(at, self.tally(&run));
            Ok((!run.was_interrupted).then_some(run))
        };
        let mut confirmation = confirm(best, 1, &mut search)?;
        // If the fresh games refute that value and another could still meet the target, it gets fresh games too.
        if let (Some(refuted), Some(first)) = (best, confirmation.as_ref().filter(|run| !self.meets(run))) {
            let (other, so_far) = (search.instead_of(refuted), tried(&search));
            let miss = |run: &RunResults| (self.tally(run).rate() - self.target).abs();
            match confirm(other, 2, &mut search)? {
                Some(second) if self.meets(&second) || miss(&second) < miss(first) => {
                    (best, before, confirmation) = (other, so_far, Some(second));
                }
                _ => {}
            }
        }
        let verdict = match (best, &confirmation) {
            (Some(_), Some(run)) if self.meets(run) => Verdict::Met,
            (Some(best), Some(run)) => self.explain_miss(&search, best, self.tally(run).rate() > self.target),
            _ => Verdict::Interrupted,
        };
        let crosses_again = self.vary.numbers().is_some() && search.crossings().len() > 1;
        let (solver, races) = (self.clone(), Vec::new());
        Ok(Solution { solver, trick, races, best, confirmation, verdict, tried: before, crosses_again, spent })
    }

    /// The side's win rate in a run.
    pub fn rate(&self, run: &RunResults) -> Option<Estimate> {
        run.main.sums(Measure::Side(self.side)).rate()
    }

    fn meets(&self, run: &RunResults) -> bool {
        self.rate(run).is_some_and(|rate| {
            (rate.low - TOLERANCE..=rate.high + TOLERANCE).contains(&self.target)
                && (rate.value - self.target).abs() <= FARTHEST
        })
    }

    /// Where the target lies, given the side of it that the best value was confirmed on.
    fn explain_miss(&self, search: &Bisection, best: usize, is_above: bool) -> Verdict {
        let could_meet = search.tried.values().any(|tally| !tally.estimate().excludes(self.target));
        let unplaced = if could_meet { Verdict::Unsure } else { Verdict::Missed };
        if self.vary.numbers().is_none() {
            return unplaced;
        }
        let across = search.tried.keys().copied().filter(|&at| at != best && search.side(at) == Some(!is_above));
        match across.min_by_key(|at| at.abs_diff(best)) {
            Some(other) if other.abs_diff(best) == 1 => Verdict::Between(best.min(other), best.max(other)),
            Some(other) => match search.crossings().into_iter().min_by_key(|(first, _)| first.abs_diff(best)) {
                Some((first, last)) if last - first == 1 => Verdict::Between(first, last),
                _ => Verdict::Unsettled(best.min(other), best.max(other)),
            },
            None => search.nearest_end().map_or(unplaced, Verdict::Beyond),
        }
    }

    fn tally(&self, run: &RunResults) -> Tally {
        Tally::of(run, self.side)
    }

    /// Fails if every game does, since the value then has no rate.
    pub(super) fn play(
        &self,
        at: usize,
        trick: Option<&Trick>,
        games: u64,
        seed: u64,
        spent: &mut Spent,
        control: RunControl,
    ) -> Result<RunResults> {
        let batch = Simulation::new(self.recipe(at, trick), seed, games, self.jobs);
        let run =
            pollster::block_on(batch.run(&batch.load()?, control)).map_err(|error| error.at(self.vary.label(at)))?;
        let totals = &run.main.totals;
        spent.runs += 1;
        spent.games += totals.games;
        spent.errors += totals.errors;
        spent.unfinished += run.main.sums(Measure::Unfinished).value as u64;
        if let Some(failure) = totals.failures.first() {
            if totals.errors == totals.games {
                return Err(failure.error.clone().at(self.vary.label(at)));
            }
            spent.failed.get_or_insert_with(|| (batch.recipe, totals.failures.clone()));
        }
        Ok(run)
    }
}
