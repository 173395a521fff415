//! Runs scenario files, and measures what they cover.

mod coverage;

use crate::Output;
use coverage::Coverage;
use pack::{Error, ErrorKind, Lang, Library, Platform, Result, Text, files, join, limits, msg};
use serde_json::json;
use std::path::PathBuf;
use table::play::{PackCache, Reply, Session, Tone, run_scenario};

pub struct Tested {
    pub has_passed: bool,
    /// How many passed and failed. The text ends with it too.
    pub summary: Text,
}

/// The files and folders that were named, where a pack stands for its folder of scenarios. With none, `tests/`.
pub fn locate(library: &Library, named: &[PathBuf]) -> Vec<PathBuf> {
    let or_pack = |path: &PathBuf| {
        let (platform, of_pack) = (library.platform, library.path("tests/scenarios").join(path));
        if platform.kind_of(path).is_none() && platform.is_folder(&of_pack) { of_pack } else { path.clone() }
    };
    if named.is_empty() { vec![library.path("tests")] } else { named.iter().map(or_pack).collect() }
}

/// Runs the scenarios under some paths, with the packs as they are now. It tells of each failure as it comes.
pub fn run(like: &Session, paths: &[PathBuf], with_coverage: bool, tell: &mut dyn FnMut(Output)) -> Result<Tested> {
    let (packs, platform, lang) = (PackCache::frozen(like.packs.library.clone()), like.platform(), like.lang);
    let (mut coverage, mut files, mut failed, mut pack_faults) = (Coverage::default(), Vec::new(), 0, Vec::new());
    for path in find_scenarios(platform, paths)? {
        let name = path.strip_prefix(".").unwrap_or(&path).display().to_string();
        coverage.begin();
        let observe = |session: &Session| {
            if with_coverage {
                coverage.observe(session);
            }
        };
        let text = platform.read_text(&path, limits::GAME_FILE_BYTES);
        let error =
            text.and_then(|text| run_scenario(&mut Session::new(packs.clone(), lang), &name, &text, observe)).err();
        files.push(
            json!({ "file": name, "passed": error.is_none(), "error": error.as_ref().map(|it| it.message(lang)) }),
        );
        if let Some(error) = error {
            let mut part = Output::default();
            part.text.say(Tone::Warning, failure(&name, &error, &mut pack_faults, lang).get(lang));
            tell(part);
            failed += 1;
        }
    }
    let passed = files.len() - failed;
    let mut end = Output::new(Reply::default(), json!({ "passed": passed, "failed": failed, "files": files }));
    if with_coverage {
        end.json["coverage"] = coverage.report(&mut end.text, lang);
    }
    let summary = msg!("{passed} passed, {failed} failed", "{passed} bien, {failed} mal");
    end.text.say(if failed == 0 { Tone::Good } else { Tone::Warning }, summary.get(lang));
    tell(end);
    Ok(Tested { has_passed: failed == 0, summary })
}

/// A pack that does not load fails all its scenarios, and its faults are shown for the first.
fn failure(name: &str, error: &Error, pack_faults: &mut Vec<String>, lang: Lang) -> Text {
    let message = error.message(lang);
    let cause = message.strip_prefix(name).and_then(|rest| rest.split_once(": ")).map(|(_, cause)| cause);
    let cause = cause.filter(|_| error.kind() == ErrorKind::Pack);
    if pack_faults.iter().any(|shown| Some(shown.as_str()) == cause) {
        return msg!(
            "FAIL {name}: its pack has the faults above.",
            "FALLA {name}: su paquete tiene los fallos de arriba."
        );
    }
    pack_faults.extend(cause.map(str::to_owned));
    msg!("FAIL {message}", "FALLA {message}")
}

fn find_scenarios(platform: &'static dyn Platform, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if platform.kind_of(path).is_none() {
            let path = path.display();
            return Err(Error::input(msg!(
                "there is no file or folder {path}.",
                "no existe el archivo o la carpeta {path}."
            )));
        }
        if !platform.is_folder(path) {
            found.push(path.clone());
            continue;
        }
        platform.walk(path, &mut |inside, _| {
            if files::has_extension(inside, "play") && !platform.is_folder(inside) {
                found.push(inside.to_owned());
            }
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
