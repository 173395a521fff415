//! `sim`: one run, or a run for each value of a setting.

use super::{BotTable, Task, find_side, some_games, usual_games, values};
use crate::sim::Simulation;
use crate::sim::sweep::{Purpose, Sweep};
use engine::deduction::Policy;
use engine::game::Setup;
use engine::script::Rules;
use pack::{Error, Library, Result, join, limits, msg};
use std::rc::Rc;
use table::play::{PackCache, Session};

/// Each field is the flag of its name.
pub struct SimRequest {
    pub table: BotTable,
    pub games: Option<u64>,
    pub vary: Option<String>,
    pub side: Option<String>,
    pub against: Option<String>,
    /// Where `against` is read from, if not from where the pack is.
    pub against_in: Option<Library>,
    pub skills: bool,
    /// `--where`.
    pub condition: Option<String>,
    /// Whether the games that match are noted, so that they can be kept.
    pub keep: bool,
    pub first: Option<u64>,
}

impl SimRequest {
    /// Reads packs as the session `like` does.
    pub fn task(&self, like: &Session) -> Result<Task> {
        let seed = self.table.seed(like);
        let Some(typed) = &self.vary else {
            let (simulation, rules) = self.simulation(like, &self.table, seed)?;
            let games = simulation.all_games() + simulation.games_to_explain(&rules[0])?;
            return Ok(Task::new(games, async move |control| simulation.run(&rules, control).await));
        };
        let vary = values::parse(typed, Purpose::Sweep, &self.table)?;
        let simulations =
            values::simulations(like, &vary, &self.table, |like, table| self.simulation(like, table, seed))?;
        let side = match &self.side {
            Some(side) => find_side(Some(side), &simulations[0].recipe.load()?.content)?,
            None => None,
        };
        let games = simulations.iter().map(Simulation::all_games).sum();
        Ok(Task::new(games, async move |control| Sweep::run(&vary, &simulations, side, control).await))
    }

    /// The run at one table, with this thread's rules for its recipe and then any baseline.
    fn simulation(&self, like: &Session, table: &BotTable, seed: u64) -> Result<(Simulation, Vec<Rc<Rules>>)> {
        let (games, first) = (some_games("--games", self.games)?, some_games("--first", self.first)?);
        let setup = table.setup(like)?;
        let mut simulation = Simulation::new(table.recipe(&setup)?, seed, 0, table.jobs()?);
        let mut rules = vec![setup.rules.clone()];
        if let Some(pack) = &self.against {
            let at_flag = |error: Error| error.at("--against");
            let elsewhere = self.against_in.clone().map(|it| Session::new(PackCache::frozen(it), like.lang));
            let other = baseline(elsewhere.as_ref().unwrap_or(like), table, pack, &setup).map_err(at_flag)?;
            simulation.baseline = Some(table.recipe(&other).map_err(at_flag)?);
            rules.push(other.rules);
        }
        simulation.games = games.map_or_else(|| usual_games(&setup), Ok)?;
        simulation.condition = self.condition.clone().or_else(|| first.map(|_| "true".into()));
        (simulation.first, simulation.explains) = (first, true);
        if self.keep {
            simulation.most_noted = first.map_or(limits::KEPT_GAMES, |first| first as usize);
        }
        if self.skills {
            if !simulation.recipe.bots.any_reasons() {
                return Err(Error::input(msg!(
                    "--skills needs bots that reason: `blind` and `random` ones have no skill.",
                    "--skills necesita bots que razonen: los ciegos y los de azar no tienen nivel."
                )));
            }
            simulation.levels = &[Policy::Weak, Policy::Strong];
        }
        Ok((simulation, rules))
    }
}

/// The baseline takes every setting but `--set`. It does without an included role that it lacks, so that a new one can
/// be weighed.
fn baseline(like: &Session, table: &BotTable, pack: &str, main: &Setup) -> Result<Setup> {
    let mut settings = table.settings.clone();
    (settings.pack, settings.set) = (pack.into(), Vec::new());
    let setup = settings.set_up(like)?;
    let mut setup = setup.under(setup.rules.with_roles(&join(&main.include))?);
    setup.include = main.include.iter().copied().filter(|role| setup.rules.content.roles.get(role).is_some()).collect();
    setup.plan()?;
    Ok(setup)
}
