//! `moonrule test`.

use super::{Context, Status};
use pack::{Error, ErrorKind, Result, files, join, limits, msg};
use serde_json::json;
use std::{path::PathBuf, sync::mpsc};
use system::SYSTEM;
use table::play::{PackCache, Session, Tone, run_scenario};
use terminal::{out, watch::watch};
use tools::check::{Coverage, Covered};

#[derive(clap::Args)]
pub struct Options {
    /// Scenario files, folders of them, or packs with a folder in tests/scenarios/ [default: tests/ under --dir]
    paths: Vec<PathBuf>,
    /// List the roles, actions, modes, items and spells that no scenario used
    #[arg(long)]
    coverage: bool,
    /// Run again whenever a pack or a scenario is saved
    #[arg(long)]
    watch: bool,
}

/// One file's name, and what stopped it.
type TestResult = (String, Option<Error>);

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let default = [context.dir.join("tests")];
    let or_pack = |path: &PathBuf| {
        let of_pack = context.dir.join("tests/scenarios").join(path);
        if !path.exists() && of_pack.is_dir() { of_pack } else { path.clone() }
    };
    let named: Vec<_> = options.paths.iter().map(or_pack).collect();
    let paths = if named.is_empty() { &default } else { &named[..] };
    if !options.watch {
        return run_once(context, options, paths);
    }
    let (changed, changes) = mpsc::sync_channel(1);
    let _watch = watch(&context.dir, paths, move || changed.try_send(()).unwrap_or_default())?;
    loop {
        if let Err(error) = run_once(context, options, paths) {
            out::error(&error, context.lang);
        }
        out::note(context.lang.pick("Waiting for an edit. Ctrl-C stops.\n", "Esperando cambios. Ctrl-C para salir.\n"));
        if changes.recv().is_err() {
            return Ok(Status::Fine);
        }
    }
}

fn run_once(context: &Context, options: &Options, paths: &[PathBuf]) -> Result<Status> {
    let (packs, mut coverage) = (PackCache::frozen(context.packs.library.clone()), Coverage::default());
    let (mut outcomes, mut pack_faults) = (Vec::<TestResult>::new(), Vec::new());
    for path in find_scenarios(paths)? {
        let name = path.strip_prefix(".").unwrap_or(&path).display().to_string();
        coverage.begin();
        let observe = |session: &Session| {
            if options.coverage {
                coverage.observe(session);
            }
        };
        let result = SYSTEM
            .read_text(&path, limits::GAME_FILE_BYTES)
            .and_then(|text| run_scenario(&mut Session::new(packs.clone(), context.lang), &name, &text, observe));
        if let (Err(error), false) = (&result, context.json) {
            show_failure(context, &name, error, &mut pack_faults);
        }
        outcomes.push((name, result.err()));
    }
    let failed = outcomes.iter().filter(|(_, error)| error.is_some()).count();
    let (passed, tallies) = (outcomes.len() - failed, coverage.tallies());
    let summary = msg!("{passed} passed, {failed} failed", "{passed} bien, {failed} mal");
    if context.json {
        let file = |(name, error): &TestResult| json!({ "file": name, "passed": error.is_none(), "error": error.as_ref().map(|error| error.message(context.lang)) });
        let tally = |tally: &Covered| json!({ "pack": tally.pack, "kind": tally.category.key(), "total": tally.total, "unused": tally.unused });
        let mut report =
            json!({ "passed": passed, "failed": failed, "files": outcomes.iter().map(file).collect::<Vec<_>>() });
        if options.coverage {
            report["coverage"] = tallies.iter().map(tally).collect();
        }
        out::json(&report);
        out::note(summary.get(context.lang));
    } else {
        show_coverage(context, &tallies);
        out::line(if failed == 0 { Tone::Good } else { Tone::Warning }, summary.get(context.lang));
    }
    Ok(if failed == 0 { Status::Fine } else { Status::Failed })
}

/// A pack that does not load fails all its scenarios, and its faults are shown for the first.
fn show_failure(context: &Context, name: &str, error: &Error, pack_faults: &mut Vec<String>) {
    let message = error.message(context.lang);
    let cause = message.strip_prefix(name).and_then(|rest| rest.split_once(": ")).map(|(_, cause)| cause);
    match cause.filter(|_| error.kind() == ErrorKind::Pack) {
        Some(cause) if pack_faults.iter().any(|shown| shown == cause) => {
            let again = msg!(
                "FAIL {name}: its pack has the faults above.",
                "FALLA {name}: su paquete tiene los fallos de arriba."
            );
            out::line(Tone::Warning, again.get(context.lang));
        }
        cause => {
            pack_faults.extend(cause.map(str::to_owned));
            out::line(Tone::Warning, msg!("FAIL {message}", "FALLA {message}").get(context.lang));
        }
    }
}

fn show_coverage(context: &Context, tallies: &[Covered]) {
    for of_pack in tallies.chunk_by(|a, b| a.pack == b.pack) {
        let heading = msg!("Coverage of {}", "Cobertura de {}", of_pack[0].pack);
        out::line(Tone::Heading, heading.get(context.lang));
        for Covered { noun, total, unused, .. } in of_pack {
            let count = format!("  {:<10} {:>3}/{total:<3}", noun.get(context.lang), total - unused.len());
            match unused.is_empty() {
                true => out::line(Tone::Plain, count.trim_end()),
                false => out::line(
                    Tone::Warning,
                    msg!("{count} never used: {}", "{count} sin usar: {}", join(unused)).get(context.lang),
                ),
            }
        }
    }
}

fn find_scenarios(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if !path.exists() {
            let path = path.display();
            return Err(Error::input(msg!(
                "there is no file or folder {path}.",
                "no existe el archivo o la carpeta {path}."
            )));
        }
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        SYSTEM.walk(path, &mut |inside, _| {
            found.extend((files::has_extension(inside, "play") && !inside.is_dir()).then(|| inside.to_owned()));
            Ok(())
        })?;
    }
    if found.is_empty() {
        let paths = join(paths.iter().map(|path| path.display()));
        return Err(Error::input(msg!(
            "there is no .play file under {paths}.",
            "no hay ningún archivo .play en {paths}."
        )));
    }
    Ok(found)
}
