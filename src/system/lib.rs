//! The operating system, as the [`Platform`] that Moonrule's core runs on.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod replacing;
#[cfg(feature = "testing")]
pub mod testing;

pub use replacing::{is_read_only, remove_unlocked};

use pack::{Error, FileKind, Job, Platform, Result, Writing, limits, msg};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{ffi::OsString, sync::LazyLock, thread};

pub const SYSTEM: &dyn Platform = &System;

struct System;

fn kind(found: fs::FileType) -> FileKind {
    match found {
        _ if found.is_file() => FileKind::File,
        _ if found.is_dir() => FileKind::Folder,
        _ => FileKind::Other,
    }
}

impl Platform for System {
    fn read(&self, file: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(file)?.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, file: &Path, text: &str, how: Writing) -> io::Result<()> {
        match how {
            Writing::Replace => replacing::replace(file, text, replacing::SHARED),
            Writing::Secret => replacing::replace(file, text, replacing::PRIVATE),
            Writing::New => File::create_new(file)?.write_all(text.as_bytes()).inspect_err(|_| drop(self.remove(file))),
        }
    }

    fn check_writable(&self, file: &Path) -> io::Result<()> {
        replacing::check(file)
    }

    fn kind_of(&self, path: &Path) -> Option<FileKind> {
        path.metadata().or_else(|_| path.symlink_metadata()).ok().map(|found| kind(found.file_type()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, FileKind)>> {
        folder.read_dir()?.map(|entry| entry.and_then(|it| Ok((it.file_name(), kind(it.file_type()?))))).collect()
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        // Another process may have made it just now.
        fs::create_dir_all(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).or_else(|_| fs::remove_dir(path))
    }

    fn current_folder(&self) -> Option<PathBuf> {
        std::env::current_dir().ok()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn timestamp(&self) -> String {
        jiff::Timestamp::now().to_string()
    }

    fn elapsed(&self) -> Duration {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_ASKED.elapsed()
    }

    fn processor_time(&self) -> Duration {
        cpu_time::ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
    }

    fn random(&self) -> Result<u64> {
        getrandom::u64()
            .map_err(|cause| Error::input(msg!("no random numbers: {cause}", "no hay números al azar: {cause}")))
    }

    fn run_beside(&self, jobs: Vec<Job>, meanwhile: Box<dyn FnOnce() + '_>) -> Result<()> {
        thread::scope(|scope| {
            for (started, job) in jobs.into_iter().enumerate() {
                match thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, job) {
                    Ok(_) => {}
                    Err(_) if started > 0 => break,
                    Err(cause) => {
                        let problem = msg!("cannot start a thread: {cause}", "no se puede iniciar un hilo: {cause}");
                        return Err(Error::input(problem));
                    }
                }
            }
            meanwhile();
            Ok(())
        })
    }
}
