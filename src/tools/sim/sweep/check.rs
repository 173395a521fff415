//! Finds a value that the pack refuses, before any game is played.

use crate::sim::pool::{self, Pieces};
use crate::sim::{Simulation, recipe_runner::RecipeRunner};
use engine::script::{Interpreter, Rules};
use pack::{Error, Platform, Result, Severity, Text};
use std::{ops::ControlFlow, rc::Rc, sync::atomic::AtomicBool};

/// The simulations of the values `0..count`, or the error of the first that has one.
///
/// Loading a pack for each of some hundred values takes a while, so threads share them. Each calls `make_checker` once.
pub fn check_each<Checker: Fn(usize) -> Result<Simulation>>(
    count: usize,
    threads: (&dyn Platform, usize),
    make_checker: impl Fn() -> Checker + Sync,
) -> Result<Vec<Simulation>> {
    let make_worker = || {
        let check = make_checker();
        Ok(move |pieces: &mut Pieces| pieces.next().map(|at| check(at as usize)).transpose())
    };
    let mut simulations = Vec::new();
    pool::in_order(threads, count as u64, &AtomicBool::new(false), make_worker, |checked| {
        simulations.extend(checked);
        ControlFlow::Continue(())
    })?;
    Ok(simulations)
}

/// Fails if the pack's audits find an error, or if a game cannot be dealt and started.
pub fn check_start(simulation: &Simulation, rules: &Rc<Rules>) -> Result<()> {
    if let Some(fault) = rules.audit().into_iter().find(|fault| fault.severity == Severity::Error) {
        return Err(Error::input(Text::each(|lang| fault.render(lang))));
    }
    let mut runner = RecipeRunner::new(&simulation.recipe, rules)?;
    simulation.condition.as_ref().map_or(Ok(()), |condition| runner.look_for(condition))?;
    runner.start(0, Interpreter::Rhai).map(drop)
}
