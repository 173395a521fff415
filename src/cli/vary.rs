//! What `sim --vary` and `balance --vary` share: turning each value into a simulation that is known to start.

use super::Context;
use super::setup::SetupFlags;
use engine::script::Rules;
use pack::{Error, Result, Text, msg};
use std::rc::Rc;
use table::play::PackCache;
use tools::sim::Simulation;
use tools::sim::sweep::{self, Key, Purpose, Setting, Vary};

/// Reads `--vary`. Fails if another flag fixes what it varies.
pub(super) fn parse(typed: &str, purpose: Purpose, setup: &SetupFlags) -> Result<Vary> {
    let vary = Vary::parse(typed, purpose).map_err(|error| error.at("--vary"))?;
    for key in &vary.keys {
        let is_set = |key: &str| {
            let mut keys = setup.set.iter().filter_map(|setting| setting.split_once('='));
            keys.any(|(set, _)| set.trim().eq_ignore_ascii_case(key))
        };
        let flag = match key {
            Key::Players if setup.players.is_some() => "--players",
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

/// A simulation for each value, as `build` makes it from the flags with that value among them. If the pack refuses any
/// value, the error names the first.
pub(super) fn simulations(
    context: &Context,
    vary: &Vary,
    setup: &SetupFlags,
    jobs: usize,
    build: impl Fn(&Context, &SetupFlags) -> Result<(Simulation, Rc<Rules>)> + Sync,
) -> Result<Vec<Simulation>> {
    let (library, dir, lang, json) = (&context.packs.library, &context.dir, context.lang, context.json);
    let build = &build;
    sweep::check_each(vary.values.len(), (system::SYSTEM, jobs), || {
        let context = Context { packs: PackCache::frozen(library.clone()), dir: dir.clone(), lang, json };
        move |at| {
            let checked = flags_at(vary, &vary.values[at], setup).and_then(|flags| {
                let (simulation, rules) = build(&context, &flags)?;
                sweep::check_start(&simulation, &rules).map(|()| simulation)
            });
            checked.map_err(|error| match build(&context, setup) {
                // What is wrong without the value too is no fault of the value's.
                Err(plain) if plain.text() == error.text() => plain,
                _ => refusal(&vary.label(at), &error),
            })
        }
    })
}

fn flags_at(vary: &Vary, value: &Setting, setup: &SetupFlags) -> Result<SetupFlags> {
    let mut flags = setup.clone();
    for key in &vary.keys {
        match key {
            Key::Set(key) => flags.set.push(format!("{key}={value}")),
            Key::Players => {
                let players = value.whole().and_then(|number| usize::try_from(number).ok()).filter(|&it| it > 0);
                let problem = || msg!("expected a number of players from 1 up.", "se esperaba 1 jugador o más.");
                flags.players = Some(players.ok_or_else(|| Error::input(problem()))?);
            }
        }
    }
    Ok(flags)
}

/// The cause, under the value that met with it. A fault in a pack's files has an `error:` of its own, which is dropped.
fn refusal(label: &str, cause: &Error) -> Error {
    let cause = Text::each(|lang| cause.message(lang).trim_start_matches("error: ").to_owned());
    Error::input(cause).at(format!("--vary {label}"))
}
