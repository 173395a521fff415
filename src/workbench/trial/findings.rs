//! What a trial has found, with each fault listed once however many games show it.

use super::target::Target;
use super::{Check, Finding};
use crate::base::{Error, ErrorKind, Severity, limits};

struct KeyedFinding {
    /// What tells it from other findings of its check.
    key: String,
    finding: Finding,
    /// The targets whose forcing may be all that caused it.
    doubts: Vec<Target>,
}

#[derive(Default)]
pub struct Findings(Vec<KeyedFinding>);

impl Findings {
    /// An error takes the place of a warning about the same thing.
    pub fn keep(&mut self, key: String, mut finding: Finding, doubts: &[Target]) {
        if !doubts.is_empty() {
            finding.fault.severity = Severity::Warning;
            finding.fault.message += " (This game was forced, with `put` or a role in another's place, so it may lack something that play would have set up.)";
        }
        let (is_full, kept) = (self.0.len() >= limits::FAULTS, KeyedFinding { key, finding, doubts: doubts.to_vec() });
        match self.0.iter_mut().find(|old| old.key == kept.key && old.finding.check == kept.finding.check) {
            Some(old) if kept.finding.is_error() && !old.finding.is_error() => *old = kept,
            None if !is_full => self.0.push(kept),
            _ => {}
        }
    }

    /// Leaves out what only a forced game showed, if play then got to the same targets by itself.
    pub fn finish(self, came_by_itself: impl Fn(Target) -> bool) -> impl Iterator<Item = Finding> {
        let stands = move |kept: &KeyedFinding| {
            kept.doubts.is_empty() || !kept.doubts.iter().all(|&doubt| came_by_itself(doubt))
        };
        self.0.into_iter().filter(stands).map(|kept| kept.finding)
    }
}

/// The finding for an error that stopped a game, with what tells it from others.
pub fn of_error(error: &Error) -> (String, Finding) {
    if error.kind() == ErrorKind::Refused {
        let message = format!(
            "a script refused a choice that the menu offered, which stops bots: \"{error}\" Keep it off the menu with `who`, `when` or `options`"
        );
        return (String::new(), Finding::error(Check::Script, None, message));
    }
    let message = error.to_string();
    (message.split(": ").next().unwrap_or_default().to_owned(), Finding::error(Check::Script, None, message))
}

/// The targets whose forcing could be to blame: the script refused, or met `()` where the rules would have left a value.
/// An entry in a seat's hands needs nothing else set up.
pub fn doubts(error: &Error, imposed: &[Target]) -> Vec<Target> {
    let message = error.to_string();
    let lacks = error.kind() == ErrorKind::Refused || ["()", "found nothing"].iter().any(|sign| message.contains(sign));
    imposed.iter().copied().filter(|target| lacks && !matches!(target, Target::Entry(..))).collect()
}
