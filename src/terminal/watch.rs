//! Notices when a pack's files, or scenarios, are saved.
//!
//! It looks at the files again and again, since the system's own notices never come from a network drive or from the
//! Windows folders of WSL.

use pack::{Error, Result, files, limits, msg};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};
use system::SYSTEM;
use walkdir::{DirEntry, WalkDir};

/// The shortest pause between two looks.
const PAUSE: Duration = Duration::from_millis(100);
/// A pause is at least this many times as long as the look before it, so that a large or distant folder costs little.
const RESTS: u32 = 20;
/// An editor saves in several steps. A change is reported once its files have been quiet for this long.
const QUIET: Duration = Duration::from_millis(25);

/// Watching goes on until this is dropped.
pub struct Watch {
    _alive: Sender<()>,
}

/// Calls `on_change`, from another thread, after each edit to the packs under `dir` or to the files and folders in
/// `more`. None of them has to exist yet.
pub fn watch(dir: &Path, more: &[PathBuf], mut on_change: impl FnMut() + Send + 'static) -> Result<Watch> {
    let roots = [&[dir.join("content"), dir.join("rules")], more].concat();
    let (_alive, dropped) = mpsc::channel();
    let mut reported = fingerprint(&roots);
    let poll = move || {
        let (mut last, mut pause) = (reported, PAUSE);
        while dropped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let (began, now) = (Instant::now(), fingerprint(&roots));
            let is_quiet = now == std::mem::replace(&mut last, now);
            pause = if is_quiet { PAUSE.max(began.elapsed() * RESTS) } else { QUIET };
            if is_quiet && now != std::mem::replace(&mut reported, now) {
                on_change();
            }
        }
    };
    thread::Builder::new().spawn(poll).map(|_| Watch { _alive }).map_err(|cause| {
        Error::input(msg!("cannot watch for edits: {cause}", "no se pueden vigilar los cambios: {cause}"))
    })
}

/// A number that changes with the files that packs and scenarios are read from. Their text counts too, because some
/// file systems keep times only to two seconds.
fn fingerprint(roots: &[PathBuf]) -> u64 {
    let is_seen = |entry: &DirEntry| entry.depth() == 0 || !files::is_litter(entry.file_name());
    let is_read = |entry: &DirEntry| {
        entry.depth() == 0 || ["toml", "rhai", "play"].iter().any(|ours| files::has_extension(entry.path(), ours))
    };
    let walk = |root| WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_seen);
    let mut hasher = DefaultHasher::new();
    for file in roots.iter().flat_map(walk).flatten().filter(|entry| entry.file_type().is_file() && is_read(entry)) {
        let saved = file.metadata().ok().and_then(|it| it.modified().ok());
        (file.path(), saved, SYSTEM.read(file.path(), limits::PACK_FILE_BYTES).ok()).hash(&mut hasher);
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn only_files_that_are_read_count() {
        let dir = tempfile::tempdir().unwrap();
        let (roots, script) = ([dir.path().to_owned()], dir.path().join("night.rhai"));
        fs::write(&script, "1").unwrap();
        let (before, saved) = (fingerprint(&roots), script.metadata().unwrap().modified().unwrap());
        for litter in [".night.rhai", "night.rhai~", "notes.txt"] {
            fs::write(dir.path().join(litter), "").unwrap();
            assert_eq!(fingerprint(&roots), before, "{litter}");
        }
        fs::write(&script, "2").unwrap();
        fs::File::options().write(true).open(&script).unwrap().set_modified(saved).unwrap();
        assert_ne!(fingerprint(&roots), before);
    }

    #[test]
    fn a_folder_that_is_moved_in_is_watched_whatever_its_name() {
        let dir = tempfile::tempdir().unwrap();
        let (sender, changes) = mpsc::channel();
        let _watch = watch(dir.path(), &[], move || sender.send(()).unwrap_or_default()).unwrap();
        ["rules/ours", "v1.2"].iter().for_each(|folder| fs::create_dir_all(dir.path().join(folder)).unwrap());
        fs::write(dir.path().join("v1.2/night.rhai"), "").unwrap();
        fs::rename(dir.path().join("v1.2"), dir.path().join("rules/ours/v1.2")).unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
        fs::write(dir.path().join("rules/ours/v1.2/night.rhai"), "1").unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
