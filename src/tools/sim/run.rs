//! A run of many games, alone or paired with a baseline on the same seeds.

use super::pool::{Pieces, RunControl};
use super::recipe_runner::{self, MATCHES, Measure, RecipeRunner};
use super::stats::{Products, Sums};
use super::worth::{Subject, Worth};
use super::{Crosscheck, Recipe, changes, totals::Totals};
use engine::deduction::Policy;
use engine::game::Plan;
use engine::script::Rules;
use indexmap::IndexSet;
use pack::state::mix;
use pack::{Content, Id, Labelled, Result, RoleSlot, Text, msg};
use serde::{Deserialize, Serialize};
use std::{ops::ControlFlow, rc::Rc, sync::atomic::Ordering::Relaxed};

/// A run that compares nothing reads outcomes from this many games. They slow a game, and need less precision there.
const WITNESSED: u64 = 250;
/// In the studio, a run stops if this many games have failed and no other has been played. Each may be a runaway.
const HOPELESS: u64 = 12;

#[derive(Clone)]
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
    /// Whether bots first learn any new powers, and the run then says what came of each action.
    pub(super) explains: bool,
}

/// One recipe and its results. A run has a main arm, and a baseline arm if it is a comparison.
///
/// A sweep keeps an arm for each of its values, so an arm holds no rules.
pub struct Arm {
    pub recipe: Recipe,
    pub(super) content: Rc<Content>,
    pub mode: Option<Id>,
    pub players: usize,
    pub(super) spare: usize,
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
            spare: setup.spare(),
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
    /// Whether its games are to be saved.
    pub is_kept: bool,
    /// The same games with weaker and stronger bots, if those were asked for.
    pub levels: Vec<(Policy, RunResults)>,
    /// For each of the main arm's measures, the seed of its earliest game with more than the baseline's, and of the
    /// baseline's earliest with more than its own.
    pub examples: Vec<[Option<u64>; 2]>,
    /// In a comparison, what each included role is worth, or why that cannot be said.
    pub included: (Vec<Worth>, Vec<Text>),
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
#[derive(Clone, Serialize, Deserialize)]
struct Batch {
    /// The main arm's, then any baseline's.
    all_totals: Vec<Totals>,
    together: Vec<Products>,
    differing: u64,
    matches: Vec<u64>,
    examples: Vec<[Option<u64>; 2]>,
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
            explains: false,
        }
    }

    /// Its games at every level together.
    pub(super) fn all_games(&self) -> u64 {
        self.games * (1 + self.levels.len() as u64)
    }

    /// The most games that it plays besides those.
    pub(super) fn games_to_explain(&self, rules: &Rc<Rules>) -> Result<u64> {
        let weighing: u64 = self.subjects(rules)?.iter().flatten().map(|it| it.arms() * self.games).sum();
        Ok(weighing + self.recipe.games_to_learn(rules, self.weighed(), self.games)?)
    }

    /// The roles whose worth it finds.
    fn weighed(&self) -> &[Id] {
        if self.baseline.is_some() && self.explains && self.first.is_none() { &self.recipe.include } else { &[] }
    }

    fn subjects(&self, rules: &Rc<Rules>) -> Result<Vec<Result<Subject>>> {
        let plan = self.recipe.setup(rules)?.plan()?;
        Ok(self.weighed().iter().map(|&role| Subject::included(&self.recipe, &plan, role)).collect())
    }

    /// This thread's rules, for the recipe and then any baseline.
    pub(super) fn load(&self) -> Result<Vec<Rc<Rules>>> {
        self.recipes().map(Recipe::load).collect()
    }

    /// Plays the games. `rules` are this thread's, for the recipe and then any baseline. Bad input fails before any game.
    pub async fn run(&self, rules: &[Rc<Rules>], control: RunControl<'_>) -> Result<RunResults> {
        if !self.explains {
            return self.run_levels(rules, control).await;
        }
        self.runners(rules)?.iter_mut().try_for_each(RecipeRunner::check_deal)?;
        let (mut taught, effort) = (self.clone(), (self.games, self.jobs));
        taught.recipe.learn(&rules[0], self.weighed(), effort, control).await?;
        if let Some(baseline) = &mut taught.baseline {
            // A power that is the same in both is played alike, so that only the change is measured.
            baseline.lessons = changes::shared_lessons(&taught.recipe, baseline);
            baseline.learn(&rules[1], self.weighed(), effort, control).await?;
        }
        let mut run = taught.run_levels(rules, control).await?;
        for subject in taught.subjects(&rules[0])?.into_iter().take_while(|_| !control.is_stopped()) {
            match subject {
                Ok(subject) => run.included.0.push(subject.weigh(self.seed, effort, control).await?),
                Err(error) => run.included.1.push(error.text().clone()),
            }
        }
        Ok(run)
    }

    async fn run_levels(&self, rules: &[Rc<Rules>], control: RunControl<'_>) -> Result<RunResults> {
        let mut run = self.run_one_level(rules, control).await?;
        for &level in self.levels.iter().filter(|_| !run.was_interrupted) {
            let at_level = |recipe: &Recipe| Recipe { bots: recipe.bots.at_level(level), ..recipe.clone() };
            let plain = Simulation::new(at_level(&self.recipe), self.seed, run.main.totals.games, self.jobs);
            let (baseline, condition) = (self.baseline.as_ref().map(at_level), self.condition.clone());
            let again = Simulation { baseline, condition, ..plain };
            run.levels.push((level, again.run_one_level(rules, control).await?));
        }
        // Drop the levels if one was interrupted, since it would not cover the same games as the rest.
        if run.levels.iter().any(|(_, run)| run.was_interrupted) {
            run.levels.clear();
            run.was_interrupted = true;
        }
        Ok(run)
    }

    async fn run_one_level(&self, rules: &[Rc<Rules>], control: RunControl<'_>) -> Result<RunResults> {
        let mut runners = self.runners(rules)?;
        runners.iter_mut().try_for_each(RecipeRunner::check_deal)?;
        let mut arms: Vec<Arm> = self.recipes().zip(runners).map(|(recipe, it)| Arm::new(recipe, &it.plan)).collect();
        let (main, baseline) = (arms.remove(0), arms.pop());
        let pairs = |baseline: &Arm| Vec::from_iter(main.measures.iter().map(|it| baseline.measures.get_index_of(it)));
        let pairs = baseline.as_ref().map(pairs).unwrap_or_default();
        let empty = Batch {
            all_totals: [&main].into_iter().chain(&baseline).map(|arm| arm.totals.clone()).collect(),
            together: vec![Products::default(); pairs.len()],
            examples: vec![[None; 2]; pairs.len()],
            differing: 0,
            matches: Vec::new(),
        };
        let Batch { together, differing, matches, examples, .. } = empty.clone();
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
            is_kept: self.most_noted > 0,
            levels,
            examples,
            included: Default::default(),
        };

        let (empty, pairs, crosscheck) = (&empty, &pairs, control.crosscheck);
        let make_worker = || {
            let mut runners = self.runners(&self.load()?)?;
            Ok(move |games: &mut Pieces| self.play(&mut runners, pairs, games, crosscheck, empty.clone()))
        };
        let has_enough =
            |run: &RunResults| self.first.is_some_and(|first| run.main.totals.sums[MATCHES].value >= first.into());
        let collect = |batch: Batch| {
            (control.progress)(batch.all_totals[0].games);
            for (arm, later) in [&mut run.main].into_iter().chain(&mut run.baseline).zip(batch.all_totals) {
                arm.totals.merge(later);
            }
            run.together.iter_mut().zip(&batch.together).for_each(|(products, more)| products.merge(more));
            let examples = run.examples.iter_mut().flatten().zip(batch.examples.into_iter().flatten());
            examples.for_each(|(first, later)| *first = first.or(later));
            run.differing += batch.differing;
            run.matches.extend(batch.matches.into_iter().take(self.most_noted - run.matches.len()));
            if control.peers.is_some() && run.main.totals.errors >= run.main.totals.games.max(HOPELESS) {
                control.stop.store(true, Relaxed);
            }
            if has_enough(&run) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        control.spread((self.recipe.platform, self.jobs), self.games, make_worker, collect).await?;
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
        for runner in &mut runners {
            runner.fill_reports();
            if self.explains && self.recipe.bots.any_reasons() {
                runner.witnessed = if self.baseline.is_some() { self.games } else { WITNESSED };
            }
        }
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
        pairs: &[Option<usize>],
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
                for (at, in_baseline) in pairs.iter().enumerate() {
                    let ours = main.sheet.readings[at];
                    let theirs = in_baseline.map_or(Default::default(), |at| baseline.sheet.readings[at]);
                    batch.together[at].add(ours, theirs);
                    if ours.value != theirs.value {
                        let arm = usize::from(ours.value < theirs.value);
                        batch.examples[at][arm].get_or_insert([main, baseline][arm].sheet.seed);
                    }
                    differs |= ours != theirs && in_baseline.is_some() && main.tells_games_apart(at);
                }
                differs |= main.sheet.winners != baseline.sheet.winners;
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
