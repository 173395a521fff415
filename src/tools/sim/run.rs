//! A run of many games, alone or paired with a baseline on the same seeds.

use super::pool::{self, Pieces, RunControl};
use super::recipe_runner::{self, MATCHES, Measure, RecipeRunner};
use super::stats::{Products, Sums};
use super::{Crosscheck, Recipe, totals::Totals};
use engine::deduction::Policy;
use engine::game::Plan;
use engine::script::Rules;
use indexmap::IndexSet;
use pack::state::mix;
use pack::{Content, Id, Labelled, Result, RoleSlot, Text, msg};
use std::{ops::ControlFlow, rc::Rc};

pub struct Simulation {
    pub(super) recipe: Recipe,
    /// What to compare it with.
    pub(super) baseline: Option<Recipe>,
    pub(super) seed: u64,
    pub(super) games: u64,
    pub(super) jobs: usize,
    /// A Rhai expression that picks finished games.
    pub(super) condition: Option<String>,
    /// Stop the run once this many games have matched the condition.
    pub(super) first: Option<u64>,
    /// How many of the earliest matches to note the seeds of.
    pub(super) most_noted: usize,
    /// The further levels of skill at which the bots play the same games.
    pub(super) levels: &'static [Policy],
}

/// One recipe and its results. A run has a main arm, and a baseline arm if it is a comparison.
///
/// A sweep keeps an arm for each of its values, so an arm holds no rules.
pub struct Arm {
    pub recipe: Recipe,
    pub(super) content: Rc<Content>,
    pub mode: Option<Id>,
    pub players: usize,
    pub slots: Vec<RoleSlot>,
    pub measures: IndexSet<Measure>,
    pub totals: Totals,
    /// A warning for each function that kept giving bots illegal moves, and for what they had no way to know.
    pub habits: Vec<Text>,
}

impl Arm {
    fn new(recipe: &Recipe, plan: &Plan) -> Arm {
        let (setup, mode) = (plan.setup(), plan.setup().mode().ok().flatten());
        let measures = recipe_runner::measures(&setup.rules.content);
        Arm {
            recipe: recipe.clone(),
            content: setup.rules.content.clone(),
            mode: mode.map(Labelled::id),
            players: setup.seats.len().max(mode.map_or(0, |mode| mode.cast.len())),
            slots: plan.slots().to_vec(),
            totals: Totals::new(&setup.rules.content, measures.len()),
            measures,
            habits: Vec::new(),
        }
    }

    /// What left bots that reason in the dark in these games.
    fn doubts(&self, rules: &Rules) -> Vec<Text> {
        let content = self.content();
        if !content.evidence.is_deduction || !self.recipe.bots.any_reasons() {
            return Vec::new();
        }
        let taken = content.actions.enumerate().zip(&self.totals.choices).filter(|(_, times)| **times > 0);
        let mut doubts: Vec<Text> = taken.filter_map(|((action, _), _)| rules.doubt_about(action)).collect();
        doubts.dedup();
        let dealt = || content.roles.enumerate().filter(|(_, role)| self.sums(Measure::Role(role.id())).weight > 0);
        if dealt().count() > 0 && !dealt().any(|(role, _)| content.evidence.honest.fits_role(role, content)) {
            let honest = &content.evidence.honest.text;
            doubts.push(msg!(
                "Bots trust nobody, since they take only `{honest}` for honest. Name the right side in `honest`, under [deal.odds].",
                "Los bots no se fían de nadie, porque solo tienen por honrado a `{honest}`. Indica el bando en `honest`, dentro de [deal.odds]."
            ));
        }
        doubts
    }

    pub fn sums(&self, measure: Measure) -> Sums {
        self.measures.get_index_of(&measure).map(|at| self.totals.sums[at]).unwrap_or_default()
    }

    pub fn content(&self) -> &Content {
        &self.content
    }
}

pub struct RunResults {
    pub seed: u64,
    pub condition: Option<String>,
    pub main: Arm,
    pub baseline: Option<Arm>,
    /// For each of the main arm's measures, the sums of its products with the baseline's, which give their covariance.
    pub together: Vec<Products>,
    /// How many seeds gave any different reading in the two arms.
    pub differing: u64,
    /// The seeds of the earliest games that matched.
    pub matches: Vec<u64>,
    pub was_interrupted: bool,
    /// The same games with weaker and stronger bots, if those were asked for.
    pub levels: Vec<(Policy, RunResults)>,
}

impl RunResults {
    /// Gives up its own content for that of a run with the same entries and names, to save memory.
    pub(super) fn share_content(&mut self, other: &RunResults) {
        self.main.content = other.main.content.clone();
        if let (Some(ours), Some(theirs)) = (&mut self.baseline, &other.baseline) {
            ours.content = theirs.content.clone();
        }
        self.levels.iter_mut().for_each(|(_, run)| run.share_content(other));
    }
}

/// The results of some consecutive games.
#[derive(Clone)]
struct Batch {
    /// The main arm's, then any baseline's.
    all_totals: Vec<Totals>,
    together: Vec<Products>,
    differing: u64,
    matches: Vec<u64>,
}

impl Simulation {
    /// A plain run, which compares nothing and looks for nothing.
    pub fn new(recipe: Recipe, seed: u64, games: u64, jobs: usize) -> Simulation {
        Simulation {
            recipe,
            baseline: None,
            seed,
            games,
            jobs,
            condition: None,
            first: None,
            most_noted: 0,
            levels: &[],
        }
    }

    /// Its games at every level together.
    pub(super) fn all_games(&self) -> u64 {
        self.games * (1 + self.levels.len() as u64)
    }

    /// This thread's rules, for the recipe and then any baseline.
    pub(super) fn load(&self) -> Result<Vec<Rc<Rules>>> {
        self.recipes().map(Recipe::load).collect()
    }

    /// Plays the games. `rules` are this thread's, for the recipe and then any baseline. Bad input fails before any game.
    pub fn run(&self, rules: &[Rc<Rules>], control: RunControl) -> Result<RunResults> {
        let mut run = self.run_one_level(rules, control)?;
        for &level in self.levels.iter().filter(|_| !run.was_interrupted) {
            let at_level = |recipe: &Recipe| Recipe { bots: recipe.bots.at_level(level), ..recipe.clone() };
            let plain = Simulation::new(at_level(&self.recipe), self.seed, run.main.totals.games, self.jobs);
            let again = Simulation { baseline: self.baseline.as_ref().map(at_level), ..plain };
            run.levels.push((level, again.run_one_level(rules, control)?));
        }
        // Drop the levels if one was interrupted, since it would not cover the same games as the rest.
        if run.levels.iter().any(|(_, run)| run.was_interrupted) {
            run.levels.clear();
            run.was_interrupted = true;
        }
        Ok(run)
    }

    fn run_one_level(&self, rules: &[Rc<Rules>], control: RunControl) -> Result<RunResults> {
        let mut runners = self.runners(rules)?;
        runners.iter_mut().try_for_each(RecipeRunner::check_deal)?;
        let mut arms: Vec<Arm> = self.recipes().zip(runners).map(|(recipe, it)| Arm::new(recipe, &it.plan)).collect();
        let (main, baseline) = (arms.remove(0), arms.pop());
        let in_baseline = |(at, measure)| Some((at, baseline.as_ref()?.measures.get_index_of::<Measure>(measure)?));
        let pairs: Vec<(usize, usize)> = main.measures.iter().enumerate().filter_map(in_baseline).collect();
        let empty = Batch {
            all_totals: [&main].into_iter().chain(&baseline).map(|arm| arm.totals.clone()).collect(),
            together: vec![Products::default(); if baseline.is_some() { main.measures.len() } else { 0 }],
            differing: 0,
            matches: Vec::new(),
        };
        let Batch { together, differing, matches, .. } = empty.clone();
        let (seed, condition, levels) = (self.seed, self.condition.clone(), Vec::new());
        let mut run = RunResults {
            seed,
            condition,
            main,
            baseline,
            together,
            differing,
            matches,
            was_interrupted: false,
            levels,
        };

        let (empty, pairs, crosscheck) = (&empty, &pairs, control.crosscheck);
        let make_worker = || {
            let mut runners = self.runners(&self.load()?)?;
            Ok(move |games: &mut Pieces| self.play(&mut runners, pairs, games, crosscheck, empty.clone()))
        };
        let has_enough =
            |run: &RunResults| self.first.is_some_and(|first| run.main.totals.sums[MATCHES].value >= first.into());
        pool::in_order((self.recipe.platform, self.jobs), self.games, control.stop, make_worker, |batch| {
            (control.progress)(batch.all_totals[0].games);
            for (arm, later) in [&mut run.main].into_iter().chain(&mut run.baseline).zip(batch.all_totals) {
                arm.totals.merge(later);
            }
            run.together.iter_mut().zip(&batch.together).for_each(|(products, more)| products.merge(more));
            run.differing += batch.differing;
            run.matches.extend(batch.matches.into_iter().take(self.most_noted - run.matches.len()));
            if has_enough(&run) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        run.was_interrupted = run.main.totals.games < self.games && !has_enough(&run);
        for (arm, rules) in [&mut run.main].into_iter().chain(&mut run.baseline).zip(rules) {
            let habits = arm.totals.misses.iter().filter(|miss| miss.is_habit(arm.totals.games));
            arm.habits = habits.map(|miss| miss.describe(rules)).collect();
            arm.habits.extend(arm.totals.misses.describe_unguided(&rules.content));
            arm.habits.extend(arm.doubts(rules));
        }
        Ok(run)
    }

    fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        [&self.recipe].into_iter().chain(&self.baseline)
    }

    fn runners(&self, rules: &[Rc<Rules>]) -> Result<Vec<RecipeRunner>> {
        let runners = self.recipes().zip(rules).map(|(recipe, rules)| RecipeRunner::new(recipe, rules));
        let mut runners = runners.collect::<Result<Vec<_>>>()?;
        runners.iter_mut().for_each(RecipeRunner::fill_reports);
        if let Some(condition) = &self.condition {
            runners[0].look_for(condition)?;
            // The condition may name something that the baseline lacks. It is then counted for the main arm alone.
            if let [_, baseline] = &mut runners[..] {
                let _ = baseline.look_for(condition);
            }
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
            if let [main, baseline] = &*runners {
                let mut differs = false;
                for &(at, in_baseline) in pairs {
                    let (ours, theirs) = (main.sheet.readings[at], baseline.sheet.readings[in_baseline]);
                    batch.together[at].add(ours, theirs);
                    differs |= ours != theirs && at != MATCHES;
                }
                batch.differing += u64::from(differs);
            }
            if runners[0].sheet.readings[MATCHES].value == 1 {
                if batch.matches.len() < self.most_noted {
                    batch.matches.push(runners[0].sheet.seed);
                }
                // This match may be the one that ends the run, so end the batch here.
                if self.first.is_some() {
                    break;
                }
            }
        }
        Ok(batch)
    }
}
