//! Replaces a file in one step, so that a failed write leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, sync::Mutex, thread, time::Duration};
use tempfile::NamedTempFile;

/// The name prefix of a draft: a temporary file that is written, then renamed over the real one.
const DRAFT: &str = ".moonrule-draft-";
/// The modes of new files, before the umask.
pub const SHARED: u32 = 0o666;
pub const PRIVATE: u32 = 0o600;
/// The pauses before each further try at a rename, in milliseconds.
const PAUSES: [u64; 7] = [10, 20, 50, 100, 200, 500, 1000];

/// Whether a file is marked so, or belongs to someone who does not let us write it. A rename would replace it all the same.
pub fn is_read_only(path: &Path) -> bool {
    let is_denied = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
    let is_closed = || File::options().write(true).open(path).is_err_and(is_denied);
    path.metadata().is_ok_and(|old| old.is_file() && (old.permissions().readonly() || is_closed()))
}

/// The file that a path leads to, unless it is one that must stay.
fn replaceable(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Err(io::Error::new(io::ErrorKind::Unsupported, "it is not an ordinary file")),
        _ if is_read_only(path) => Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only")),
        _ => Ok(path.canonicalize().unwrap_or_else(|_| path.to_owned())),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fails where [`replace`] would, as far as that shows without writing.
pub fn check(path: &Path) -> io::Result<()> {
    open_draft(folder_of(&replaceable(path)?), PRIVATE).map(drop)
}

/// The file keeps its permissions, and a new one gets `new_mode`.
pub fn replace(path: &Path, text: &str, new_mode: u32) -> io::Result<()> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let real = replaceable(path)?;
    let (old, folder) = (real.metadata().ok(), folder_of(&real));
    if SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.to_owned())) {
        remove_drafts(folder);
    }
    let mut draft = open_draft(folder, if old.is_some() { PRIVATE } else { new_mode })?;
    if let Some(old) = old {
        // Copying the group or the permissions may fail, as on a memory card. The file is written anyway.
        #[cfg(unix)]
        let _ = std::os::unix::fs::fchown(draft.as_file(), None, Some(std::os::unix::fs::MetadataExt::gid(&old)));
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_data()?;
    persist(draft, &real)?;
    // Syncing the folder makes the rename survive a power cut. If that fails, the file is still in place.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Renames a draft over the real file. On Windows, and on its drives as other systems see them, that fails for as long
/// as a virus scanner or an indexer has either open, so it is tried again.
fn persist(mut draft: NamedTempFile, real: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |cause: &io::Error| {
        matches!(cause.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
            || (cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION))
    };
    for pause in PAUSES {
        match draft.persist(real) {
            Err(failure) if is_held(&failure.error) => draft = failure.file,
            result => return Ok(result.map(drop)?),
        }
        thread::sleep(Duration::from_millis(pause));
    }
    Ok(draft.persist(real).map(drop)?)
}

/// A new draft, locked so that no other process takes it for an abandoned one.
#[cfg_attr(not(unix), allow(unused_variables))]
fn open_draft(folder: &Path, mode: u32) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    loop {
        let draft = builder.prefix(DRAFT).tempfile_in(folder).map_err(|cause| io::Error::from(cause.kind()))?;
        // Another process may have removed the draft just before it was locked. If so, make another.
        if draft.as_file().lock().is_err() || draft.path().exists() {
            return Ok(draft);
        }
    }
}

/// Removes the drafts that killed processes left in a folder.
fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT) && entry.file_type().is_ok_and(|it| it.is_file()) {
            remove_unlocked(&entry.path());
        }
    }
}

/// Removes a file unless some process has it locked.
pub fn remove_unlocked(path: &Path) {
    if let Ok(file) = File::open(path)
        && file.try_lock().is_ok()
    {
        let _ = fs::remove_file(path);
    }
}
