//! Reading and writing users' files. Only the edges call these.

use super::{Error, Result, msg};
use std::{ffi::OsStr, fs::File, io, io::Read, io::Write, path::Path};

/// The text of a file, with Unix line ends.
pub fn read(path: &Path, most_bytes: u64) -> Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::input(msg!("cannot read {name}: {cause}", "no se puede leer {name}: {cause}")))?;
    if bytes.len() as u64 > most_bytes {
        let most = most_bytes >> 20;
        return Err(Error::input(msg!(
            "{name} is over the limit of {most} MB",
            "{name} supera el límite de {most} MB"
        )));
    }
    decode(&bytes).map_err(|error| error.at(name))
}

/// UTF-8, or whatever a byte-order mark says, as text with Unix line ends.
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
pub fn write(path: &Path, text: &str) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if real.exists() && !real.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = real.parent().filter(|parent| !parent.as_os_str().is_empty());
        let mut draft = tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))
            .map_err(|cause| io::Error::from(cause.kind()))?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_data()?;
        draft.persist(real)?;
        Ok(())
    };
    attempt().map_err(|cause| cannot_write(path, &cause))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let name = path.display();
    Error::input(msg!("cannot write {name}: {cause}", "no se puede escribir {name}: {cause}"))
}
