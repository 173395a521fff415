//! `moonrule balance --vary`.

use super::balance::{Options, largest_side, parse_target};
use super::runs::{report_failures, run_seed, warn, watched, within};
use super::{Context, Status, vary};
use pack::{Category, Result, limits};
use terminal::out;
use tools::sim::sweep::{Purpose, SolvedReport, Solver};
use tools::sim::{Keeper, Simulation};

/// A search and its confirmation together play this many times the games of a `sim`. One share of them confirms.
const SHARES: u64 = 3;

pub fn run(context: &Context, options: &Options, typed: &str) -> Result<Status> {
    let games = options.games.map(|games| within("--games", games, limits::GAMES)).transpose()?;
    let confirming = options.confirm.map(|games| within("--confirm", games, limits::GAMES)).transpose()?;
    let (target, seed, jobs) = (parse_target(&options.target)?, run_seed(&options.setup), options.run.jobs()?);
    let vary = vary::parse(typed, Purpose::Search, &options.setup)?;
    let find_side = |side: &String| {
        context.packs.load(&options.pack)?.content.catalog.find(Category::Side, side).map_err(|it| it.at("--side"))
    };
    let side = options.side.as_ref().map(find_side).transpose()?;
    let simulations = vary::simulations(context, &vary, &options.setup, jobs, |context, setup| {
        let (recipe, rules) = options.run.recipe(context, &options.pack, setup)?;
        Ok((
            Simulation { recipe, base: None, seed, games: 0, jobs, condition: None, first: None, most_noted: 0 },
            rules,
        ))
    })?;
    let last = &simulations[simulations.len() - 1].recipe;
    let rules = last.load()?;
    let side = side.map_or_else(|| largest_side(&last.setup(&rules)?, &[]), Ok)?;
    let games = games.map_or_else(|| super::sim::usual_games(last, &rules).map(|usual| usual * SHARES), Ok)?;
    let (budget, confirming) = (games - games.div_ceil(SHARES), confirming.unwrap_or(games.div_ceil(SHARES)));
    let solver = Solver { vary: &vary, simulations: &simulations, side, target, seed, budget, confirming };
    let solution = watched(context, &options.run, budget + confirming, |control| solver.run(control))?;

    let report = SolvedReport { solver: &solver, solution: &solution, content: &rules.content };
    if context.json {
        out::json(&report.json());
    } else {
        out::reply(&report.text(context.lang));
    }
    report.warnings().iter().for_each(|warning| warn(context, warning));
    let Some((at, failures)) = &solution.spent.failed else { return Ok(Status::Fine) };
    let keeper = Keeper::new(&simulations[*at].recipe, context.packs.library.clone())?;
    report_failures(context, failures, &keeper, None, "failed");
    Ok(Status::Failed)
}
