//! What a role adds to its side's wins, and how much of that is only its name.
//!
//! The same deals are played three times, with one seat changed. It has the role, then a plain role under a name of its
//! own, and then the plain role. A name is worth something because it can be claimed, and few others can claim it.

mod plain;
mod report;

pub use plain::Subject;
pub use report::{first_failed, included_json, included_section, shortfalls};

use super::learning::Lesson;
use super::pool::{Pieces, RunControl};
use super::recipe_runner::{Ending, Measure, RecipeRunner, measures};
use super::stats::{Products, Sums};
use super::{Estimate, Failure, Recipe};
use engine::script::Rules;
use pack::state::mix;
use pack::{Id, Result, Text, msg};
use serde::{Deserialize, Serialize};
use std::{ops::ControlFlow, rc::Rc};

/// The arms that are compared for the total, the name and the power. They are the role, its name, and the plain role.
const PAIRS: [[usize; 2]; 3] = [[0, 2], [1, 2], [0, 1]];

/// The games of `worth`, and all that it has found.
pub struct Appraisal {
    pub(super) recipe: Recipe,
    pub(super) rules: Rc<Rules>,
    pub(super) seed: u64,
    pub(super) games: u64,
    pub(super) roles: Vec<Worth>,
    /// The roles that could not be weighed, each with why.
    pub(super) left_out: Vec<(Id, Text)>,
    pub(super) was_interrupted: bool,
}

pub struct Worth {
    pub subject: Subject,
    tally: Tally,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    games: u64,
    /// The side's wins in each arm, and their products for each of the [`PAIRS`].
    wins: [Sums; 3],
    together: [Products; 3],
    /// The seeds that failed in any arm, and so count in none.
    errors: u64,
    /// The first of those, with its arm.
    failure: Option<(usize, Failure)>,
    /// The seeds that did not end in some arm.
    unfinished: u64,
}

impl Tally {
    fn merge(&mut self, later: Tally) {
        (self.games, self.errors) = (self.games + later.games, self.errors + later.errors);
        self.unfinished += later.unfinished;
        self.wins.iter_mut().zip(&later.wins).for_each(|(wins, more)| wins.merge(more));
        self.together.iter_mut().zip(&later.together).for_each(|(products, more)| products.merge(more));
        self.failure = self.failure.take().or(later.failure);
    }
}

impl Worth {
    /// The total, the name and the power.
    pub fn parts(&self) -> [Option<Estimate>; 3] {
        let Tally { wins, together, .. } = &self.tally;
        [0, 1, 2].map(|at| wins[PAIRS[at][0]].rate_minus(&wins[PAIRS[at][1]], &together[at]))
    }

    /// What bots learnt of the role's own powers.
    fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        let plain = self.subject.role.split('+').next();
        self.subject.recipe.lessons.iter().filter(move |it| plain == Some(&it.power.role))
    }
}

impl Subject {
    /// How many games it takes for each seed.
    pub(super) fn arms(&self) -> u64 {
        self.recipes().len() as u64
    }

    pub(super) async fn weigh(self, seed: u64, (games, jobs): (u64, usize), control: RunControl<'_>) -> Result<Worth> {
        let (recipes, crosscheck, mut total) = (self.recipes(), control.crosscheck, Tally::default());
        let make_worker = || {
            let mut arms = Vec::new();
            for recipe in &recipes {
                let rules = recipe.load()?;
                let side = measures(&rules.content).get_index_of(&Measure::Side(self.side)).unwrap_or_default();
                arms.push((RecipeRunner::new(recipe, &rules)?, side));
            }
            Ok(move |pieces: &mut Pieces| {
                let mut tally = Tally::default();
                for index in pieces {
                    let (mut readings, mut is_unfinished) = (Vec::new(), false);
                    for (arm, (runner, side)) in arms.iter_mut().enumerate() {
                        match runner.play(mix(seed, index), index, crosscheck)? {
                            Ending::Failed(error) => {
                                tally.failure.get_or_insert((arm, Failure { seed: runner.sheet.seed, error }));
                                continue;
                            }
                            Ending::Unfinished => is_unfinished = true,
                            Ending::Finished => {}
                        }
                        readings.push(runner.sheet.readings[*side]);
                    }
                    tally.unfinished += u64::from(is_unfinished);
                    tally.games += 1;
                    if readings.len() < arms.len() {
                        tally.errors += 1;
                        continue;
                    }
                    // An arm that is not played would have been the same as the one before it.
                    readings.resize(3, readings[readings.len() - 1]);
                    tally.wins.iter_mut().zip(&readings).for_each(|(wins, it)| wins.add(*it));
                    tally.together.iter_mut().zip(PAIRS).for_each(|(sums, [a, b])| sums.add(readings[a], readings[b]));
                }
                Ok(tally)
            })
        };
        let collect = |tally: Tally| {
            (control.progress)(tally.games * recipes.len() as u64);
            total.merge(tally);
            ControlFlow::Continue(())
        };
        control.spread((self.recipe.platform, jobs), games, make_worker, collect).await?;
        Ok(Worth { subject: self, tally: total })
    }
}

impl Appraisal {
    /// Weighs each subject in turn, until all are done or it is stopped.
    pub(super) async fn run(mut self, subjects: &[Subject], jobs: usize, control: RunControl<'_>) -> Result<Appraisal> {
        for mut subject in subjects.iter().take_while(|_| !control.is_stopped()).cloned() {
            let rules = subject.recipe.load()?;
            subject.recipe.learn(&rules, &[subject.role], (self.games, jobs), control).await?;
            self.roles.push(subject.weigh(self.seed, (self.games, jobs), control).await?);
        }
        self.was_interrupted = control.is_stopped();
        self.roles.retain(|it| it.tally.games > 0);
        let unreached = subjects.iter().filter(|it| self.roles.iter().all(|done| done.subject.role != it.role));
        self.left_out
            .extend(unreached.map(|it| (it.role, msg!("the run was interrupted.", "se interrumpió la prueba."))));
        let total = |it: &Worth| it.parts()[0].map_or(-1.0, |it| it.value);
        self.roles.sort_by(|a, b| total(b).total_cmp(&total(a)));
        Ok(self)
    }
}
