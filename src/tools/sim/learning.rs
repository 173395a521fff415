//! Finds how bots should use the powers that a pack gives them no function for.
//!
//! Every way of a power plays the same seeds, and the worst drop out after each heat. All of a table's powers are tried
//! in the same games, so several cost no more than one. The seeds are fixed, so every run learns the same.

use super::pool::{Pieces, RunControl};
use super::recipe_runner::{Measure, RecipeRunner, measures};
use super::stats::{Sums, Z};
use super::{Crosscheck, Recipe};
use engine::deduction::{Power, Way, Ways};
use engine::script::Rules;
use indexmap::{IndexMap, IndexSet};
use pack::state::{RoleIx, mix};
use pack::{Id, Labelled, Result};
use std::{ops::ControlFlow, rc::Rc, sync::atomic::AtomicBool};

const SEED: u64 = 0x7761_7973;
/// For each heat, how many ways go on to it and how many seeds they play, for a run of 1,000 games.
const HEATS: [(usize, u64); 4] = [(Way::ALL.len(), 150), (4, 250), (2, 300), (2, 400)];
/// A way replaces the usual one only if it seems better by this share of the games, since the difference may be luck.
const HEAD_START: f64 = 0.02;
/// A way that leads the rest by this many standard errors has won.
const DECISIVE: f64 = 3.0;

/// What bots have learnt of one power.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub power: Power,
    pub way: Way,
    pub gap: Gap,
}

/// How far the best use of a power was from leaving it unused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    None,
    WithinChance,
    Clear,
}

/// The ways that are still in the running for one power, each with how often its holders won.
#[derive(Clone)]
struct Contest {
    /// The measures of the roles that have the power.
    holders: Vec<usize>,
    ways: Vec<(Way, Sums)>,
}

type Contests = IndexMap<Power, Contest>;

fn rate((_, wins): &(Way, Sums)) -> f64 {
    wins.rate().map_or(-1.0, |it| it.value)
}

/// By how many standard errors one way is ahead of another. Their shared luck is left in, so it errs low.
fn lead(first: &(Way, Sums), second: &(Way, Sums)) -> f64 {
    let error = |(_, wins): &(Way, Sums)| wins.rate().map_or(1.0, |it| (it.high - it.low) / 2.0 / Z);
    (rate(first) - rate(second)) / error(first).hypot(error(second))
}

impl Contest {
    /// Keeps so many, the best use first. Leaving the power unused comes last, and stays until it has plainly lost.
    fn narrow(&mut self, most: usize) {
        let merit = |it: &(Way, Sums)| match it.0 {
            Way::Unused => f64::NEG_INFINITY,
            Way::Usual => rate(it) + HEAD_START,
            _ => rate(it),
        };
        self.ways.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let best = self.ways[0];
        let unused = self.ways.pop_if(|it| it.0 == Way::Unused).filter(|it| lead(&best, it) < DECISIVE);
        self.ways.truncate(most - usize::from(unused.is_some()));
        self.ways.extend(unused);
    }

    fn is_decided(&self) -> bool {
        self.ways.iter().any(|best| self.ways.iter().all(|it| it.0 == best.0 || lead(best, it) > DECISIVE))
    }

    fn lesson(mut self, power: Power) -> Lesson {
        self.narrow(2);
        let (best, unused) = (self.ways[0], self.ways.iter().find(|it| it.0 == Way::Unused));
        let gain = unused.map_or(DECISIVE, |unused| lead(&best, unused));
        // A power that changes nothing is used as usual, and a way that changes nothing never came to use it.
        let is_used = gain > 0.0 || (gain == 0.0 && best.0 == Way::Usual);
        let gap = match gain.abs() {
            0.0 => Gap::None,
            ..=Z => Gap::WithinChance,
            _ => Gap::Clear,
        };
        Lesson { power, way: if is_used { best.0 } else { Way::Unused }, gap }
    }
}

/// How many seeds a heat plays before a run of so many games. A longer run would show a smaller mistake.
fn seeds_of_heat(usual: u64, games: u64) -> u64 {
    usual * if games < 4_000 { games.min(1_000) } else { 3_000 } / 1_000
}

impl Recipe {
    /// The powers at this table that bots have yet to learn. The tags of the `doubted` roles are not trusted.
    fn contests(&self, rules: &Rc<Rules>, doubted: &[Id]) -> Result<Contests> {
        let (content, mut contests) = (&rules.content, Contests::new());
        if !content.evidence.is_deduction || !self.bots.any_reasons() {
            return Ok(contests);
        }
        let (plan, measures, known) = (self.setup(rules)?.plan()?, measures(content), self.ways());
        let is_dealt = |role: RoleIx| plan.slots().iter().any(|slot| slot.roles.contains(&role));
        for (ix, role) in content.roles.enumerate().filter(|(ix, it)| is_dealt(*ix) || self.include.contains(&it.id()))
        {
            for &action in &role.actions {
                let ways = rules.ways_to_try(ix, action, doubted.contains(&role.id()));
                let is_open = |power: &Power| !ways.is_empty() && known.iter().all(|(it, _)| it != power);
                let Some(power) = Power::of(action, content).filter(is_open) else { continue };
                let ways = ways.into_iter().map(|way| (way, Sums::default())).collect();
                let contest = contests.entry(power).or_insert(Contest { holders: Vec::new(), ways });
                contest.holders.extend(measures.get_index_of(&Measure::Role(role.id())));
            }
        }
        Ok(contests)
    }

    /// The most games that [`Recipe::learn`] will play.
    pub(super) fn games_to_learn(&self, rules: &Rc<Rules>, doubted: &[Id], games: u64) -> Result<u64> {
        let widest = self.contests(rules, doubted)?.values().map(|it| it.ways.len()).max().unwrap_or(0);
        Ok(HEATS.iter().map(|&(ways, seeds)| ways.min(widest) as u64 * seeds_of_heat(seeds, games)).sum())
    }

    /// Adds a lesson for each power that needs one, as sure as a run of `games` calls for.
    pub(super) async fn learn(
        &mut self,
        rules: &Rc<Rules>,
        doubted: &[Id],
        (games, jobs): (u64, usize),
        control: RunControl<'_>,
    ) -> Result<()> {
        let mut contests = self.contests(rules, doubted)?;
        for (heat, (most, seeds)) in HEATS.into_iter().enumerate() {
            if contests.values().all(Contest::is_decided) {
                break;
            }
            contests.values_mut().for_each(|contest| contest.narrow(most));
            let mut blank = contests.clone();
            blank.values_mut().flat_map(|it| &mut it.ways).for_each(|(_, wins)| *wins = Sums::default());
            let (recipe, blank, crosscheck) = (&*self, &blank, control.crosscheck);
            let make_worker = || {
                let mut runner = RecipeRunner::new(recipe, &recipe.load()?)?;
                Ok(move |seeds: &mut Pieces| recipe.play_heat(&mut runner, heat, seeds, crosscheck, blank.clone()))
            };
            let collect = |(played, more): (u64, Vec<Sums>)| {
                (control.progress)(played);
                let ways = contests.values_mut().flat_map(|it| &mut it.ways);
                ways.zip(&more).for_each(|((_, wins), more)| wins.merge(more));
                ControlFlow::Continue(())
            };
            control.spread((self.platform, jobs), seeds_of_heat(seeds, games), make_worker, collect).await?;
        }
        contests.retain(|_, contest| contest.ways.iter().any(|(_, wins)| wins.weight > 0));
        self.lessons.extend(contests.into_iter().map(|(power, contest)| contest.lesson(power)));
        Ok(())
    }

    /// Learns the powers of some roles, each at this table with that role included. One that it cannot hold is skipped.
    pub(super) async fn learn_each(
        &mut self,
        rules: &Rc<Rules>,
        roles: &IndexSet<Id>,
        effort: (u64, usize),
        control: RunControl<'_>,
    ) -> Result<()> {
        let is_new = |role: &&Id| {
            let role = rules.content.roles.position(role).unwrap_or_default();
            rules.content.roles[role].actions.iter().any(|&it| !rules.ways_to_try(role, it, false).is_empty())
        };
        for &role in roles.iter().filter(is_new) {
            let mut table = Recipe { include: vec![role], ..self.clone() };
            if table.has_new_powers(rules) {
                table.learn(rules, &[], effort, control).await?;
                self.lessons = table.lessons;
            }
        }
        Ok(())
    }

    /// Plays each seed once for each way, and gives the number of games, and the wins of each contest's ways.
    fn play_heat(
        &self,
        runner: &mut RecipeRunner,
        heat: usize,
        seeds: &mut Pieces,
        crosscheck: &Crosscheck,
        mut contests: Contests,
    ) -> Result<(u64, Vec<Sums>)> {
        let (turns, mut played) = (contests.values().map(|it| it.ways.len()).max().unwrap_or(0), 0);
        for index in seeds {
            let seed = mix(SEED + heat as u64, index);
            for turn in 0..turns {
                // Each power begins at a way of its own, so that no two ways always play together.
                let place = |at: usize, it: &Contest| (turn + (mix(seed, at as u64) >> 40) as usize) % it.ways.len();
                let tried = contests.iter().enumerate().map(|(at, (power, it))| (*power, it.ways[place(at, it)].0));
                runner.ways = tried.chain(self.ways()).collect();
                runner.play(seed, Crosscheck::SELDOM + index * turns as u64 + turn as u64, crosscheck)?;
                for (at, contest) in contests.values_mut().enumerate() {
                    let way = place(at, contest);
                    contest.holders.iter().for_each(|&role| contest.ways[way].1.add(runner.sheet.readings[role]));
                }
                played += 1;
            }
        }
        Ok((played, contests.into_values().flat_map(|it| it.ways).map(|(_, wins)| wins).collect()))
    }

    /// Whether bots at this table have a power to learn.
    pub fn has_new_powers(&self, rules: &Rc<Rules>) -> bool {
        self.contests(rules, &[]).is_ok_and(|contests| !contests.is_empty())
    }

    /// The same with what a usual run of `sim` would learn first. If it is stopped, it has what was found so far.
    pub fn taught(mut self, jobs: usize, stop: &AtomicBool) -> Result<Recipe> {
        let control = RunControl { stop, progress: &drop, crosscheck: &Crosscheck::default(), peers: None };
        pollster::block_on(self.learn(&self.load()?, &[], (1_000, jobs), control)).map(|()| self)
    }

    /// The ways that were asked for, and then those that were learnt.
    pub fn ways(&self) -> Ways {
        self.bots.ways.iter().copied().chain(self.lessons.iter().map(|it| (it.power, it.way))).collect()
    }
}
