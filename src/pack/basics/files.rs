//! Users' files as text, with limits and with errors that name the file.

use super::{Error, FileKind, Platform, Result, Text, Writing};
use crate::msg;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, io};

impl dyn Platform {
    /// The text of a file, with Unix line ends.
    pub fn read_text(&self, path: &Path, most_bytes: u64) -> Result<String> {
        let (name, most) = (path.display(), most_bytes >> 20);
        let bytes = self.read(path, most_bytes + 1).map_err(|cause| cannot_read(path, &cause))?;
        if bytes.len() as u64 > most_bytes {
            let problem = msg!("{name} is over the limit of {most} MB", "{name} supera el límite de {most} MB");
            return Err(Error::input(problem));
        }
        decode(&bytes).map_err(|error| error.at(name))
    }

    pub fn write_text(&self, path: &Path, text: &str, how: Writing) -> Result<()> {
        self.write(path, text, how).map_err(|cause| cannot_write(path, &cause))
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind_of(path) == Some(FileKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind_of(path) == Some(FileKind::Folder)
    }

    /// Makes a folder, with any that are missing above it. Each that it makes is added to `made`, the outermost first.
    pub fn create_folders(&self, folder: &Path, made: &mut Vec<PathBuf>) -> Result<()> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && self.kind_of(path).is_none();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            self.create_folder(folder).map_err(|cause| cannot_write(folder, &cause))?;
            made.push(folder.to_owned());
        }
        Ok(())
    }

    /// Visits all that is under a folder, sorted by name. It follows no link, and passes over [litter](is_litter).
    pub fn walk(&self, folder: &Path, visit: &mut dyn FnMut(&Path, FileKind) -> Result<()>) -> Result<()> {
        let mut names = self.list(folder).map_err(|cause| cannot_read(folder, &cause))?;
        names.sort();
        for (name, kind) in names.into_iter().filter(|(name, _)| !is_litter(name)) {
            visit(&folder.join(&name), kind)?;
            if kind == FileKind::Folder {
                self.walk(&folder.join(name), visit)?;
            }
        }
        Ok(())
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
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

/// Whether a name is of a hidden file, a lock, an autosave or Rhai definitions, which editors and file managers keep
/// beside real ones.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with(['.', '#', '~']) || name.ends_with(".d.rhai") || name == "__MACOSX"
}

fn cannot_read(path: &Path, cause: &io::Error) -> Error {
    let name = path.display();
    Error::input(msg!("cannot read {name}: {cause}", "no se puede leer {name}: {cause}", cause = describe(cause)))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let name = path.display();
    Error::input(msg!("cannot write {name}: {cause}", "no se puede escribir {name}: {cause}", cause = describe(cause)))
}

/// The system's message, which is English, and the common ones in Spanish.
fn describe(cause: &io::Error) -> Text {
    let es = match cause.kind() {
        io::ErrorKind::NotFound => "no existe el archivo o la carpeta",
        io::ErrorKind::PermissionDenied => "no tienes permiso",
        io::ErrorKind::IsADirectory => "es una carpeta",
        io::ErrorKind::NotADirectory => "una parte de la ruta no es una carpeta",
        io::ErrorKind::StorageFull => "el disco está lleno",
        io::ErrorKind::Unsupported => "no es un archivo normal",
        _ => "",
    };
    Text::new(cause.to_string(), es)
}
