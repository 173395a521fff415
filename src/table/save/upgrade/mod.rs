//! All that we know of format 1, which Moonrule 0.1 wrote. Nothing else in the program knows that it existed.
//!
//! A save of that format has today's fields. Its rules lack the common layer, and were loaded by a program that kept
//! clashing names apart by itself. So they are rewritten here, once, into text that means the same today.

mod functions;
mod ids;
mod room;
mod texts;

pub(crate) use room::add_room;

use super::format::Saved;
use pack::{COMMON, Layer, Quirk, SourceFile, Sources};
use std::sync::Arc;
use texts::Texts;

/// The common layer as it was then. Never edit these.
const COMMON_FILES: [(&str, &str); 2] = [
    ("content/common/modifiers.toml", include_str!("common/modifiers.toml")),
    ("rules/common/claims.rhai", include_str!("common/claims.rhai")),
];

pub(super) fn rewrite(saved: &mut Saved, rules: &mut [Sources]) {
    room::rename_fields(&mut saved.head.extra);
    room::settle_list(saved);
    for (at, sources) in rules.iter_mut().enumerate() {
        let mut texts = Texts::of(sources);
        let known = ids::Vocabulary::of(&mut texts);
        let renamed = ids::rename_taken(&mut texts, &known);
        for entry in saved.journal.iter_mut().filter(|entry| entry.rules == at) {
            entry
                .moves
                .iter_mut()
                .chain([&mut entry.line])
                .for_each(|line| ids::rename_in_move(line, &renamed, &known));
        }
        // The common script was loaded only for a pack with claims, and clashed with nothing otherwise.
        let common = &COMMON_FILES[..if texts.has(&["deal", "claims"]) { 2 } else { 1 }];
        let files = common.iter().map(|&(path, text)| Arc::new(SourceFile { path: path.into(), text: text.into() }));
        texts.add_lowest(&Layer { id: COMMON.into(), files: files.collect() });
        functions::rename_clashing(&mut texts);
        (sources.layers, sources.quirks) = (texts.into_layers(), Quirk::all());
    }
}

/// The autosaves that had no number in their names: what follows the front end in each name, and the game's number.
/// `read` gives the text of the front end's file with some ending, and `taken` has the numbers of its other games.
pub fn unnumbered_autosaves(read: impl Fn(&str) -> Option<String>, taken: &[u64]) -> [(&'static str, u64); 2] {
    let noted = read("number").and_then(|text| text.trim().parse::<u32>().ok()).map(u64::from);
    let next = taken.iter().max().unwrap_or(&0) + 1;
    let latest = noted.filter(|it| *it > 0 && !taken.contains(it)).unwrap_or(next);
    [("save", latest), ("previous.save", if taken.contains(&0) { next.max(latest) + 1 } else { 0 })]
}
