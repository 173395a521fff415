//! What the checks found in one pack, as text and as JSON.

use super::finding::Finding;
use super::random_play::Unreached;
use engine::script::Detours;
use pack::{Lang, join, msg};
use serde_json::json;
use std::collections::HashSet;
use table::play::{Reply, Tone};

/// How many unreached things of one kind are named, among those that a pack only inherits.
const INHERITED_SHOWN: usize = 10;

#[derive(Default)]
pub struct PackReport {
    pub pack: String,
    pub findings: Vec<Finding>,
    pub games: u64,
    pub unreached: Vec<Unreached>,
    pub detours: Detours,
}

/// Leaves out what has been `shown`, so that a base pack's fault is shown once however many packs extend it.
pub fn findings_text(findings: &[Finding], shown: &mut HashSet<String>, lang: Lang) -> Reply {
    let mut reply = Reply::default();
    for text in findings.iter().map(|finding| finding.render(lang)).filter(|text| shown.insert(text.clone())) {
        reply.say(Tone::Plain, text + "\n");
    }
    reply
}

impl PackReport {
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_error()).count()
    }

    pub fn warnings(&self) -> usize {
        self.findings.len() - self.errors()
    }

    pub fn text(&self, was_played: bool, shown: &mut HashSet<String>, lang: Lang) -> Reply {
        let mut reply = findings_text(&self.findings, shown, lang);
        for detour in self.detours.iter() {
            reply.say(Tone::Faint, detour.text.get(lang));
        }
        self.name_unreached(&mut reply, lang);
        let (pack, games, errors, warnings) = (&self.pack, self.games, self.errors(), self.warnings());
        let counts =
            msg!("{pack}: {errors} error(s), {warnings} warning(s)", "{pack}: {errors} error(es), {warnings} aviso(s)");
        let summary =
            if was_played { counts.then(msg!("in {games} game(s)", "en {games} partida(s)")) } else { counts };
        reply.say(if self.findings.is_empty() { Tone::Good } else { Tone::Warning }, summary.get(lang));
        reply
    }

    /// One line for what the pack adds or changes, and one for what it inherits.
    fn name_unreached(&self, reply: &mut Reply, lang: Lang) {
        let pack = &self.pack;
        for part in self.unreached.chunk_by(|a, b| a.is_own == b.is_own) {
            let is_own = part[0].is_own;
            let kinds = part.chunk_by(|a, b| a.category == b.category).map(|kind| {
                let shown = if is_own { kind.len() } else { kind.len().min(INHERITED_SHOWN) };
                let more = (shown < kind.len()).then(|| format!("+{}", kind.len() - shown));
                let ids = kind[..shown].iter().map(|unreached| unreached.id.clone()).chain(more);
                format!("{} {}", kind[0].noun.get(lang), join(ids))
            });
            let list = kinds.collect::<Vec<_>>().join("; ");
            let (tone, line) = match is_own {
                true => (Tone::Plain, msg!("{pack}: never reached: {list}", "{pack}: nunca se llegó a: {list}")),
                false => (
                    Tone::Faint,
                    msg!(
                        "{pack}: inherited and never reached: {list}",
                        "{pack}: de lo heredado, nunca se llegó a: {list}"
                    ),
                ),
            };
            reply.say(tone, line.get(lang));
        }
    }

    pub fn to_json(&self, lang: Lang) -> serde_json::Value {
        let unreached = |it: &Unreached| json!({ "kind": it.category.key(), "id": it.id, "own": it.is_own });
        let detours =
            self.detours.iter().map(|it| json!({ "file": it.file, "line": it.line, "message": it.text.get(lang) }));
        json!({
            "id": self.pack,
            "errors": self.errors(),
            "warnings": self.warnings(),
            "games": self.games,
            "unreached": self.unreached.iter().map(unreached).collect::<Vec<_>>(),
            "off-fast-path": detours.collect::<Vec<_>>(),
            "findings": self.findings.iter().map(|finding| finding.to_json(lang)).collect::<Vec<_>>(),
        })
    }
}
