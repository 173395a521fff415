//! Reading and writing users' files. Only `pack::Library` and the layers from `play` on call these.

use super::{Error, Result, Text, msg};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, ffi::OsStr, sync::Mutex};
use tempfile::NamedTempFile;

/// The name prefix of a draft: a temporary file that is written, then renamed over the real one.
const DRAFT: &str = ".moonrule-draft-";
/// The modes of new files, before the umask.
const SHARED: u32 = 0o666;
const PRIVATE: u32 = 0o600;

/// The text of a file, with Unix line ends.
pub fn read(path: &Path, most_bytes: u64) -> Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| cannot_read(path, &cause))?;
    if bytes.len() as u64 > most_bytes {
        let most = most_bytes >> 20;
        return Err(Error::input(msg!(
            "{name} is over the limit of {most} MB",
            "{name} supera el límite de {most} MB"
        )));
    }
    decode(&bytes).map_err(|error| error.at(name))
}

/// Decodes bytes as UTF-8, or as a byte-order mark says, and converts line ends to `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(not_utf8());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn not_utf8() -> Error {
    Error::input(msg!("this is not UTF-8 text. Save it as UTF-8.", "esto no es texto UTF-8. Guárdalo como UTF-8."))
}

/// Whether a name is of a hidden file, a lock or an autosave, which editors and file managers leave beside real ones.
pub fn is_litter(name: &OsStr) -> bool {
    name.to_string_lossy().starts_with(['.', '#', '~']) || name == "__MACOSX"
}

/// Replaces a file in one step, so that a failed write leaves the old one whole.
///
/// The file keeps its permissions, and a new one gets those that the umask allows.
pub fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text, SHARED).map_err(|cause| cannot_write(path, &cause))
}

/// As [`write()`], for a file with secrets: only its owner can read a new one.
pub fn write_private(path: &Path, text: &str) -> Result<()> {
    replace(path, text, PRIVATE).map_err(|cause| cannot_write(path, &cause))
}

fn replace(path: &Path, text: &str, new_mode: u32) -> io::Result<()> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = real.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = real.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.to_owned())) {
        remove_drafts(folder, DRAFT);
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
    draft.persist(&real)?;
    // Syncing the folder makes the rename survive a power cut. If that fails, the file is still in place.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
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

/// Removes the drafts that killed processes left in a folder. `prefix` is how their names begin.
pub fn remove_drafts(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) && entry.file_type().is_ok_and(|it| it.is_file()) {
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

fn cannot_read(path: &Path, cause: &io::Error) -> Error {
    let name = path.display();
    Error::input(msg!("cannot read {name}: {cause}", "no se puede leer {name}: {cause}", cause = describe(cause)))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let name = path.display();
    Error::input(msg!("cannot write {name}: {cause}", "no se puede escribir {name}: {cause}", cause = describe(cause)))
}

/// The error of a folder that could not be gone through.
pub fn cannot_walk(cause: &walkdir::Error) -> Error {
    let known = cause.path().zip(cause.io_error()).map(|(path, cause)| cannot_read(path, cause).text().es.clone());
    Error::input(Text::new(cause.to_string(), known.unwrap_or_default()))
}

/// The system's message, which is English, and the common ones in Spanish.
fn describe(cause: &io::Error) -> Text {
    let es = match cause.kind() {
        io::ErrorKind::NotFound => "no existe el archivo o la carpeta",
        io::ErrorKind::PermissionDenied => "no tienes permiso",
        io::ErrorKind::IsADirectory => "es una carpeta",
        io::ErrorKind::NotADirectory => "una parte de la ruta no es una carpeta",
        io::ErrorKind::StorageFull => "el disco está lleno",
        _ => "",
    };
    Text::new(cause.to_string(), es)
}
