//! What random play has found, with each fault listed once however many games show it.

use super::target::Target;
use super::{Check, Finding};
use pack::{Error, ErrorKind, Severity, limits, msg};

struct KeyedFinding {
    /// Identifies the finding among those of its check, so that duplicates are dropped.
    key: String,
    finding: Finding,
    /// The forced targets, if forcing them may be the only cause of the finding.
    doubts: Vec<Target>,
}

#[derive(Default)]
pub struct Findings(Vec<KeyedFinding>);

impl Findings {
    /// Adds a finding, unless it is a duplicate. An error replaces a warning with the same key. With `doubts`, the
    /// finding is only a warning.
    pub fn keep(&mut self, key: String, mut finding: Finding, doubts: &[Target]) {
        if !doubts.is_empty() {
            finding.fault.severity = Severity::Warning;
            finding.fault.message = finding.fault.message.then(msg!(
                "(This game was forced, with `put` or a role in another's place, so it may lack something that play \
                 would have set up.)",
                "(Esta partida se forzó, con `put` o con un rol en el lugar de otro, así que puede faltarle algo que \
                 el juego normal habría preparado.)"
            ));
        }
        let (is_full, kept) = (self.0.len() >= limits::FAULTS, KeyedFinding { key, finding, doubts: doubts.to_vec() });
        match self.0.iter_mut().find(|old| old.key == kept.key && old.finding.check == kept.finding.check) {
            Some(old) if kept.finding.is_error() && !old.finding.is_error() => *old = kept,
            None if !is_full => self.0.push(kept),
            _ => {}
        }
    }

    /// The findings, except those that forcing may have caused, if unforced play also reached all of the same targets.
    pub fn finish(self, came_by_itself: impl Fn(Target) -> bool) -> impl Iterator<Item = Finding> {
        let stands = move |kept: &KeyedFinding| {
            kept.doubts.is_empty() || !kept.doubts.iter().all(|&doubt| came_by_itself(doubt))
        };
        self.0.into_iter().filter(stands).map(|kept| kept.finding)
    }
}

/// The finding for an error that stopped a game, with its key for removing duplicates.
pub fn of_error(error: &Error) -> (String, Finding) {
    if error.kind() == ErrorKind::Refused {
        let message = msg!(
            "a script refused a choice that the menu offered, which stops bots: \"{error}\" Keep it off the menu with \
             `who`, `when` or `options`",
            "un script rechazó una elección que el menú ofrecía, y eso detiene a los bots: «{error}» Quítala del menú \
             con `who`, `when` u `options`",
            error = error.text()
        );
        return (String::new(), Finding::error(Check::Script, None, message));
    }
    let message = error.to_string();
    (message.split(": ").next().unwrap_or_default().to_owned(), Finding::error(Check::Script, None, error.clone()))
}

/// The forced targets that may be to blame for an error: all of them if the script refused, or found `()` where normal
/// play would have set a value. Entries are never blamed, since giving one to a seat needs no other setup.
pub fn doubts(error: &Error, imposed: &[Target]) -> Vec<Target> {
    let message = error.to_string();
    let lacks = error.kind() == ErrorKind::Refused || ["()", "found nothing"].iter().any(|sign| message.contains(sign));
    imposed.iter().copied().filter(|target| lacks && !matches!(target, Target::Entry(..))).collect()
}
