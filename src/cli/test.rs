//! `moonrule test`.

use super::{Context, Status};
use pack::Result;
use std::{path::PathBuf, sync::mpsc};
use terminal::{out, watch::watch};
use tools::scenarios;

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

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let paths = &scenarios::locate(&context.packs.library, &options.paths);
    let run_once = || {
        let tested = scenarios::run(&context.session(), paths, options.coverage, &mut |part| context.show(&part))?;
        if context.json {
            out::note(tested.summary.get(context.lang));
        }
        Ok(Status::of(tested.has_passed))
    };
    if !options.watch {
        return run_once();
    }
    let (changed, changes) = mpsc::sync_channel(1);
    let _watch = watch(&context.dir, paths, move || changed.try_send(()).unwrap_or_default())?;
    loop {
        if let Err(error) = run_once() {
            out::error(&error, context.lang);
        }
        out::note(context.lang.pick("Waiting for an edit. Ctrl-C stops.\n", "Esperando cambios. Ctrl-C para salir.\n"));
        if changes.recv().is_err() {
            return Ok(Status::Fine);
        }
    }
}
