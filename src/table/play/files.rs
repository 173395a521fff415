//! The commands that take a file: `save`, `load` and `record`.

use super::syntax::{Command, Cursor};
use super::{Line, Reply, Session, Tone, Verb, quote_path};
use crate::product::{Product, Seal};
use pack::{Result, Writing, msg};
use std::path::Path;

impl Session {
    /// `typed` is the line before it was normalized.
    pub(super) fn use_file(&mut self, verb: Verb, words: &mut Cursor, typed: &str, reply: &mut Reply) -> Result<()> {
        // Try the path exactly as typed first: a file's name may have characters that normalizing changes, such as a
        // no-break space.
        let platform = self.platform();
        let exact = match Command::parse(typed) {
            Ok(Command::Verb(_, mut words)) => words.path(platform).ok().filter(|it| platform.kind_of(it).is_some()),
            _ => None,
        };
        let plain = words.path(platform);
        let path = &exact.map_or(plain, Ok)?;
        let name = path.display().to_string();
        let done = match verb {
            _ if name.is_empty() => return Err(verb.misused()),
            Verb::Load => {
                let warning = self.restore(&crate::save::read(platform, path)?).map_err(|error| error.at(&name))?;
                if let Some(warning) = warning {
                    self.say(reply, Tone::Warning, &warning);
                }
                msg!("Loaded {name}.", "Se cargó {name}.")
            }
            Verb::Save => self.save(path).map(|()| msg!("Saved to {name}.", "Guardado en {name}."))?,
            _ => {
                self.record(path)?;
                let word = quote_path(&name);
                msg!(
                    "Recorded {name}. Run it with `moonrule test {word}`.",
                    "Grabado {name}. Pruébalo con `moonrule probar {word}`."
                )
            }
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
    fn save(&self, path: &Path) -> Result<()> {
        // A front end's `extra` data may be secret, such as the web host's tokens.
        let how = if self.extra.is_null() { Writing::Replace } else { Writing::Secret };
        let name = msg!("a save of this game", "una copia de esta partida");
        let save = Product { platform: self.platform(), name, is_earlier: &|old| self.is_game_of(old) };
        save.write(path, &self.to_text()?, how)
    }

    fn record(&mut self, path: &Path) -> Result<()> {
        let (text, seal) = (self.scenario()?, Seal::for_scenario());
        // A game that is played again from the start is the same game once it has made all the recorded moves.
        let is_continued = |old: &str| {
            let mut made = commands(&text);
            commands(old).all(|line| made.next() == Some(line))
        };
        let is_earlier =
            &|old: &str| seal.is_on(old) && (self.recordings.iter().any(|it| it == old) || is_continued(old));
        let name = msg!("an unedited recording of this game", "una grabación sin editar de esta partida");
        let recording = Product { platform: self.platform(), name, is_earlier };
        let sealed = seal.put_on(&text);
        recording.write(path, &sealed, Writing::Replace).map(|()| self.recordings.push(sealed))
    }
}

/// The lines of a recording that play it.
fn commands(recording: &str) -> impl Iterator<Item = &str> {
    recording.lines().filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("expect "))
}
