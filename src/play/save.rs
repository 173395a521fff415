//! Saved games: the journal, with the files of every set of rules that it ran under.
//!
//! A save is opened by replaying it, so it depends on the play language and the dice, never on how state is laid out.

use super::history::History;
use super::record::HEADERS;
use super::syntax::{Command, Cursor};
use super::{JournalEntry, Line, Reply, Runner, Session, Summary, Tone, Verb, quote};
use crate::base::{Error, ErrorKind, Result, SourceFile, files, limits, msg};
use crate::pack::{Layer, RoleSlot, Sources};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{path::Path, sync::Arc};

/// The version of the save format that this release writes. It opens this one and all before it.
const FORMAT: u64 = 1;

/// The outer object of a save, which is the same in every format.
#[derive(Serialize, Deserialize)]
struct Envelope<G> {
    #[serde(rename = "moonrule-save")]
    format: u64,
    /// The hash of `game` as compact JSON, so that it survives changes of indentation and line ends.
    sha256: String,
    game: G,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Saved {
    /// From `written-by` to `summary`, the fields are for people and other programs. Loading does not need them.
    written_by: String,
    created: String,
    pack: String,
    mode: Option<String>,
    players: usize,
    slots: String,
    roles: Vec<String>,
    #[serde(skip_deserializing)]
    summary: Option<Summary>,
    journal: Vec<SavedEntry>,
    /// How many of the journal's entries are in force. The rest have been undone.
    position: usize,
    /// The index in `rules` of the rules now loaded.
    loaded: usize,
    bots: Vec<String>,
    extra: serde_json::Value,
    /// Each set of rules: its packs, base first, each with its positions in `files`.
    rules: Vec<Vec<(String, Vec<usize>)>>,
    files: Vec<Arc<SourceFile>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct SavedEntry {
    line: String,
    /// Left out when the line is its own one move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    by_bots: bool,
    rules: usize,
}

fn digest(game: &impl Serialize) -> String {
    Sha256::digest(serde_json::to_vec(game).unwrap_or_default()).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The position of an item in a list, to which it is added if it is new.
fn intern<T: Eq>(list: &mut Vec<Arc<T>>, item: &Arc<T>) -> usize {
    list.iter().rposition(|known| known == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}

impl Session {
    /// Runs `save`, `load` or `record`. `typed` is the line before it was normalized.
    pub(super) fn use_file(&mut self, verb: Verb, words: &mut Cursor, typed: &str, reply: &mut Reply) -> Result<()> {
        // Try the path exactly as typed first: a file's name may have characters that normalizing changes, such as a
        // no-break space.
        let exact = match Command::parse(typed) {
            Ok(Command::Verb(_, mut words)) => words.path().ok().filter(|path| path.exists()),
            _ => None,
        };
        let plain = words.path();
        let path = &exact.map_or(plain, Ok)?;
        let name = path.display().to_string();
        let done = match verb {
            _ if name.is_empty() => return Err(verb.misused()),
            Verb::Load => self.load(path).map(|()| msg!("Loaded {name}.", "Se cargó {name}."))?,
            Verb::Save => {
                if path.is_file()
                    && !files::read(path, limits::GAME_FILE_BYTES)
                        .is_ok_and(|old| old.is_empty() || old.contains("\"moonrule-save\""))
                {
                    return Err(Error::input(msg!(
                        "{name} exists and is not a saved game. Pick another name.",
                        "{name} ya existe y no es una partida guardada. Elige otro nombre."
                    )));
                }
                self.save(path).map(|()| msg!("Saved to {name}.", "Guardado en {name}."))?
            }
            _ if path.is_file()
                && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("play"))
                && !files::read(path, limits::GAME_FILE_BYTES)
                    .is_ok_and(|old| old.is_empty() || HEADERS.iter().any(|header| old.starts_with(header))) =>
            {
                return Err(Error::input(msg!(
                    "{name} exists and is not a scenario. Pick another name.",
                    "{name} ya existe y no es un escenario. Elige otro nombre."
                )));
            }
            _ => files::write(path, &self.scenario()?).map(|()| {
                let word = quote(&name);
                msg!(
                    "Recorded {name}. Run it with `moonrule test {word}`.",
                    "Grabado {name}. Pruébalo con `moonrule probar {word}`."
                )
            })?,
        };
        self.say(reply, Tone::Good, &done);
        if verb == Verb::Load {
            reply.lines.extend(self.execute("state").unwrap_or_default().lines);
            reply.lines.extend(self.pack_has_changed());
        }
        Ok(())
    }

    /// A warning, if the game runs under other files than the pack has now.
    pub fn pack_has_changed(&self) -> Option<Line> {
        let sources = &self.stage.rules().ok()?.sources;
        self.packs.read(sources.id()).ok().filter(|now| now != sources)?;
        let differs = msg!(
            "The pack has changed since. The game keeps the rules it was saved with until you `reload`.",
            "El paquete ha cambiado desde entonces. La partida conserva sus reglas hasta que escribas `recargar`.",
        );
        Some(Line { tone: Tone::Warning, text: differs.get(self.lang).to_owned() })
    }

    /// Writes the game to a file. If that fails, any old file stays whole.
    pub fn save(&self, path: &Path) -> Result<()> {
        // A front end's `extra` data may be secret, such as the web host's tokens.
        let write = if self.extra.is_null() { files::write } else { files::write_private };
        write(path, &self.to_text()?)
    }

    /// Opens a saved game. If that fails, this one is untouched.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let text = files::read(path, limits::GAME_FILE_BYTES)?;
        self.restore(&text).map_err(|error| error.at(path.display()))
    }

    /// The text of a saved game.
    pub fn to_text(&self) -> Result<String> {
        let (mut rules, mut files) = (Vec::new(), Vec::new());
        let journal = self.history.entries.iter().map(|entry| SavedEntry {
            line: entry.line.clone(),
            moves: if entry.moves == [entry.line.as_str()] { Vec::new() } else { entry.moves.clone() },
            by_bots: entry.by_bots,
            rules: intern(&mut rules, &entry.sources),
        });
        let journal = journal.collect();
        let sources = &self.stage.rules()?.sources;
        let loaded = intern(&mut rules, sources);
        let mut list_layer =
            |layer: &Layer| (layer.id.clone(), layer.files.iter().map(|file| intern(&mut files, file)).collect());
        let rules = rules.iter().map(|sources| sources.layers.iter().map(&mut list_layer).collect()).collect();
        let deal = self.game().ok().map(|game| game.deal());
        let saved = Saved {
            written_by: env!("CARGO_PKG_VERSION").into(),
            created: self.created.to_string(),
            pack: sources.id().into(),
            mode: deal.and_then(|deal| deal.mode).map(|mode| mode.to_string()),
            players: deal.map_or(0, |deal| deal.roles.len()),
            slots: deal.map(|deal| RoleSlot::write_list(&deal.slots)).unwrap_or_default(),
            roles: deal.iter().flat_map(|deal| &deal.roles).map(|role| role.to_string()).collect(),
            summary: Some(self.summary()?),
            journal,
            position: self.history.position,
            loaded,
            bots: self.bots.commands(),
            extra: self.extra.clone(),
            rules,
            files,
        };
        let text = serde_json::to_string_pretty(&Envelope { format: FORMAT, sha256: digest(&saved), game: saved })
            .map_err(|cause| Error::input(cause.to_string()))?;
        if text.len() as u64 >= limits::GAME_FILE_BYTES {
            return Err(Error::input(msg!(
                "this game is over the limit of {} MB for a save.",
                "esta partida supera el límite de {} MB para guardarse.",
                limits::GAME_FILE_BYTES >> 20
            )));
        }
        Ok(text + "\n")
    }

    /// Opens the text of a saved game. If that fails, this one is untouched.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        let saved = open(text)?;
        let broken = || {
            Error::input(msg!(
                "this save is damaged: its parts do not fit together.",
                "esta partida está dañada: sus partes no encajan."
            ))
        };
        let layer = |(id, listed): &(String, Vec<usize>)| {
            let files = listed.iter().map(|&at| {
                saved.files.get(at).filter(|file| file.text.len() as u64 <= limits::PACK_FILE_BYTES).cloned()
            });
            Some(Layer { id: id.clone(), files: files.collect::<Option<_>>()? })
                .filter(|layer| layer.files.len() <= limits::PACK_FILES)
        };
        let sources = |layers: &Vec<_>| {
            Some(Arc::new(Sources { layers: layers.iter().map(layer).collect::<Option<_>>()? }))
                .filter(|_| layers.len() <= limits::PACK_DEPTH)
        };
        let rules: Vec<Arc<Sources>> = saved.rules.iter().map(sources).collect::<Option<_>>().ok_or_else(broken)?;
        if !(1..=saved.journal.len()).contains(&saved.position) {
            return Err(broken());
        }

        let mut next = Session {
            extra: saved.extra,
            created: saved.created.parse().map_err(|_| broken())?,
            history: History::default(),
            ..self.blank()
        };
        for (at, SavedEntry { line, moves, by_bots, rules: under }) in saved.journal.into_iter().enumerate() {
            let moves = if moves.is_empty() { vec![line.clone()] } else { moves };
            let entry = JournalEntry {
                line,
                moves,
                by_bots,
                sources: rules.get(under).ok_or_else(broken)?.clone(),
                mark: 0,
                checkpoint: None,
            };
            if at >= saved.position {
                next.history.entries.push(entry);
                continue;
            }
            let (stage, entry) = Runner::replay(&self.packs, &next.stage, &entry, &entry.sources)
                .map_err(|error| error.with_kind(ErrorKind::Input).at(format!("#{} `{}`", at + 1, entry.line)))?;
            next.history.put(entry, &stage);
            next.stage = stage;
        }
        next.stage = next.stage.migrate(&self.packs, rules.get(saved.loaded).ok_or_else(broken)?, None)?;
        for line in &saved.bots {
            // A bot's seat may not exist at this position, if its setup was undone.
            let _ = next.execute(line.strip_prefix("bot ").map(|_| line).ok_or_else(broken)?);
        }
        self.replace(next);
        Ok(())
    }
}

fn open(text: &str) -> Result<Saved> {
    let not_a_save = || Error::input(msg!("this is not a saved game.", "esto no es una partida guardada."));
    let json: serde_json::Value = serde_json::from_str(text).map_err(|cause| match cause.line() {
        _ if cause.is_eof() => Error::input(msg!(
            "this save is truncated: it ends too early.",
            "esta partida está truncada: termina antes de tiempo."
        )),
        line if text.contains("\"moonrule-save\"") => {
            Error::input(msg!("this save is damaged at line {line}.", "esta partida está dañada en la línea {line}."))
        }
        _ => not_a_save(),
    })?;
    let format = json.get("moonrule-save").and_then(serde_json::Value::as_u64).ok_or_else(not_a_save)?;
    if format > FORMAT {
        return Err(Error::input(msg!(
            "this save has format {format}, from a newer Moonrule. This one opens formats up to {FORMAT}.",
            "esta partida tiene el formato {format}, de un Moonrule más nuevo. Este abre hasta el formato {FORMAT}.",
        )));
    }
    let edited = || {
        Error::input(msg!(
            "this save was edited or damaged: its checksum does not match.",
            "esta partida fue editada o está dañada: su suma de control no coincide."
        ))
    };
    let envelope: Envelope<serde_json::Value> = serde_json::from_value(json).map_err(|_| edited())?;
    if format == 0 || envelope.sha256 != digest(&envelope.game) {
        return Err(edited());
    }
    serde_json::from_value(envelope.game).map_err(|_| edited())
}
