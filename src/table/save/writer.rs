//! Writes a game once, and from then on only what has changed, so that a move costs the same however long the game is.

use super::format::{self, Head, Saved, SavedEntry};
use crate::play::{JournalEntry, Session};
use pack::{Layer, Result, RoleSlot, Sources, limits};
use serde_json::{Value, json};
use std::sync::Arc;

/// What one save holds so far.
pub struct SaveWriter {
    rules: Vec<Arc<Sources>>,
    /// The [`JournalEntry::stamp`] of each entry, and how many are in force.
    stamps: Vec<u64>,
    position: usize,
    head: Value,
    checksum: String,
    bytes: usize,
}

/// The position of an item in a list, to which it is added if it is new.
fn intern<T: Eq>(list: &mut Vec<Arc<T>>, item: &Arc<T>) -> usize {
    list.iter().rposition(|known| known == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}

impl SaveWriter {
    /// The whole text of a save, and the writer that can add to it.
    pub fn begin(session: &Session) -> Result<(SaveWriter, String)> {
        let (entries, mut rules, mut files) = (&session.history.entries, Vec::new(), Vec::new());
        let journal = entries.iter().map(|entry| saved_entry(entry, &mut rules)).collect();
        let head = head(session, &mut rules)?;
        let mut list_layer =
            |layer: &Layer| (layer.id.clone(), layer.files.iter().map(|file| intern(&mut files, file)).collect());
        let listed = rules.iter().map(|sources| sources.layers.iter().map(&mut list_layer).collect()).collect();
        let quirks = rules.iter().map(|it| it.quirks.clone()).enumerate().filter(|(_, it)| !it.is_empty()).collect();
        let saved = Saved { head, journal, rules: listed, files, quirks };
        let (text, checksum) = format::whole(&saved)?;
        let (stamps, position) = (entries.iter().map(|entry| entry.stamp).collect(), saved.head.position);
        Ok((SaveWriter { rules, stamps, position, head: json!(saved.head), checksum, bytes: text.len() }, text))
    }

    /// The line that brings the save up to date, and the writer that follows it. None if it must be written whole: after
    /// a change of rules, or when it has grown too large.
    pub fn update(mut self, session: &Session) -> Option<(SaveWriter, String)> {
        let (entries, known_rules) = (&session.history.entries, self.rules.len());
        let head = json!(head(session, &mut self.rules).ok()?);
        let mut patch: Vec<Value> = json_patch::diff(&self.head, &head).iter().map(|it| json!(it)).collect();
        // An entry that is in force is only ever made again together with all those after it.
        let in_force = self.position.min(session.history.position);
        let same = (0..in_force).rfind(|&at| self.stamps[at] == entries[at].stamp).map_or(0, |last| last + 1);
        for at in (entries.len()..self.stamps.len()).rev() {
            patch.push(json!({ "op": "remove", "path": format!("/journal/{at}") }));
        }
        for (at, entry) in entries.iter().enumerate().skip(same) {
            let op = match self.stamps.get(at) {
                Some(stamp) if *stamp == entry.stamp => continue,
                Some(_) => "replace",
                None => "add",
            };
            let value = saved_entry(entry, &mut self.rules);
            patch.push(json!({ "op": op, "path": format!("/journal/{at}"), "value": value }));
        }
        self.stamps.splice(same.., entries[same..].iter().map(|entry| entry.stamp));
        let (line, checksum) = format::change(&self.checksum, patch.into());
        let (bytes, position) = (self.bytes + line.len(), session.history.position);
        let fits = self.rules.len() == known_rules && (bytes as u64) < limits::GAME_FILE_BYTES;
        fits.then_some((SaveWriter { position, head, checksum, bytes, ..self }, line))
    }
}

fn saved_entry(entry: &JournalEntry, rules: &mut Vec<Arc<Sources>>) -> SavedEntry {
    SavedEntry {
        line: entry.line.clone(),
        moves: if entry.moves == [entry.line.as_str()] { Vec::new() } else { entry.moves.clone() },
        by_bots: entry.by_bots,
        rules: intern(rules, &entry.sources),
    }
}

fn head(session: &Session, rules: &mut Vec<Arc<Sources>>) -> Result<Head> {
    let (sources, deal) = (&session.stage.rules()?.sources, session.game().ok().map(|game| game.deal()));
    Ok(Head {
        written_by: env!("CARGO_PKG_VERSION").into(),
        created: session.created.clone(),
        pack: sources.id().into(),
        mode: deal.and_then(|deal| deal.mode).map(|mode| mode.to_string()),
        players: deal.map_or(0, |deal| deal.roles.len()),
        slots: deal.map(|deal| RoleSlot::write_list(&deal.slots)).unwrap_or_default(),
        roles: deal.iter().flat_map(|deal| &deal.roles).map(|role| role.to_string()).collect(),
        summary: Some(session.summary()?),
        position: session.history.position,
        loaded: intern(rules, sources),
        bots: session.bots.commands(),
        extra: session.extra.clone(),
    })
}
