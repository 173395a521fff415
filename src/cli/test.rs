//! `moonrule test`.

use super::{Context, Status};
use crate::base::{Error, Result, files, limits, msg};
use crate::play::{Session, Shelf, Tone, run_scenario};
use crate::term::out;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Scenario files, or folders of them [default: tests/ under --dir]
    paths: Vec<PathBuf>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let default = [context.dir.join("tests")];
    let files = find_scenarios(if options.paths.is_empty() { &default } else { &options.paths })?;
    let (shelf, mut failed) = (Shelf::frozen(context.shelf.library.clone()), 0);
    for path in &files {
        let name = path.display().to_string();
        let result = files::read(path, limits::GAME_FILE_BYTES)
            .and_then(|text| run_scenario(&mut Session::new(shelf.clone(), context.lang), &name, &text, |_| ()));
        if let Err(error) = result {
            failed += 1;
            out::line(Tone::Warning, &format!("FAIL {}", error.message(context.lang)));
        }
    }
    out::line(
        if failed == 0 { Tone::Good } else { Tone::Warning },
        &format!("{} passed, {failed} failed", files.len() - failed),
    );
    Ok(if failed == 0 { Status::Fine } else { Status::Failed })
}

fn find_scenarios(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '#', '~'])
        };
        for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|cause| Error::input(cause.to_string()))?;
            let is_scenario = entry.depth() == 0
                || entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("play"));
            found.extend((is_scenario && !entry.path().is_dir()).then(|| entry.into_path()));
        }
    }
    if found.is_empty() {
        let paths = crate::base::join(paths.iter().map(|path| path.display()));
        return Err(Error::input(msg!(
            "there is no .play file under {paths}.",
            "no hay ningún archivo .play en {paths}."
        )));
    }
    Ok(found)
}
