//! The notes that `why` reads: each change to the state, with its cause.

use super::{Audience, Event, Fields, SeatId, SeatSet, Value};
use crate::{Id, SourceFile};
use std::sync::Arc;

/// One change to the state, with its cause, for `why` to explain an outcome. Players never see these.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub change: Change,
    pub step: Option<Id>,
    pub cause: Option<Cause>,
    pub origin: Option<Origin>,
}

/// What was running, and for which seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cause {
    pub seat: SeatId,
    pub kind: CauseKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CauseKind {
    /// An act or an effect, by the action's id or the effect's kind.
    Record(Id),
    /// Something that the seat's role does by itself.
    Passive,
    /// A reaction to what befell the seat, by its name.
    Reaction(Id),
}

impl Cause {
    /// A seat's act or effect.
    pub fn record(seat: SeatId, kind: Id) -> Cause {
        Cause { seat, kind: CauseKind::Record(kind) }
    }
}

/// A line of a script.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[display("{}:{line}", file.path)]
pub struct Origin {
    pub file: Arc<SourceFile>,
    pub line: usize,
}

/// An act or an effect, as it stood when a note was made.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub kind: Id,
    pub is_act: bool,
    pub by: Option<SeatId>,
    pub target: Option<SeatId>,
    pub fields: Fields,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Ran(Subject),
    Recorded(Subject),
    Cancelled(Subject),
    /// A field of the subject, such as its target, got this value.
    Altered(Subject, Id, Value),
    /// A property was written, on a seat or on the game.
    Set(Option<SeatId>, Id, Value),
    Killed(SeatId),
    Revived(SeatId),
    Became(SeatId, Id),
    /// It changed to this side.
    Joined(SeatId, Id),
    Granted(SeatId, Id),
    Revoked(SeatId, Id),
    Learnt(SeatId, SeatSet),
    Told(Event),
    Drew(Id, Value),
}

impl Subject {
    /// Whether it is aimed at a seat, or is an act with the seat among its arguments.
    pub fn names(&self, seat: SeatId) -> bool {
        self.target == Some(seat)
            || (self.is_act && self.fields.0.iter().any(|(_, value)| value.seats().contains(seat)))
    }

    /// Whether both are effects on one seat, of different kinds, that share a numeric field, like an attack and a
    /// shield with a `power` each.
    pub fn is_weighed_against(&self, other: &Subject) -> bool {
        let shares = |(field, value): &(Id, Value)| value.as_int().is_some() && other.fields.get(*field).is_some();
        !self.is_act
            && !other.is_act
            && self.kind != other.kind
            && self.target == other.target
            && self.details().any(shares)
    }

    /// The fields worth showing: not empty, not a map or a record, and not the target again.
    pub fn details(&self) -> impl Iterator<Item = &(Id, Value)> {
        self.fields.0.iter().filter(|(_, value)| match value {
            Value::Map(_) | Value::Record(_) => false,
            Value::Seat(seat) => Some(*seat) != self.target,
            _ => value.is_truthy(),
        })
    }
}

impl Change {
    pub fn subject(&self) -> Option<&Subject> {
        match self {
            Change::Ran(subject)
            | Change::Recorded(subject)
            | Change::Cancelled(subject)
            | Change::Altered(subject, ..) => Some(subject),
            _ => None,
        }
    }

    /// Whether the change was done to the seat, was aimed at it, or was told to it or announced about it.
    pub fn befalls(&self, seat: SeatId) -> bool {
        let names = |value: &Value| match value {
            Value::Tally(tally) => tally.0.iter().any(|(counted, _)| *counted == seat),
            _ => value.as_seat() == Some(seat),
        };
        match self {
            Change::Set(who, ..) => *who == Some(seat),
            Change::Killed(who) | Change::Revived(who) | Change::Became(who, _) => *who == seat,
            Change::Joined(who, _) | Change::Granted(who, _) | Change::Revoked(who, _) | Change::Learnt(who, _) => {
                *who == seat
            }
            Change::Told(event) if event.audience == Audience::Everyone => {
                event.fields.0.iter().any(|(_, value)| names(value))
            }
            Change::Told(event) => event.audience == Audience::Only(seat.into()),
            Change::Drew(_, value) => names(value),
            Change::Altered(_, _, value) if names(value) => true,
            _ => self.subject().is_some_and(|subject| subject.names(seat)),
        }
    }

    pub fn involves(&self, seat: SeatId) -> bool {
        self.befalls(seat) || self.subject().is_some_and(|subject| subject.by == Some(seat))
    }

    /// The seat whose act this cancelled, moved or forced.
    pub fn hinders(&self) -> Option<SeatId> {
        self.subject().filter(|subject| subject.is_act && !matches!(self, Change::Ran(_)))?.by
    }

    pub fn act_run(&self) -> Option<&Subject> {
        if let Change::Ran(subject) = self { Some(subject).filter(|subject| subject.is_act) } else { None }
    }
}
