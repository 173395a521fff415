//! Decides which value to play next, and which is nearest a target, from the wins so far.
//!
//! Values are known by their positions. A scan of the whole range comes first, so that nothing is assumed about the
//! curve's shape. Where it crosses the target, a probabilistic bisection closes in. Where it does not, the games go to
//! whichever value could still be the nearest.

use crate::sim::{Estimate, Measure, RunResults};
use pack::Id;
use std::collections::BTreeMap;

/// How many values of a long range the scan plays.
const SCANNED: usize = 9;
/// A range of up to this many values is scanned whole.
const FEW: usize = 16;
/// A rate this many standard errors from the target is taken to be on that side of it.
pub const CLEAR: f64 = 2.6;
/// The longest batch of games, in batches of the scan.
const LONGEST: u64 = 6;

/// The games played at one value.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub wins: u64,
    pub games: u64,
}

impl Tally {
    pub fn of(run: &RunResults, side: Id) -> Tally {
        let sums = run.main.sums(Measure::Side(side));
        Tally { wins: sums.value as u64, games: sums.weight as u64 }
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::wilson(self.rate(), self.games as f64)
    }

    pub fn rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    pub fn add(&mut self, more: Tally) {
        (self.wins, self.games) = (self.wins + more.wins, self.games + more.games);
    }

    /// The rate's standard error. One imagined win and one loss keep it above 0.
    pub fn error(&self) -> f64 {
        let rate = (self.wins + 1) as f64 / (self.games + 2) as f64;
        (rate * (1.0 - rate) / self.games as f64).sqrt()
    }
}

/// A stretch of positions in which the rate may cross the target.
#[derive(Clone, Copy)]
struct Bracket {
    first: usize,
    last: usize,
    rises: bool,
}

pub struct Bisection {
    target: f64,
    count: usize,
    /// The positions that are played first.
    pub scan: Vec<usize>,
    /// The games that each of those gets.
    pub batch: u64,
    /// Each has at least one game.
    pub tried: BTreeMap<usize, Tally>,
}

impl Bisection {
    /// For `count` values and a budget of games. Unless the values are points on a curve, each of them is scanned.
    pub fn new(count: usize, is_curve: bool, target: f64, budget: u64) -> Bisection {
        let scan: Vec<usize> = match is_curve && count > FEW {
            true => (0..SCANNED).map(|at| at * (count - 1) / (SCANNED - 1)).collect(),
            false => (0..count).collect(),
        };
        let batch = (budget / (3 * scan.len() as u64).max(40)).max(1);
        Bisection { target, count, scan, batch, tried: BTreeMap::new() }
    }

    pub fn add(&mut self, at: usize, more: Tally) {
        if more.games > 0 {
            self.tried.entry(at).or_default().add(more);
        }
    }

    /// After the scan, the position to play next and for how many games. Nothing, if more games would tell no more.
    pub fn next(&self) -> Option<(usize, u64)> {
        if let Some(bracket) = self.open_bracket() {
            // The more values here that cannot be told from the target, the nearer it is, and the more games it takes.
            let near = self.tried.range(bracket.first..=bracket.last).filter(|(at, _)| self.side(**at).is_none());
            let games = self.batch * (2 + near.count() as u64).min(LONGEST);
            let crossing = self.crossing(bracket);
            let (below, rounded) = (crossing.floor() as usize, crossing.round() as usize);
            let untried = [rounded, below, below + 1].into_iter().find(|at| !self.tried.contains_key(at));
            return Some((untried.or_else(|| self.least([below, below + 1], -2.0))?, games));
        }
        let (nearest, hopeful) = (self.least(self.positions(), 1.0)?, self.least(self.positions(), -2.0)?);
        // A peak or a dip may reach the target between the values tried.
        if self.side(hopeful).is_some()
            && self.nearest_end().is_none()
            && let Some(at) = self.gap_beside(hopeful)
        {
            return Some((at, self.batch * 2));
        }
        let rival = self.least(self.positions().filter(|&at| at != nearest), -2.0)?;
        if self.distance(nearest, 2.0) < self.distance(rival, -2.0) {
            // No other tried value can be nearer, but an untried one beside it may.
            return self.gap_beside(nearest).filter(|_| self.nearest_end().is_none()).map(|at| (at, self.batch * 2));
        }
        let at = if self.tried[&rival].games < self.tried[&nearest].games { rival } else { nearest };
        Some((at, self.tried[&at].games.min(self.batch * LONGEST)))
    }

    /// The position that is most likely the nearest to the target.
    pub fn best(&self) -> Option<usize> {
        let Some(bracket) = self.open_bracket() else {
            return self.nearest_end().or_else(|| self.least(self.positions(), 1.0));
        };
        let crossing = self.crossing(bracket);
        let either = [crossing.floor() as usize, crossing.floor() as usize + 1];
        match either.iter().all(|at| self.tried.contains_key(at)) {
            true => self.least(either, 1.0),
            false => Some(crossing.round() as usize),
        }
    }

    /// The position that is most likely to meet the target, now that one is known to miss it. Nothing, if none could.
    pub fn instead_of(&self, refuted: usize) -> Option<usize> {
        let could_meet = |&at: &usize| {
            at != refuted && self.tried.get(&at).is_none_or(|tally| !tally.estimate().excludes(self.target))
        };
        // The refuted value was close, so its neighbours are likelier than their few games say.
        let beside = self.positions().filter(|at| at.abs_diff(refuted) == 1).filter(could_meet);
        let elsewhere = || self.least(self.positions().filter(could_meet), 1.0);
        self.least(beside, 1.0).or_else(|| self.best().filter(could_meet)).or_else(elsewhere)
    }

    /// The pairs of positions that are clearly on opposite sides of the target, with no clear one between them.
    pub fn crossings(&self) -> Vec<(usize, usize)> {
        let clear = self.clear();
        clear.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| (pair[0].0, pair[1].0)).collect()
    }

    /// The end that the rate heads for, if it stays on one side of the target and comes no nearer anywhere else.
    pub fn nearest_end(&self) -> Option<usize> {
        let ends = [0, self.count - 1];
        if !self.crossings().is_empty() || !ends.iter().all(|end| self.tried.contains_key(end)) {
            return None;
        }
        let is_nearer = |a: usize, b: usize| {
            let doubt = self.tried[&a].error().hypot(self.tried[&b].error());
            self.distance(b, 0.0) - self.distance(a, 0.0) > CLEAR * doubt
        };
        let end = self.least(ends, 0.0).filter(|&end| ends.iter().any(|&other| is_nearer(end, other)))?;
        self.positions().all(|at| self.side(at).is_some() && !is_nearer(at, end)).then_some(end)
    }

    /// Whether the rate at a position is above the target, if that is clear.
    pub fn side(&self, at: usize) -> Option<bool> {
        let score = self.score(self.tried.get(&at)?);
        (score.abs() > CLEAR).then_some(score > 0.0)
    }

    fn positions(&self) -> impl Iterator<Item = usize> {
        self.tried.keys().copied()
    }

    fn clear(&self) -> Vec<(usize, bool)> {
        self.positions().filter_map(|at| Some((at, self.side(at)?))).collect()
    }

    /// How far a rate is above the target, in standard errors.
    fn score(&self, tally: &Tally) -> f64 {
        (tally.rate() - self.target) / tally.error()
    }

    /// How far a tried position's rate is from the target, plus some standard errors.
    fn distance(&self, at: usize, errors: f64) -> f64 {
        let tally = &self.tried[&at];
        (tally.rate() - self.target).abs() + errors * tally.error()
    }

    fn least(&self, among: impl IntoIterator<Item = usize>, errors: f64) -> Option<usize> {
        among.into_iter().min_by(|&a, &b| self.distance(a, errors).total_cmp(&self.distance(b, errors)))
    }

    /// The middle of the longer stretch of untried positions next to one.
    fn gap_beside(&self, at: usize) -> Option<usize> {
        let neighbours = [self.tried.range(..at).next_back(), self.tried.range(at + 1..).next()];
        let farther = neighbours.into_iter().flatten().map(|(other, _)| *other).max_by_key(|it| it.abs_diff(at))?;
        (farther.abs_diff(at) > 1).then_some(farther.midpoint(at))
    }

    /// The first stretch that is still worth bisecting: one that surely crosses the target, or else one that seems to,
    /// on its way to an end of the range or to a peak.
    fn open_bracket(&self) -> Option<Bracket> {
        if self.scan.len() == self.count {
            return None;
        }
        let (clear, end) = (self.clear(), self.count - 1);
        let rises_from = |first: usize| self.side(first) == Some(false);
        let sure = self.crossings().into_iter().map(|(first, last)| Bracket { first, last, rises: rises_from(first) });
        let from_start = clear.first().map(|&(last, is_above)| Bracket { first: 0, last, rises: is_above });
        let to_end = clear.last().map(|&(first, is_above)| Bracket { first, last: end, rises: !is_above });
        let has_crossed = |bracket: &Bracket| {
            // At the end of the range, the rate must be on the other side from where it is clear.
            let must_be_above = bracket.rises == self.side(bracket.first).is_some();
            let inside = self.tried.range(bracket.first..=bracket.last);
            inside
                .map(|(_, tally)| self.score(tally))
                .any(|score| if must_be_above { score > 0.0 } else { score < 0.0 })
        };
        let over_peak = clear.windows(2).filter(|pair| pair[0].1 == pair[1].1).filter_map(|pair| {
            let (first, rises) = (pair[0].0, !pair[0].1);
            let past = |tally: &Tally| if rises { self.score(tally) } else { -self.score(tally) };
            let (&last, peak) = self.tried.range(first..pair[1].0).max_by(|a, b| past(a.1).total_cmp(&past(b.1)))?;
            (past(peak) > 0.0).then_some(Bracket { first, last, rises })
        });
        let likely = from_start.into_iter().chain(to_end).filter(has_crossed).chain(over_peak);
        sure.chain(likely).find(|it| it.last - it.first > 1)
    }

    /// The median of where the rate may cross the target, as a position with a fraction. It is below `bracket.last`.
    fn crossing(&self, Bracket { first, last, rises }: Bracket) -> f64 {
        // Each tried position multiplies the odds that the crossing comes after it. 1.7 scores are about their log.
        let mut log_odds = 0.0;
        let step = |at: usize| {
            let score = self.tried.get(&at).filter(|_| at > first).map_or(0.0, |tally| self.score(tally));
            log_odds += 1.7 * if rises { -score } else { score };
            log_odds
        };
        let logs: Vec<f64> = (first..last).map(step).collect();
        let highest = logs.iter().copied().fold(f64::MIN, f64::max);
        let weights: Vec<f64> = logs.iter().map(|log| libm::exp(log - highest)).collect();
        let mut left = weights.iter().sum::<f64>() / 2.0;
        for (at, weight) in (first..).zip(weights) {
            if left < weight {
                return at as f64 + (left / weight).min(0.999);
            }
            left -= weight;
        }
        (last - 1) as f64
    }
}
