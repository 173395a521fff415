//! Gives a seat what it was told in a copy of the game, in place of what it was told in the real one.

use pack::state::{Audience, Change, Event, Insight, Log, LogEntry, RoleIx, SeatId, SeatSet, SideIx, State};

/// A seat's role, its change of side and whether it lives.
pub fn fate(state: &State, seat: SeatId) -> Option<(RoleIx, Option<SideIx>, bool)> {
    state.seats.get(seat.index()).map(|it| (it.role, it.side, state.living.contains(seat)))
}

#[derive(Clone, Copy)]
pub struct Retelling<'a> {
    pub believed: &'a State,
    /// How long the log was when the copy was made.
    pub mark: usize,
}

impl Retelling<'_> {
    pub fn events_in(&self, state: &State) -> Vec<Event> {
        let events = state.log.since(self.mark).into_iter().filter(|entry| matches!(entry, LogEntry::Event(_)));
        events.filter_map(event_in).cloned().collect()
    }

    /// Of the private events that only one game tells the seat, it loses those that `drops` accepts, and gets those of
    /// the copy that `adds` does. What both tell it stays as it is, and gives the rest their places.
    pub fn swap_events(
        &self,
        seat: SeatId,
        state: &mut State,
        drops: impl Fn(&Event) -> bool,
        adds: impl Fn(&Event) -> bool,
    ) {
        let is_heard = |entry: &&LogEntry| event_in(entry).is_some_and(|event| event.audience.includes(seat));
        let mut due = Vec::from_iter(self.believed.log.since(self.mark).into_iter().filter(is_heard));
        let tell = |log: &mut Log, entries: &[&LogEntry]| {
            let is_added = |event: &Event| event.audience != Audience::Everyone && adds(event);
            for entry in entries.iter().filter(|it| event_in(it).is_some_and(is_added)) {
                push_to(log, entry, |_| seat.into());
            }
        };
        for entry in state.log.take_since(self.mark) {
            if !is_heard(&&entry) {
                state.log.push(entry);
            } else if let Some(at) = due.iter().position(|other| is_alike(&entry, other)) {
                tell(&mut state.log, &due[..at]);
                due.drain(..=at);
                state.log.push(entry);
            } else if event_in(&entry).is_some_and(&drops) {
                push_to(&mut state.log, &entry, |hearers| hearers - seat.into());
            } else {
                state.log.push(entry);
            }
        }
        tell(&mut state.log, &due);
    }

    /// Of the insights that fit, those that the copy lacks go. Those that only it has may come.
    pub fn swap_insights(&self, state: &mut State, fits: impl Fn(&Insight) -> bool, adds: bool) {
        state.insights.retain(|it| !fits(it) || self.believed.insights.contains(it));
        for insight in self.believed.insights.iter().filter(|it| adds && fits(it)) {
            if !state.insights.contains(insight) {
                state.insights.push(insight.clone());
            }
        }
    }
}

/// The event that an entry is, or is the note of.
fn event_in(entry: &LogEntry) -> Option<&Event> {
    match entry {
        LogEntry::Event(event) => Some(event),
        LogEntry::Note(note) if let Change::Told(event) = &note.change => Some(event),
        _ => None,
    }
}

fn is_alike(a: &LogEntry, b: &LogEntry) -> bool {
    let is_public = |event: &Event| event.audience == Audience::Everyone;
    std::mem::discriminant(a) == std::mem::discriminant(b)
        && event_in(a).zip(event_in(b)).is_some_and(|(a, b)| a.says_the_same(b) && is_public(a) == is_public(b))
}

/// Logs an entry. A private event gets other hearers, and with none it is left out.
fn push_to(log: &mut Log, entry: &LogEntry, hearers: impl Fn(SeatSet) -> SeatSet) {
    let mut entry = entry.clone();
    let event = match &mut entry {
        LogEntry::Event(event) => Some(event),
        LogEntry::Note(note) => match &mut note.change {
            Change::Told(event) => Some(event),
            _ => None,
        },
        _ => None,
    };
    if let Some(Event { audience: Audience::Only(seats), .. }) = event {
        *seats = hearers(*seats);
        if seats.is_empty() {
            return;
        }
    }
    log.push(entry);
}
