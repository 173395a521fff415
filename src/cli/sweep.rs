//! `moonrule sim --vary`.

use super::runs::{run_seed, warn, watched};
use super::sim::{Options, check_writable, report_failed_arms};
use super::{Context, Status, vary};
use pack::{Category, Result, Writing};
use system::SYSTEM;
use terminal::out;
use tools::sim::sweep::{self, Purpose, Sweep};

pub fn run(context: &Context, options: &Options, typed: &str) -> Result<Status> {
    let (vary, seed) = (vary::parse(typed, Purpose::Sweep, &options.setup)?, run_seed(&options.setup));
    let simulations = vary::simulations(context, &vary, &options.setup, options.run.jobs()?, |context, setup| {
        options.simulation(context, setup, seed).map(|(simulation, rules)| (simulation, rules[0].clone()))
    })?;
    let first = &simulations[0].recipe;
    let side = options.side.as_ref().map(|side| first.load()?.content.catalog.find(Category::Side, side));
    let side = side.transpose().map_err(|error| error.at("--side"))?;
    options.html.as_deref().map_or(Ok(()), check_writable)?;
    let levels = options.levels(first)?;
    let games = simulations.iter().map(|simulation| simulation.games).sum::<u64>() * (1 + levels.len() as u64);
    let sweep =
        watched(context, &options.run, games, |control| Sweep::run(&vary, &simulations, levels, side, control))?;

    // The file comes first, so that a reader who closes the pipe early still gets it.
    let page =
        options.html.as_ref().map(|file| SYSTEM.write_text(file, &sweep::html(&sweep, context.lang), Writing::Replace));
    if context.json {
        out::json(&sweep::json(&sweep));
    } else if options.csv {
        out::raw(&sweep::csv(&sweep));
    } else {
        out::reply(&sweep::text(&sweep, context.lang));
    }
    sweep.warnings().iter().for_each(|warning| warn(context, warning));
    // The warnings count the failed games of every value. Those of the first are listed.
    let mut status = Status::Fine;
    for point in &sweep.points {
        if status == Status::Fine {
            status = report_failed_arms(context, point, None)?;
        }
    }
    page.transpose()?;
    Ok(status)
}
