//! Notices when a pack's files, or scenarios, are saved.

use notify::{Event, RecursiveMode, Watcher};
use pack::{Error, Result, files, msg};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::{thread, time::Duration};

/// An editor saves in several steps. A change is reported once its files have been quiet for this long.
const QUIET: Duration = Duration::from_millis(25);

/// Watching goes on until this is dropped.
pub struct Watch(Sender<Signal>);

enum Signal {
    Changed,
    Stop,
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

/// Calls `on_change`, from another thread, after each edit to the packs under `dir` or to the files and folders in
/// `more`. None of them has to exist yet.
pub fn watch(dir: &Path, more: &[PathBuf], mut on_change: impl FnMut() + Send + 'static) -> Result<Watch> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::input(msg!("cannot watch for edits: {cause}", "no se pueden vigilar los cambios: {cause}"))
    };
    let roots: Vec<PathBuf> =
        [dir.join("content"), dir.join("rules")].iter().chain(more).filter_map(|path| resolve(path)).collect();
    let (sender, signals) = mpsc::channel();
    let (changes, watched) = (sender.clone(), roots.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| is_edit(&event, &watched)) {
            let _ = changes.send(Signal::Changed);
        }
    })
    .map_err(|cause| failed(&cause))?;
    // Watch each root's parent too, to notice the root itself being created or replaced.
    for parent in roots.iter().filter_map(|root| root.parent()) {
        if !roots.iter().any(|root| parent.starts_with(root)) {
            watcher.watch(parent, RecursiveMode::NonRecursive).map_err(|cause| failed(&cause))?;
        }
    }
    let mut enter_folders = move || {
        roots.iter().filter(|root| root.is_dir()).try_for_each(|root| watcher.watch(root, RecursiveMode::Recursive))
    };
    enter_folders().map_err(|cause| failed(&cause))?;
    let relay = move || {
        while let Ok(Signal::Changed) = signals.recv() {
            while let Ok(signal) = signals.recv_timeout(QUIET) {
                if let Signal::Stop = signal {
                    return;
                }
            }
            // This fails if a folder has just been removed, but that sends a change of its own.
            let _ = enter_folders();
            on_change();
        }
    };
    thread::Builder::new().spawn(relay).map_err(|cause| failed(&cause))?;
    Ok(Watch(sender))
}

/// The path as events will name it, if it or its parent exists.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

fn is_edit(event: &Event, roots: &[PathBuf]) -> bool {
    let is_ours = |inside: &Path| {
        let is_litter = inside.iter().any(files::is_litter);
        let is_read =
            |found: &std::ffi::OsStr| ["toml", "rhai", "play"].iter().any(|ours| found.eq_ignore_ascii_case(ours));
        !is_litter && inside.extension().is_none_or(is_read)
    };
    let matters = |path: &PathBuf| roots.iter().any(|root| path.strip_prefix(root).is_ok_and(is_ours));
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(matters))
}

#[cfg(test)]
mod tests {
    use super::*;
    use notify::event::{AccessKind, EventKind, ModifyKind};

    #[test]
    fn only_writes_to_files_that_are_read_count() {
        let counts = |kind, path: &str| is_edit(&Event::new(kind).add_path(path.into()), &["/game/rules".into()]);
        let write = EventKind::Modify(ModifyKind::Any);
        assert!(counts(write, "/game/rules/ours/night.rhai"));
        assert!(counts(write, "/game/rules"));
        assert!(!counts(EventKind::Access(AccessKind::Any), "/game/rules/ours/night.rhai"));
        for litter in ["/game/rules/ours/.night.rhai.swp", "/game/rules/ours/night.rhai~", "/game/notes.toml"] {
            assert!(!counts(write, litter), "{litter}");
        }
    }

    #[test]
    fn folders_made_later_are_watched_too() {
        let dir = tempfile::tempdir().unwrap();
        let (sender, changes) = mpsc::channel();
        let _watch = watch(dir.path(), &[], move || sender.send(()).unwrap_or_default()).unwrap();
        std::fs::create_dir_all(dir.path().join("rules/ours")).unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
        std::fs::write(dir.path().join("rules/ours/night.rhai"), "").unwrap();
        changes.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
