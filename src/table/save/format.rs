//! The text of a save: one JSON object with the whole game, and then a line for each change since it was written.

use super::Summary;
use json_patch::Patch;
use pack::{Error, Platform, Quirk, Result, SourceFile, limits, msg};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::{path::Path, sync::Arc};

/// The version of the format that this release writes. It opens this one and all before it.
const FORMAT: u64 = 2;

/// The outer object, which is the same in every format.
#[derive(Serialize, Deserialize)]
struct Envelope<G> {
    #[serde(rename = "moonrule-save")]
    format: u64,
    /// The hash of `game` as compact JSON, so that it survives changes of indentation and line ends.
    sha256: String,
    game: G,
}

/// A line after the envelope.
#[derive(Serialize, Deserialize)]
struct Change {
    /// The hash of the checksum before this one, followed by `patch` as compact JSON.
    sha256: String,
    /// A JSON Patch to `game`.
    patch: Value,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(flatten)]
    pub head: Head,
    pub journal: Vec<SavedEntry>,
    /// Each set of rules: its layers, each with its positions in `files`.
    pub rules: Vec<Vec<(String, Vec<usize>)>>,
    pub files: Vec<Arc<SourceFile>>,
    /// The quirks of each set of rules that has any, by its position.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quirks: Vec<(usize, Vec<Quirk>)>,
}

/// The fields that do not grow with the game.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Head {
    /// From `written-by` to `summary`, the fields are for people and other programs. Loading does not need them.
    pub written_by: String,
    pub created: String,
    pub pack: String,
    pub mode: Option<String>,
    pub players: usize,
    pub slots: String,
    pub roles: Vec<String>,
    #[serde(skip_deserializing)]
    pub summary: Option<Summary>,
    /// How many of the journal's entries are in force. The rest have been undone.
    pub position: usize,
    /// The index in `rules` of the rules now loaded.
    pub loaded: usize,
    pub bots: Vec<String>,
    pub extra: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct SavedEntry {
    pub line: String,
    /// Left out when the line is its own one move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_bots: bool,
    pub rules: usize,
}

impl SavedEntry {
    pub fn moves(&self) -> &[String] {
        if self.moves.is_empty() { std::slice::from_ref(&self.line) } else { &self.moves }
    }
}

fn digest(earlier: &str, value: &impl Serialize) -> String {
    let hash = Sha256::new().chain_update(earlier).chain_update(serde_json::to_vec(value).unwrap_or_default());
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The text of a save with no changes after it, and its checksum.
pub fn whole(game: &impl Serialize) -> Result<(String, String)> {
    let envelope = Envelope { format: FORMAT, sha256: digest("", game), game };
    let text = serde_json::to_string_pretty(&envelope).map_err(|cause| Error::input(cause.to_string()))?;
    if text.len() as u64 >= limits::GAME_FILE_BYTES {
        return Err(Error::input(msg!(
            "this game is over the limit of {} MB for a save.",
            "esta partida supera el límite de {} MB para guardarse.",
            limits::GAME_FILE_BYTES >> 20
        )));
    }
    Ok((text + "\n", envelope.sha256))
}

/// The line for a change, and its checksum.
pub fn change(earlier: &str, patch: Value) -> (String, String) {
    let change = Change { sha256: digest(earlier, &patch), patch };
    (serde_json::to_string(&change).unwrap_or_default() + "\n", change.sha256)
}

/// A save of this format with its changes worked in, so that it is one JSON value again.
pub fn settle(text: &str) -> Result<String> {
    whole(&open(text, Checksums::Checked)?.game).map(|(text, _)| text)
}

/// The text of a file that may be a save. A power cut can leave any bytes in place of a change, and those read as one
/// that was cut short.
pub fn read(platform: &'static dyn Platform, path: &Path) -> Result<String> {
    platform.read_text(path, limits::GAME_FILE_BYTES).or_else(|error| {
        let bytes = platform.read(path, limits::GAME_FILE_BYTES).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let is_all = (bytes.len() as u64) < limits::GAME_FILE_BYTES;
        if is_all && open(&text, Checksums::Checked).is_ok_and(|it| it.is_cut) { Ok(text) } else { Err(error) }
    })
}

pub struct Opened {
    pub format: u64,
    /// With its changes made.
    pub game: Value,
    /// Its last change was not written to the end, and so is left out. Nobody had been told of that change yet.
    pub is_cut: bool,
}

#[derive(PartialEq)]
pub enum Checksums {
    Checked,
    Trusted,
}

pub fn open(text: &str, checksums: Checksums) -> Result<Opened> {
    let not_a_save = || Error::input(msg!("this is not a saved game.", "esto no es una partida guardada."));
    let truncated = || {
        Error::input(msg!(
            "this save is truncated: it ends too early.",
            "esta partida está truncada: termina antes de tiempo."
        ))
    };
    let unreadable = |cause: serde_json::Error| match cause.line() {
        _ if cause.is_eof() => truncated(),
        line if text.contains("\"moonrule-save\"") => {
            Error::input(msg!("this save is damaged at line {line}.", "esta partida está dañada en la línea {line}."))
        }
        _ => not_a_save(),
    };
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let first = values.next().ok_or_else(truncated)?.map_err(unreadable)?;
    let format = first.get("moonrule-save").and_then(Value::as_u64).ok_or_else(not_a_save)?;
    if format > FORMAT {
        return Err(Error::input(msg!(
            "this save has format {format}, from a newer Moonrule. This one opens formats up to {FORMAT}.",
            "esta partida tiene el formato {format}, de un Moonrule más nuevo. Este abre hasta el formato {FORMAT}.",
        )));
    }
    let is_sound = |sum: &str, earlier: &str, it: &Value| checksums == Checksums::Trusted || sum == digest(earlier, it);
    let Envelope { mut sha256, mut game, .. } = serde_json::from_value(first).map_err(|_| edited())?;
    if format == 0 || !is_sound(&sha256, "", &game) {
        return Err(edited());
    }
    while let (rest, Some(value)) = (text[values.byte_offset()..].trim_start(), values.next()) {
        let change: Change =
            match value.map_err(unreadable).and_then(|it| serde_json::from_value(it).map_err(|_| edited())) {
                Err(_) if !rest.lines().skip(1).any(|later| later.contains("\"sha256\"")) => {
                    return Ok(Opened { format, game, is_cut: true });
                }
                change => change?,
            };
        let patch = Patch::deserialize(&change.patch).ok().filter(|_| is_sound(&change.sha256, &sha256, &change.patch));
        // Copying could double the game with each line, and we never write it.
        let patch = patch.filter(|patch| !patch.iter().any(|it| matches!(it, json_patch::PatchOperation::Copy(_))));
        json_patch::patch_unsafe(&mut game, &patch.ok_or_else(edited)?).map_err(|_| edited())?;
        sha256 = change.sha256;
    }
    Ok(Opened { format, game, is_cut: false })
}

pub fn edited() -> Error {
    Error::input(msg!(
        "this save was edited or damaged: its checksum does not match.",
        "esta partida fue editada o está dañada: su suma de control no coincide."
    ))
}
