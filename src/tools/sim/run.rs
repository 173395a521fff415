//! A run of many games, alone or paired with a base on the same seeds.

use super::pool::{self, Pieces, RunControl};
use super::recipe_runner::{self, MATCHES, Measure, RecipeRunner};
use super::stats::{Products, Sums};
use super::{Crosscheck, Recipe, totals::Totals};
use engine::deduction::Policy;
use engine::game::Plan;
use engine::script::Rules;
use indexmap::IndexSet;
use pack::state::mix;
use pack::{Content, Result};
use std::{ops::ControlFlow, rc::Rc};

pub struct Simulation {
    pub recipe: Recipe,
    /// What to compare it with.
    pub base: Option<Recipe>,
    pub seed: u64,
    pub games: u64,
    pub jobs: usize,
    /// A Rhai expression that picks finished games.
    pub condition: Option<String>,
    /// Stop the run once this many games have matched the condition.
    pub first: Option<u64>,
    /// How many of the earliest matches to note the seeds of.
    pub most_noted: usize,
}

/// One recipe and its results. A run has a main arm, and a base arm if it is a comparison.
pub struct Arm {
    pub recipe: Recipe,
    pub plan: Plan,
    pub measures: IndexSet<Measure>,
    pub totals: Totals,
}

impl Arm {
    pub fn sums(&self, measure: Measure) -> Sums {
        self.measures.get_index_of(&measure).map(|at| self.totals.sums[at]).unwrap_or_default()
    }

    pub fn content(&self) -> &Content {
        &self.plan.setup().rules.content
    }
}

pub struct RunResults {
    pub seed: u64,
    pub condition: Option<String>,
    pub main: Arm,
    pub base: Option<Arm>,
    /// For each of the main arm's measures, the sums of its products with the base's, which give their covariance.
    pub together: Vec<Products>,
    /// How many seeds gave any different reading in the two arms.
    pub differing: u64,
    /// The seeds of the earliest games that matched.
    pub matches: Vec<u64>,
    pub was_interrupted: bool,
    /// The same games with weaker and stronger bots, if those were asked for.
    pub levels: Vec<(Policy, RunResults)>,
}

/// The results of some consecutive games.
#[derive(Clone)]
struct Batch {
    /// The main arm's, then any base's.
    all_totals: Vec<Totals>,
    together: Vec<Products>,
    differing: u64,
    matches: Vec<u64>,
}

impl Simulation {
    /// As [`Simulation::run`], and then the same games with the bots at each of these levels.
    pub fn run_at_levels(&self, levels: &[Policy], rules: &[Rc<Rules>], control: RunControl) -> Result<RunResults> {
        let mut outcome = self.run(rules, control)?;
        for &level in levels.iter().filter(|_| !outcome.was_interrupted) {
            let at_level = |recipe: &Recipe| Recipe { bots: recipe.bots.at_level(level), ..recipe.clone() };
            let (recipe, base) = (at_level(&self.recipe), self.base.as_ref().map(at_level));
            let games = outcome.main.totals.games;
            let again = Simulation { recipe, base, games, condition: None, first: None, most_noted: 0, ..*self };
            outcome.levels.push((level, again.run(rules, control)?));
        }
        // Drop the levels if one was interrupted, since it would not cover the same games as the rest.
        if outcome.levels.iter().any(|(_, run)| run.was_interrupted) {
            outcome.levels.clear();
            outcome.was_interrupted = true;
        }
        Ok(outcome)
    }

    /// Plays the games. `rules` are this thread's, for the recipe and then any base. Bad input fails before any game.
    pub fn run(&self, rules: &[Rc<Rules>], control: RunControl) -> Result<RunResults> {
        let mut runners = self.runners(rules)?;
        runners.iter_mut().try_for_each(RecipeRunner::check_deal)?;
        let measures: Vec<_> = rules.iter().map(|rules| recipe_runner::measures(&rules.content)).collect();
        let pairs: Vec<(usize, usize)> = (measures[0].iter().enumerate())
            .filter_map(|(at, measure)| Some((at, measures.get(1)?.get_index_of(measure)?)))
            .collect();
        let empty = Batch {
            all_totals: rules
                .iter()
                .zip(&measures)
                .map(|(rules, all)| Totals::new(&rules.content, all.len()))
                .collect(),
            together: vec![Products::default(); if self.base.is_some() { measures[0].len() } else { 0 }],
            differing: 0,
            matches: Vec::new(),
        };

        let (mut total, empty, pairs, crosscheck) = (empty.clone(), &empty, &pairs, control.crosscheck);
        let make_worker = || {
            let mut runners = self.runners(&self.recipes().map(Recipe::load).collect::<Result<Vec<_>>>()?)?;
            Ok(move |games: &mut Pieces| self.play(&mut runners, pairs, games, crosscheck, empty.clone()))
        };
        let has_enough = |total: &Batch| {
            self.first.is_some_and(|first| total.all_totals[0].sums[MATCHES].value >= i128::from(first))
        };
        pool::in_order((self.recipe.platform, self.jobs), self.games, control.stop, make_worker, |batch| {
            (control.progress)(batch.all_totals[0].games);
            total.all_totals.iter_mut().zip(batch.all_totals).for_each(|(totals, later)| totals.merge(later));
            total.together.iter_mut().zip(&batch.together).for_each(|(products, more)| products.merge(more));
            total.differing += batch.differing;
            total.matches.extend(batch.matches.into_iter().take(self.most_noted - total.matches.len()));
            if has_enough(&total) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;

        let was_interrupted = total.all_totals[0].games < self.games && !has_enough(&total);
        let Batch { all_totals, together, differing, matches } = total;
        let parts = self.recipes().zip(runners).zip(measures).zip(all_totals);
        let mut arms: Vec<_> = parts
            .map(|(((recipe, runner), measures), totals)| Arm {
                recipe: recipe.clone(),
                plan: runner.plan,
                measures,
                totals,
            })
            .collect();
        let (main, base, condition) = (arms.remove(0), arms.pop(), self.condition.clone());
        Ok(RunResults {
            seed: self.seed,
            condition,
            main,
            base,
            together,
            differing,
            matches,
            was_interrupted,
            levels: Vec::new(),
        })
    }

    fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        [&self.recipe].into_iter().chain(&self.base)
    }

    fn runners(&self, rules: &[Rc<Rules>]) -> Result<Vec<RecipeRunner>> {
        let runners = self.recipes().zip(rules).map(|(recipe, rules)| RecipeRunner::new(recipe, rules));
        let mut runners = runners.collect::<Result<Vec<_>>>()?;
        runners.iter_mut().for_each(RecipeRunner::fill_reports);
        if let Some(condition) = &self.condition {
            runners[0].look_for(condition)?;
            // The condition may name something that the base lacks. It is then counted for the main arm alone.
            let _ = runners.get_mut(1).map(|base| base.look_for(condition));
        }
        Ok(runners)
    }

    fn play(
        &self,
        runners: &mut [RecipeRunner],
        pairs: &[(usize, usize)],
        games: &mut Pieces,
        crosscheck: &Crosscheck,
        mut batch: Batch,
    ) -> Result<Batch> {
        for index in games {
            let seed = mix(self.seed, index);
            for (runner, totals) in runners.iter_mut().zip(&mut batch.all_totals) {
                let ending = runner.play(seed, index, crosscheck)?;
                totals.add(&runner.sheet, ending);
            }
            if let [main, base] = &*runners {
                let mut differs = false;
                for &(at, in_base) in pairs {
                    let (ours, theirs) = (main.sheet.readings[at], base.sheet.readings[in_base]);
                    batch.together[at].add(ours, theirs);
                    differs |= ours != theirs && at != MATCHES;
                }
                batch.differing += u64::from(differs);
            }
            if runners[0].sheet.readings[MATCHES].value == 1 {
                batch.matches.extend((batch.matches.len() < self.most_noted).then_some(runners[0].sheet.seed));
                // This match may be the one that ends the run, so end the batch here.
                if self.first.is_some() {
                    break;
                }
            }
        }
        Ok(batch)
    }
}
