//! `new`, `add` and `export`: the commands that write a designer's files. None replaces a file.

mod add;
mod compose;
mod example;
mod export;
mod model;
mod new;

pub use add::{add, find_kind, id_for_new};
pub use compose::{Frequency, NewRole, Nights, Power, Whom, add_role};
pub use export::export;
pub use new::new_pack;

use crate::base::{Error, Result, Text, files, msg, spelling};
use std::{fs, io, io::Write, path::Path, path::PathBuf};

/// The longest id of a new pack or entry, which becomes a file's name.
const ID_CHARS: usize = 60;

/// What a command has done.
#[derive(Default)]
pub struct Written {
    /// The files written, relative to the packs' folder.
    pub files: Vec<String>,
    /// What the designer should know, and do next.
    pub advice: Vec<Text>,
}

/// Files that are removed again, with the folders made for them, unless the whole command succeeds.
struct NewFiles<'a> {
    dir: &'a Path,
    files: Vec<String>,
    folders: Vec<PathBuf>,
}

impl<'a> NewFiles<'a> {
    fn new(dir: &'a Path) -> NewFiles<'a> {
        NewFiles { dir, files: Vec::new(), folders: Vec::new() }
    }

    fn create(&mut self, inside: &str, text: &str) -> Result<()> {
        let path = self.dir.join(inside);
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(|cause| files::cannot_write(folder, &cause))?;
            self.folders.push(folder.to_owned());
        }
        let mut file = fs::File::create_new(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::input(msg!(
                "{inside} exists already, so nothing was written.",
                "{inside} ya existe, así que no se escribió nada."
            )),
            _ => files::cannot_write(&path, &cause),
        })?;
        self.files.push(inside.to_owned());
        file.write_all(text.as_bytes()).map_err(|cause| files::cannot_write(&path, &cause))
    }

    fn keep(mut self, advice: Vec<Text>) -> Written {
        self.folders.clear();
        Written { files: std::mem::take(&mut self.files), advice }
    }
}

impl Drop for NewFiles<'_> {
    fn drop(&mut self) {
        self.files.iter().for_each(|inside| drop(fs::remove_file(self.dir.join(inside))));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// The id for a name as it was typed: "Bola de Fuego" gives `bola-de-fuego`.
fn id_for(typed: &str) -> Result<String> {
    let id = spelling::fold(typed);
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    if id.starts_with(|c: char| c.is_ascii_lowercase()) && id.chars().all(is_plain) && id.len() <= ID_CHARS {
        return Ok(id);
    }
    Err(Error::input(msg!(
        "`{typed}` cannot be an id: it starts with a letter, and has up to {ID_CHARS} letters, digits and hyphens.",
        "`{typed}` no sirve como id: debe empezar por una letra y tener hasta {ID_CHARS} letras, cifras y guiones.",
    )))
}

/// The name that players read, as a TOML string: `night-nurse` gives "Night nurse".
fn name_for(typed: &str) -> String {
    let words = typed.split(|c: char| c.is_whitespace() || c == '-' || c == '_').filter(|word| !word.is_empty());
    let spaced = words.collect::<Vec<_>>().join(" ");
    let mut letters = spaced.chars();
    let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    toml::Value::from(name).to_string()
}

fn scenario_path(pack: &str, name: &str) -> String {
    format!("tests/scenarios/{pack}/{name}.play")
}

fn next_steps(pack: &str) -> Text {
    msg!(
        "Edit the files, then run `moonrule check {pack}` and `moonrule test`.",
        "Edita los archivos y luego ejecuta `moonrule comprobar {pack}` y `moonrule probar`."
    )
}
