//! A browser's worker, as the [`Platform`] that the core runs on. Its only files are those of one piece of work.

use pack::{Error, FileKind, Job, Platform, Result, Writing, files, limits};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{ffi::OsString, io, time::Duration};
use wasm_bindgen::prelude::wasm_bindgen;

pub const PLATFORM: &dyn Platform = &Browser;
/// A file for a tool to write that is no part of the work.
pub const SCRATCH: &str = ".scratch";

struct Browser;

thread_local! {
    /// Texts by their paths. A folder is there for as long as it has a file.
    pub static FILES: RefCell<BTreeMap<String, String>> = RefCell::default();
    /// The paths that have been written or removed since the page was last told.
    static TOUCHED: RefCell<BTreeSet<String>> = RefCell::default();
    /// When the processor's time was last read, and what it was.
    static WORKED: Cell<(Duration, Duration)> = Cell::default();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_at_random(bytes: &mut [u8]);
}

pub fn take_changes(changes: BTreeMap<String, Option<String>>) {
    changes.into_iter().for_each(|(path, text)| put(path, text));
}

fn put(path: String, text: Option<String>) {
    FILES.with_borrow_mut(|files| match text {
        Some(text) => files.insert(path, text),
        None => files.remove(&path),
    });
}

/// What has been written or removed. Hidden files, such as the settings for other editors, are dropped.
pub fn written() -> BTreeMap<String, Option<String>> {
    let (hidden, shown): (Vec<_>, Vec<_>) = TOUCHED.take().into_iter().partition(|path| is_hidden(path));
    hidden.into_iter().for_each(|path| put(path, None));
    FILES.with_borrow(|files| shown.into_iter().map(|path| (path.clone(), files.get(&path).cloned())).collect())
}

pub fn is_hidden(path: &str) -> bool {
    Path::new(path).iter().any(files::is_litter)
}

pub fn take_scratch() -> Option<String> {
    FILES.with_borrow_mut(|files| files.remove(SCRATCH))
}

/// A path as [`FILES`] has it. None may lead out of the work, since it would lead out of its zip's folder too.
fn key(path: &Path) -> io::Result<String> {
    let parts = path.components().filter(|part| *part != Component::CurDir).map(|part| match part {
        Component::Normal(name) => name.to_str().filter(|name| !name.contains(['\\', ':'])),
        _ => None,
    });
    Ok(parts.collect::<Option<Vec<_>>>().ok_or(io::ErrorKind::PermissionDenied)?.join("/"))
}

/// The paths under a folder, without the folder's own.
fn under(folder: &str) -> Vec<String> {
    let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    FILES.with_borrow(|files| {
        files.range(start.clone()..).map_while(|(path, _)| Some(path.strip_prefix(&start)?.into())).collect()
    })
}

impl Platform for Browser {
    fn read(&self, file: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let start = |text: &String| text.as_bytes()[..text.len().min(most_bytes as usize)].to_vec();
        FILES.with_borrow(|files| files.get(&key(file)?).map(start).ok_or(io::ErrorKind::NotFound.into()))
    }

    fn write(&self, file: &Path, text: &str, how: Writing) -> io::Result<()> {
        self.check_writable(file)?;
        if how == Writing::New && self.kind_of(file).is_some() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let path = key(file)?;
        TOUCHED.with_borrow_mut(|touched| touched.insert(path.clone()));
        put(path, Some(text.to_owned()));
        Ok(())
    }

    fn check_writable(&self, file: &Path) -> io::Result<()> {
        match key(file).map(|_| self.kind_of(file))? {
            Some(FileKind::Folder) => Err(io::ErrorKind::IsADirectory.into()),
            _ if file.ancestors().skip(1).any(|it| PLATFORM.is_file(it)) => Err(io::ErrorKind::NotADirectory.into()),
            _ => Ok(()),
        }
    }

    fn kind_of(&self, path: &Path) -> Option<FileKind> {
        let path = key(path).ok()?;
        let is_file = FILES.with_borrow(|files| files.contains_key(&path));
        if is_file {
            Some(FileKind::File)
        } else {
            (path.is_empty() || !under(&path).is_empty()).then_some(FileKind::Folder)
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, FileKind)>> {
        let entry = |path: String| match path.split_once('/') {
            Some((name, _)) => (name.into(), FileKind::Folder),
            None => (path.into(), FileKind::File),
        };
        Ok(BTreeSet::from_iter(under(&key(folder)?).into_iter().map(entry)).into_iter().collect())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        key(path).map(|path| put(path, None))
    }

    fn current_folder(&self) -> Option<PathBuf> {
        None
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn timestamp(&self) -> String {
        js_sys::Date::new_0().to_iso_string().into()
    }

    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }

    /// A browser has no such clock. This is the time that has passed, but for long gaps between two readings, in which
    /// the tab was frozen or the machine asleep.
    fn processor_time(&self) -> Duration {
        let (now, (read, total)) = (self.elapsed(), WORKED.get());
        let total = total + now.saturating_sub(read).min(limits::MOVE_TIME / 3);
        WORKED.set((now, total));
        total
    }

    fn random(&self) -> Result<u64> {
        let mut bytes = [0; 8];
        fill_at_random(&mut bytes);
        Ok(u64::from_le_bytes(bytes))
    }

    /// Workers share a run as [`tools::sim::Peers`] instead.
    fn run_beside(&self, _: Vec<Job>, _: Box<dyn FnOnce() + '_>) -> Result<()> {
        Err(Error::input(pack::msg!("a browser has no threads.", "un navegador no tiene hilos.")))
    }
}
