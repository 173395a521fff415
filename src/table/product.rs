//! The rule for the files that commands write: none replaces a file that is not its own earlier output of the same thing.
//!
//! Only autosaves go round it, since each has a file that its process has claimed.

use pack::{Error, Platform, Result, Text, Writing, files, limits, msg};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

/// Something that a command writes to a file.
pub struct Product<'a> {
    pub platform: &'static dyn Platform,
    /// What a file would have to be, for it to be replaced: "a save of this game".
    pub name: Text,
    /// Whether a file's text is an earlier copy of it.
    pub is_earlier: &'a dyn Fn(&str) -> bool,
}

impl Product<'_> {
    /// Whether writing here loses nothing: there is no file, or an empty one, or an earlier copy.
    fn has_room_at(&self, path: &Path) -> bool {
        let old = || self.platform.read_text(path, limits::GAME_FILE_BYTES);
        let is_spare =
            || self.platform.is_file(path) && old().is_ok_and(|old| old.is_empty() || (self.is_earlier)(&old));
        self.platform.kind_of(path).is_none() || is_spare()
    }

    /// Fails unless it can be written here. A command asks this before any long work.
    pub fn check(&self, path: &Path) -> Result<()> {
        self.platform.check_writable(path).map_err(|cause| files::cannot_write(path, &cause))?;
        if self.has_room_at(path) {
            return Ok(());
        }
        Err(Error::input(msg!(
            "{file} exists and is not {name}. Give another name, or delete or move that file first.",
            "{file} ya existe y no es {name}. Indica otro nombre, o borra o aparta antes ese archivo.",
            file = Text::from(path.display().to_string()),
            name = self.name,
        )))
    }

    pub fn write(&self, path: &Path, text: &str, how: Writing) -> Result<()> {
        self.check(path)?;
        self.platform.write_text(path, text, how)
    }

    /// For a name that the user did not pick: it writes to the first of `STEM.EXTENSION`, `STEM-2.EXTENSION` and so on
    /// that has room, and gives that path.
    pub fn write_in(&self, folder: &Path, stem: &str, extension: &str, text: &str) -> Result<PathBuf> {
        let is_free = |path: &Path| {
            self.platform.kind_of(path).is_none()
                || (self.has_room_at(path) && self.platform.check_writable(path).is_ok())
        };
        let (mut path, mut number) = (folder.join(format!("{stem}.{extension}")), 1);
        while !is_free(&path) {
            number += 1;
            path.set_file_name(format!("{stem}-{number}.{extension}"));
        }
        self.platform.write_text(&path, text, Writing::Replace).map(|()| path)
    }
}

/// A last line for a text that people may edit. By it a later run knows that the text is of the same subject, and that
/// nobody has changed it.
pub struct Seal {
    subject: String,
    /// What opens and closes a comment in the text's language.
    comment: [&'static str; 2],
}

impl Seal {
    pub fn for_page(subject: String) -> Seal {
        Seal { subject, comment: ["<!-- ", " -->"] }
    }

    pub fn for_scenario() -> Seal {
        Seal { subject: "record".into(), comment: ["# ", ""] }
    }

    /// The text, which ends with a line end, and then its seal.
    pub fn put_on(&self, text: &str) -> String {
        let (hash, [open, close]) =
            (Sha256::new().chain_update(&self.subject).chain_update(text).finalize(), self.comment);
        let digits: String = hash[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{text}{open}moonrule {digits}{close}\n")
    }

    pub fn is_on(&self, text: &str) -> bool {
        text.trim_end().rfind('\n').is_some_and(|end| self.put_on(&text[..=end]) == text)
    }
}
