//! Turns each value of `--vary` into a simulation that is known to start.

use super::BotTable;
use crate::sim::pool::{self, Pieces};
use crate::sim::sweep::{Key, Purpose, Setting, Vary};
use crate::sim::{Simulation, recipe_runner::RecipeRunner};
use engine::script::{Interpreter, Rules};
use pack::{Error, Result, Severity, Text, msg};
use std::{ops::ControlFlow, rc::Rc, sync::atomic::AtomicBool};
use table::play::{PackCache, Session};

/// Reads `--vary`. Fails if another flag fixes what it varies.
pub(super) fn parse(typed: &str, purpose: Purpose, table: &BotTable) -> Result<Vary> {
    let vary = Vary::parse(typed, purpose).map_err(|error| error.at("--vary"))?;
    for key in &vary.keys {
        let is_set = |key: &str| {
            let mut keys = table.settings.set.iter().filter_map(|setting| setting.split_once('='));
            keys.any(|(set, _)| set.trim().eq_ignore_ascii_case(key))
        };
        let flag = match key {
            Key::Players if table.settings.players.is_some() => "--players",
            Key::Set(key) if is_set(key) => "--set",
            _ => continue,
        };
        return Err(Error::input(msg!(
            "--vary and {flag} both give `{key}`. Leave one out.",
            "--vary y {flag} dan ambos `{key}`. Quita uno."
        )));
    }
    Ok(vary)
}

/// A simulation for each value, as `build` makes it from the table with that value. If the pack refuses any value, the
/// error names the first.
///
/// Loading a pack for each of some hundred values takes a while, so threads share them.
pub(super) fn simulations(
    like: &Session,
    vary: &Vary,
    table: &BotTable,
    build: impl Fn(&Session, &BotTable) -> Result<(Simulation, Vec<Rc<Rules>>)> + Sync,
) -> Result<Vec<Simulation>> {
    let check = |like: &Session, at: usize| {
        let checked = with_value(table, vary, &vary.values[at]).and_then(|table| {
            let (simulation, rules) = build(like, &table)?;
            check_start(&simulation, &rules[0]).map(|()| simulation)
        });
        checked.map_err(|error| match build(like, table) {
            // What is wrong without the value too is no fault of the value's.
            Err(plain) if plain.text() == error.text() => plain,
            _ => refusal(&vary.label(at), &error),
        })
    };
    let (library, lang, check) = (&like.packs.library, like.lang, &check);
    let make_worker = || {
        let like = Session::new(PackCache::frozen(library.clone()), lang);
        Ok(move |pieces: &mut Pieces| pieces.next().map(|at| check(&like, at as usize)).transpose())
    };
    let (mut simulations, count) = (Vec::new(), vary.values.len() as u64);
    pool::in_order((library.platform, table.jobs()?), count, &AtomicBool::new(false), make_worker, |checked| {
        simulations.extend(checked);
        ControlFlow::Continue(())
    })?;
    Ok(simulations)
}

fn with_value(table: &BotTable, vary: &Vary, value: &Setting) -> Result<BotTable> {
    let mut table = table.clone();
    for key in &vary.keys {
        match key {
            Key::Set(key) => table.settings.set.push(format!("{key}={value}")),
            Key::Players => {
                let players = value.whole().and_then(|number| usize::try_from(number).ok()).filter(|&it| it > 0);
                let problem = || msg!("expected a number of players from 1 up.", "se esperaba 1 jugador o más.");
                table.settings.players = Some(players.ok_or_else(|| Error::input(problem()))?);
            }
        }
    }
    Ok(table)
}

/// Fails if the pack's audits find an error, or if a game cannot be dealt and started.
fn check_start(simulation: &Simulation, rules: &Rc<Rules>) -> Result<()> {
    if let Some(fault) = rules.audit().into_iter().find(|fault| fault.severity == Severity::Error) {
        return Err(Error::input(Text::each(|lang| fault.render(lang))));
    }
    let mut runner = RecipeRunner::new(&simulation.recipe, rules)?;
    if let Some(condition) = &simulation.condition {
        runner.look_for(condition)?;
    }
    runner.start(0, Interpreter::Rhai).map(drop)
}

/// The cause, under the value that met with it. A fault in a pack's files has an `error:` of its own, which is dropped.
fn refusal(label: &str, cause: &Error) -> Error {
    let cause = Text::each(|lang| cause.message(lang).trim_start_matches("error: ").to_owned());
    Error::input(cause).at(format!("--vary {label}"))
}
