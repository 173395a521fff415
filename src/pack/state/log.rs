//! What has happened: events with their audiences.

use super::{Fields, Measurement, Note, Remark, SeatId, SeatSet};
use crate::{Id, Text};

/// A list whose clones share their entries.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    entries: rpds::List<LogEntry>,
    /// The newest first. They are kept apart from the entries because saves hold positions among those.
    pub ballots: rpds::List<Ballot>,
    /// What `measure` was given, the newest first. None unless the game is played for the pack's reports.
    pub measurements: Option<rpds::List<Measurement>>,
    /// Whether notes and ballots are kept. The fast path turns this off.
    pub traced: bool,
    /// Roughly how many bytes scripts have written into the game. The count is the same whether or not notes are kept.
    pub weight: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    /// A phase opened.
    Phase {
        phase: Id,
        round: i64,
        audience: Audience,
    },
    Event(Event),
    Remark(Box<Remark>, Audience),
    Note(Box<Note>),
    /// A script's `print`.
    Print(String),
    Ended {
        winners: SeatSet,
    },
}

/// A choice as it stood when its phase closed: an open one, or any in a secret phase.
#[derive(Clone, Debug, PartialEq)]
pub struct Ballot {
    /// How long the log was.
    pub at: usize,
    pub choice: Text,
    /// Who had made it. None in a secret phase, where the text says that too.
    pub voters: Option<SeatSet>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: Id,
    pub fields: Fields,
    pub audience: Audience,
    pub round: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Audience {
    #[default]
    Everyone,
    Only(SeatSet),
}

impl Event {
    /// Whether two are the same, whoever hears them.
    pub fn says_the_same(&self, other: &Event) -> bool {
        self.id == other.id && self.fields == other.fields
    }
}

impl Audience {
    pub fn includes(&self, seat: SeatId) -> bool {
        match self {
            Audience::Everyone => true,
            Audience::Only(seats) => seats.contains(seat),
        }
    }
}

impl Log {
    pub fn push(&mut self, entry: LogEntry) {
        self.entries.push_front_mut(entry);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &LogEntry> {
        self.entries.iter()
    }

    /// Whether this log starts with all the entries of `earlier`.
    pub fn continues(&self, earlier: &Log) -> bool {
        let Some(later) = self.len().checked_sub(earlier.len()) else { return false };
        // Logs that share an entry share all those before it.
        let shared = self.newest_first().nth(later).zip(earlier.newest_first().next());
        shared.is_none_or(|(ours, theirs)| std::ptr::eq(ours, theirs))
    }

    /// Whether both logs have the same entries and measurements, ignoring notes.
    pub fn tells_the_same(&self, other: &Log) -> bool {
        let is_told = |entry: &&LogEntry| !matches!(entry, LogEntry::Note(_));
        self.weight == other.weight
            && self.measurements == other.measurements
            && self.newest_first().filter(is_told).eq(other.newest_first().filter(is_told))
    }

    /// Removes the entries after the first `mark`, and gives them oldest first. Clones of the log keep theirs.
    pub fn take_since(&mut self, mark: usize) -> Vec<LogEntry> {
        let taken: Vec<_> = self.since(mark).into_iter().cloned().collect();
        for _ in &taken {
            self.entries.drop_first_mut();
        }
        taken
    }

    /// The entries after the first `mark`, oldest first.
    pub fn since(&self, mark: usize) -> Vec<&LogEntry> {
        let mut entries: Vec<_> = self.newest_first().take(self.len().saturating_sub(mark)).collect();
        entries.reverse();
        entries
    }
}
