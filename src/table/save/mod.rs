//! Saved games: the journal, with the files of every set of rules that it ran under.
//!
//! A save is opened by replaying it, so it depends on the play language and the dice, never on how state is laid out.

mod format;
mod summary;
#[cfg(test)]
mod tests;
pub mod upgrade;
mod writer;

pub use format::{read, settle};
pub use summary::{GameStatus, Peek, Summary};
pub use writer::SaveWriter;

use crate::play::{JournalEntry, Runner, Session};
use format::{Opened, Saved, SavedEntry};
use pack::{Error, ErrorKind, Layer, Result, Sources, Text, limits, msg};
use std::sync::Arc;

impl Session {
    /// The text of a saved game.
    pub fn to_text(&self) -> Result<String> {
        SaveWriter::begin(self).map(|(_, text)| text)
    }

    /// Opens the text of a saved game, and gives any warning about it. If that fails, this game is untouched.
    pub fn restore(&mut self, text: &str) -> Result<Option<Text>> {
        let Opened { format, game, is_cut } = format::open(text, format::Checksums::Checked)?;
        let mut saved: Saved = serde_json::from_value(game).map_err(|_| format::edited())?;
        let mut rules = saved.sources().ok_or_else(broken)?;
        if format == 1 {
            upgrade::rewrite(&mut saved, &mut rules);
        }
        let mut next = self.replay(saved, &Vec::from_iter(rules.into_iter().map(Arc::new)))?;
        if format == 1 {
            next = upgrade::add_room(next)?;
        }
        self.replace(next);
        Ok(is_cut.then(|| {
            msg!(
                "This save ends in the middle of a move, so it opens as it was before that move.",
                "Esta partida termina a mitad de una jugada, así que se abre como estaba antes de ella."
            )
        }))
    }

    /// Whether a text is a sound save of this game, at any point of it. A game that is played again from the start is
    /// the same game once it has made all the saved moves.
    pub(crate) fn is_game_of(&self, text: &str) -> bool {
        let opened = format::open(text, format::Checksums::Checked).ok().filter(|it| !it.is_cut);
        opened.and_then(|it| serde_json::from_value(it.game).ok()).is_some_and(|Saved { head, journal, .. }| {
            let is_same_pack = self.sources().is_ok_and(|sources| sources.id() == head.pack);
            let mut made = self.history.entries.iter().flat_map(|entry| &entry.moves);
            (is_same_pack && head.created == self.created)
                || journal.iter().flat_map(SavedEntry::moves).all(|saved| made.next() == Some(saved))
        })
    }

    fn replay(&self, saved: Saved, rules: &[Arc<Sources>]) -> Result<Session> {
        let Saved { head, journal, .. } = saved;
        if !(1..=journal.len()).contains(&head.position) {
            return Err(broken());
        }
        let mut next = self.blank();
        (next.extra, next.created) = (head.extra, head.created);
        for (at, saved) in journal.into_iter().enumerate() {
            let (moves, under) = (saved.moves().to_vec(), rules.get(saved.rules).ok_or_else(broken)?);
            let entry = JournalEntry::new(saved.line, moves, saved.by_bots, under.clone());
            if at >= head.position {
                next.history.entries.push(entry);
                continue;
            }
            let place = |error: Error| error.with_kind(ErrorKind::Input).at(format!("#{} `{}`", at + 1, entry.line));
            next.advance(Runner::replay(&self.packs, &next.stage, &entry, &entry.sources).map_err(place)?);
        }
        next.stage = next.stage.under(&self.packs, rules.get(head.loaded).ok_or_else(broken)?, None)?;
        for line in &head.bots {
            // A bot's seat may not exist at this position, if its setup was undone.
            let _ = next.execute(line.strip_prefix("bot ").map(|_| line).ok_or_else(broken)?);
        }
        Ok(next)
    }
}

impl Saved {
    /// Each set of rules, unless one is beyond what a pack can be.
    fn sources(&self) -> Option<Vec<Sources>> {
        let layer = |(id, listed): &(String, Vec<usize>)| {
            let file = |&at: &usize| self.files.get(at).filter(|it| it.text.len() as u64 <= limits::PACK_FILE_BYTES);
            let files = listed.iter().map(|at| file(at).cloned()).collect::<Option<_>>()?;
            (listed.len() <= limits::PACK_FILES).then(|| Layer { id: id.clone(), files })
        };
        let sources = |(at, layers): (usize, &Vec<_>)| {
            let quirks = self.quirks.iter().filter(|it| it.0 == at).flat_map(|it| it.1.clone()).collect();
            let layers: Vec<Layer> = layers.iter().map(layer).collect::<Option<_>>()?;
            (layers.len() <= limits::PACK_DEPTH + 1).then_some(Sources { layers, is_saved: true, quirks })
        };
        self.rules.iter().enumerate().map(sources).collect()
    }
}

fn broken() -> Error {
    Error::input(msg!(
        "this save is damaged: its parts do not fit together.",
        "esta partida está dañada: sus partes no encajan."
    ))
}
