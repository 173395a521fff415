//! The totals of many games. Their size grows only with the rows of the pack's reports.

pub mod figures;
pub mod outcomes;
pub mod uptake;

use super::recipe_runner::{Ending, ROUNDS, Sheet};
use super::stats::Sums;
use engine::deduction::Misses;
use figures::FigureTotals;
use pack::{Content, Error};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use uptake::Uptake;

/// How many failed games are listed with their seeds.
const FAILURES_LISTED: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub seed: u64,
    pub error: Error,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    pub games: u64,
    pub errors: u64,
    pub redeals: u64,
    /// The games that were over from the start, or ended in round 1 with nobody dead.
    pub walkovers: u64,
    /// The seed of the earliest of those.
    pub first_walkover: Option<u64>,
    /// The earliest failures, up to [`FAILURES_LISTED`].
    pub failures: Vec<Failure>,
    /// The seed of the earliest game that was given up.
    pub first_unfinished: Option<u64>,
    /// One for each measure.
    pub sums: Vec<Sums>,
    /// How many games ended in each round.
    pub lengths: BTreeMap<i64, u64>,
    /// How often each of the pack's actions was chosen.
    pub choices: Vec<u64>,
    /// For each role, whether any seat ended a game with it.
    pub held: Vec<bool>,
    pub misses: Misses,
    /// One for each of the pack's reports.
    pub figures: Vec<FigureTotals>,
    pub uptake: Uptake,
}

impl Totals {
    pub fn new(content: &Content, measures: usize) -> Totals {
        Totals {
            sums: vec![Sums::default(); measures],
            choices: vec![0; content.actions.len()],
            held: vec![false; content.roles.len()],
            figures: FigureTotals::for_each_report(content),
            ..Totals::default()
        }
    }

    pub fn add(&mut self, sheet: &Sheet, ending: Ending) {
        self.games += 1;
        self.redeals += sheet.redeals;
        self.misses.merge(&sheet.misses);
        match ending {
            Ending::Finished => *self.lengths.entry(sheet.readings[ROUNDS].value).or_default() += 1,
            Ending::Unfinished => self.first_unfinished = self.first_unfinished.or(Some(sheet.seed)),
            Ending::Failed(error) => {
                self.errors += 1;
                self.list_failures([Failure { seed: sheet.seed, error }]);
                return;
            }
        }
        if sheet.is_walkover {
            self.walkovers += 1;
            self.first_walkover.get_or_insert(sheet.seed);
        }
        for (sums, reading) in self.sums.iter_mut().zip(&sheet.readings).filter(|(_, reading)| reading.weight != 0) {
            sums.add(*reading);
        }
        self.choices.iter_mut().zip(&sheet.choices).for_each(|(sum, times)| *sum += u64::from(*times));
        sheet.last_roles.iter().for_each(|&role| self.held[usize::from(role)] = true);
        sheet.measurements.iter().for_each(|it| self.figures[it.report].add(it));
        self.uptake.merge(&sheet.uptake);
    }

    /// Adds games that came after these.
    pub fn merge(&mut self, later: Totals) {
        self.games += later.games;
        self.errors += later.errors;
        self.redeals += later.redeals;
        self.misses.merge(&later.misses);
        self.walkovers += later.walkovers;
        self.first_walkover = self.first_walkover.or(later.first_walkover);
        self.list_failures(later.failures);
        self.first_unfinished = self.first_unfinished.or(later.first_unfinished);
        self.sums.iter_mut().zip(&later.sums).for_each(|(sums, more)| sums.merge(more));
        later.lengths.into_iter().for_each(|(round, games)| *self.lengths.entry(round).or_default() += games);
        self.choices.iter_mut().zip(later.choices).for_each(|(sum, more)| *sum += more);
        self.held.iter_mut().zip(later.held).for_each(|(held, too)| *held |= too);
        self.figures.iter_mut().zip(later.figures).for_each(|(totals, more)| totals.merge(more));
        self.uptake.merge(&later.uptake);
    }

    fn list_failures(&mut self, more: impl IntoIterator<Item = Failure>) {
        self.failures.extend(more.into_iter().take(FAILURES_LISTED - self.failures.len()));
    }
}
