//! All that the core asks of the world outside it.

use super::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{io, time::Duration};

/// Files, time, randomness and threads. The caller supplies them, so that one core serves any front end.
///
/// The core reads and writes through [`crate::files`], which adds decoding, limits and messages.
pub trait Platform: Sync {
    /// The start of a file, up to this many bytes.
    fn read(&self, file: &Path, most_bytes: u64) -> io::Result<Vec<u8>>;
    /// After a failure, a file that was there is as it was. A read-only one is never replaced.
    fn write(&self, file: &Path, text: &str, how: Writing) -> io::Result<()>;
    /// Fails if it is known already that the file could not be written. It changes nothing.
    fn check_writable(&self, file: &Path) -> io::Result<()>;
    /// What a path leads to, if anything is there.
    fn kind_of(&self, path: &Path) -> Option<FileKind>;
    /// The names in a folder, in any order. A link is [`FileKind::Other`], whatever it leads to.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, FileKind)>>;
    /// Makes a folder inside one that exists.
    fn create_folder(&self, folder: &Path) -> io::Result<()>;
    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// The folder that relative paths start from.
    fn current_folder(&self) -> Option<PathBuf>;
    /// The folder that `~` stands for.
    fn home_folder(&self) -> Option<PathBuf>;

    /// The date and time, as RFC 3339 writes them.
    fn timestamp(&self) -> String;
    /// The time since some fixed moment. It never goes back, and is cheap to ask for.
    fn elapsed(&self) -> Duration;
    /// How long this thread has had a processor. Only the difference between two readings means anything.
    fn processor_time(&self) -> Duration;

    /// A number that nobody can guess.
    fn random(&self) -> Result<u64>;

    /// Runs each job on a thread with a stack of [`crate::limits::STACK_BYTES`], and `meanwhile` on this one. It returns
    /// when all have ended. Jobs for which there is no thread are dropped, and it fails if that is all of them.
    fn run_beside(&self, jobs: Vec<Job>, meanwhile: Box<dyn FnOnce() + '_>) -> Result<()>;
}

pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    File,
    Folder,
    /// A device, or a link that is not followed or leads nowhere.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Writing {
    /// It takes the place of any file that is there, in one step, and keeps that file's permissions.
    Replace,
    /// The same, for a text with secrets: only its owner can read a new file.
    Secret,
    /// It fails if anything is there.
    New,
}
