//! `why`: picks the acts and effects that explain what last happened to a seat, or what was prevented.

use super::Game;
use pack::state::{Cause, CauseKind, Change, LogEntry, Note, Origin, SeatId, SeatSet, Subject};
use pack::{Display, Id, Lang, TARGET, Waits};

/// One phase's notes.
struct Episode<'a> {
    phase: Id,
    round: i64,
    notes: Vec<&'a Note>,
}

/// One link of an explanation.
pub struct Explanation {
    pub step: Option<Id>,
    pub text: String,
    pub origin: Option<Origin>,
}

impl Game {
    /// The phase in which something last happened to a seat, and its explanation. For a dead seat, that is its death.
    pub fn why(&self, seat: SeatId, lang: Lang) -> Option<(String, Vec<Explanation>)> {
        let is_dead = !self.state.living.contains(seat);
        let death = is_dead.then(|| self.episode(|note| note.change == Change::Killed(seat))).flatten();
        let episode = death.or_else(|| self.episode(|note| note.change.involves(seat)))?;
        let links = self.links(&relevant(&episode.notes, seat), lang);
        Some((self.words(lang).phase(episode.phase, episode.round), links))
    }

    /// Explains every note after the log's first `mark` entries, for `step`. Events are left out: the story shows them.
    pub fn links_since(&self, mark: usize, lang: Lang) -> Vec<Explanation> {
        let untold = self.state.log.since(mark).into_iter().filter_map(|entry| match entry {
            LogEntry::Note(note) if !matches!(note.change, Change::Told(_)) => Some(&**note),
            _ => None,
        });
        self.links(&self.without_routine(untold.collect()), lang)
    }

    /// The latest phase that has such a note. If all that it has is an act chosen earlier, as a pardon that is spent
    /// at nightfall, it is told with the phase before.
    fn episode(&self, wanted: impl Fn(&Note) -> bool) -> Option<Episode<'_>> {
        let mut notes = Vec::new();
        let is_talk = |note: &Note| match &note.change {
            Change::Told(event) => self.content().events.get(&event.id).is_some_and(|event| event.chat),
            change => change.subject().filter(|act| act.is_act).is_some_and(|act| {
                self.content().actions.get(&act.kind).is_some_and(|action| action.optional && action.takes_text())
            }),
        };
        for entry in self.state.log.newest_first() {
            match entry {
                LogEntry::Note(note) if !is_talk(note) => notes.push(&**note),
                LogEntry::Phase { phase, round, .. } => {
                    let kept = self.without_routine(notes.iter().rev().copied().collect());
                    let found = Vec::from_iter(kept.iter().filter(|note| wanted(note)));
                    let passes = self.content().phases.get(phase).is_some_and(|it| it.waits == Waits::Never);
                    if found.is_empty() {
                        notes.clear();
                    } else if !passes || found.iter().any(|note| note.change.act_run().is_none()) {
                        return Some(Episode { phase: *phase, round: *round, notes: kept });
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// Drops bookkeeping notes: writes of a property that no seat caused, and that changed it for most of the living.
    fn without_routine<'a>(&self, mut notes: Vec<&'a Note>) -> Vec<&'a Note> {
        let uncaused = |note: &Note| match note.change {
            Change::Set(Some(seat), property, _) if note.cause.is_none() => Some((property, seat)),
            _ => None,
        };
        let writes: Vec<(Id, SeatId)> = notes.iter().filter_map(|note| uncaused(note)).collect();
        let is_routine = |property: Id| {
            let seats: SeatSet = writes.iter().filter(|(id, _)| *id == property).map(|(_, seat)| *seat).collect();
            let is_bar = self.content().properties.get(&property).is_some_and(|found| found.display == Display::Bar);
            !is_bar && seats.len() > 2 && seats.len() * 2 > self.state.living.len()
        };
        notes.retain(|note| uncaused(note).is_none_or(|(property, _)| !is_routine(property)));
        notes
    }
}

/// The notes about a seat, those about the same acts and effects, and whatever hindered the seats behind them.
fn relevant<'a>(notes: &[&'a Note], seat: SeatId) -> Vec<&'a Note> {
    let own_effects: Vec<&Subject> =
        notes.iter().filter_map(|note| note.change.subject()).filter(|subject| subject.by == Some(seat)).collect();
    let is_in_its_way = |note: &Note| matches!(&note.change, Change::Recorded(other) if own_effects.iter().any(|own| own.is_weighed_against(other)));
    let mut chosen: Vec<bool> = notes
        .iter()
        .map(|note| {
            note.change.involves(seat) || note.cause.is_some_and(|cause| cause.seat == seat) || is_in_its_way(note)
        })
        .collect();
    loop {
        let picked = || notes.iter().zip(&chosen).filter(|(_, chosen)| **chosen).map(|(note, _)| note);
        // The acts and effects to follow, as (kind, source, target). An act matches with any target, and an effect only
        // with its own.
        let mut threads: Vec<(Id, SeatId, Option<SeatId>)> = Vec::new();
        for note in picked() {
            let left_on = if let Change::Recorded(effect) = &note.change { effect.target } else { None };
            if let Some(Cause { seat, kind: CauseKind::Record(kind) }) = note.cause {
                threads.push((kind, seat, left_on));
            }
            if let Some((subject, by)) = note.change.subject().and_then(|subject| Some((subject, subject.by?))) {
                let is_moved = matches!(note.change, Change::Altered(_, field, _) if field == TARGET);
                threads.push((subject.kind, by, subject.target.filter(|_| !subject.is_act && !is_moved)));
            }
        }
        let actors: SeatSet = threads.iter().map(|(_, by, _)| *by).collect();
        let hindered: SeatSet =
            picked().filter(|note| note.cause.is_none()).filter_map(|note| note.change.hinders()).collect();
        let is_followed = |subject: &Subject| {
            threads.iter().any(|&(kind, by, target)| {
                (kind, Some(by)) == (subject.kind, subject.by)
                    && (subject.is_act || target.is_none() || target == subject.target)
            })
        };
        let belongs = |note: &Note| {
            note.change.subject().is_some_and(is_followed)
                || note.change.hinders().is_some_and(|actor| actors.contains(actor))
                || (matches!(&note.change, Change::Ran(subject) if subject.is_act)
                    && hindered.iter().any(|actor| note.change.befalls(actor)))
        };
        let wider: Vec<bool> = notes.iter().zip(&chosen).map(|(note, chosen)| *chosen || belongs(note)).collect();
        if wider == chosen {
            return picked().copied().collect();
        }
        chosen = wider;
    }
}
