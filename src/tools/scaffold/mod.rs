//! `new`, `add` and `export`: the commands that write a designer's files. None replaces a file.

mod add;
mod advice;
mod compose;
mod example;
mod export;
mod ideas;
mod interview;
mod model;
mod new;

pub use add::add;
pub use export::export;
pub use interview::{Answer, Asker, Wish, about_idea, interview, read_number};
pub use new::new_pack;

use crate::{Output, capitalized};
use pack::{Error, Lang, Library, Result, Text, Writing, files, msg, spelling};
use std::{io, path::PathBuf};
use table::play::{Reply, Tone};

/// The longest id of a new pack or entry, which becomes a file's name.
const ID_CHARS: usize = 60;

/// Files that are removed again, with the folders made for them, unless the whole command succeeds.
struct NewFiles<'a> {
    library: &'a Library,
    files: Vec<String>,
    folders: Vec<PathBuf>,
}

impl<'a> NewFiles<'a> {
    fn new(library: &'a Library) -> NewFiles<'a> {
        NewFiles { library, files: Vec::new(), folders: Vec::new() }
    }

    fn create(&mut self, inside: &str, text: &str) -> Result<()> {
        let (path, platform) = (self.library.path(inside), self.library.platform);
        platform.create_folders(path.parent().unwrap_or(&path), &mut self.folders)?;
        platform.write(&path, text, Writing::New).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::input(msg!(
                "{inside} exists already, so nothing was written.",
                "{inside} ya existe, así que no se escribió nada."
            )),
            _ => files::cannot_write(&path, &cause),
        })?;
        self.files.push(inside.to_owned());
        Ok(())
    }

    /// Keeps the files, and lists them with what the designer should know and do next.
    fn keep(mut self, advice: Vec<Text>, lang: Lang) -> Output {
        self.folders.clear();
        let (files, mut text) = (std::mem::take(&mut self.files), Reply::default());
        let advice: Vec<&str> = advice.iter().map(|line| line.get(lang)).collect();
        files.iter().for_each(|file| text.say(Tone::Good, msg!("Wrote {file}", "Creado: {file}").get(lang)));
        advice.iter().for_each(|line| text.say(Tone::Plain, *line));
        Output::new(text, serde_json::json!({ "files": files, "advice": advice }))
    }
}

impl Drop for NewFiles<'_> {
    fn drop(&mut self) {
        let files = self.files.iter().map(|inside| self.library.path(inside));
        files.chain(self.folders.drain(..).rev()).for_each(|path| drop(self.library.platform.remove(&path)));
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
    toml::Value::from(capitalized(&words.collect::<Vec<_>>().join(" "))).to_string()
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
