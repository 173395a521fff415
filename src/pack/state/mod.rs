//! A game's whole state, as one cloneable value. It holds no rules, and refers to a pack's content by index.

mod dice;
mod history;
mod log;
mod measurement;
mod notes;
mod record;
mod seats;
mod testimony;
mod value;

pub use dice::{Dice, Rng, mix};
pub use history::{History, Pick};
pub use log::{Audience, Ballot, Event, Log, LogEntry};
pub use measurement::{Amount, Measurement, ROW_JOINER};
pub use notes::{Cause, CauseKind, Change, Note, Origin, Subject};
pub use record::{Fields, Record, RecordId, Records, sort_by_seat};
pub use seats::{SeatId, SeatSet};
pub use testimony::{Assertion, Ground, List, Listing, Reason, Remark, Report, Testimony};
pub use value::{Str, Tally, Value, text_of};

use crate::Id;
use smallvec::SmallVec;
use std::{collections::VecDeque, rc::Rc};

macro_rules! positions {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(u32);

        impl From<usize> for $name {
            fn from(position: usize) -> Self {
                Self(position as u32)
            }
        }

        impl From<$name> for usize {
            fn from(position: $name) -> usize {
                position.0 as usize
            }
        }
    )*};
}

positions!(
    /// An index into a pack's roles.
    RoleIx,
    /// An index into a pack's sides.
    SideIx,
    /// An index into a pack's actions. Roles that share an ability each have their own.
    ActionIx,
    /// An index into a pack's phases.
    PhaseIx,
    /// An index into a pack's properties.
    PropertyIx
);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub seats: Vec<Seat>,
    /// The seats at the table. A removed seat keeps its place, so that the log can still name it.
    pub present: SeatSet,
    pub living: SeatSet,
    /// Seats that changed, as by dying or taking a role, since the pending choices were last checked to be legal.
    pub needs_recheck: SeatSet,
    /// What has been written to each property.
    pub columns: Vec<Column>,
    /// Options that differ from the pack's defaults.
    pub options: Rc<Vec<(Id, Value)>>,
    /// Phases whose steps were reordered for this game.
    pub orders: Vec<(Id, Rc<[Id]>)>,
    pub round: i64,
    /// The running phase is the last; those before it were interrupted.
    pub frames: Vec<Frame>,
    /// How many times a phase has opened for choices. It tells one opening from the next.
    pub openings: u64,
    /// The round of the latest secret phase before the running one.
    pub last_night: Option<i64>,
    pub records: Records,
    pub reactions: VecDeque<Reaction>,
    pub listing: Rc<Listing>,
    /// The cards that were dealt to nobody.
    pub spare: Vec<RoleIx>,
    /// What players have said in public, and what waits unread in their wills.
    pub testimony: Rc<Testimony>,
    pub wills: Rc<Testimony>,
    pub history: Rc<History>,
    /// What seats have learnt of each other, oldest first.
    pub insights: Vec<Insight>,
    pub dice: Dice,
    pub log: Log,
    /// Set when the game is over.
    pub winners: Option<SeatSet>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub name: Str,
    /// For a seat named after its role, its number among such seats, from 1: `wolf-2` has 2.
    pub copy: Option<u32>,
    pub role: RoleIx,
    /// Set if it has been brought over to a side.
    pub side: Option<SideIx>,
    /// Set if it has been granted an action, or lost one, since it took its role.
    pub actions: Option<Rc<[ActionIx]>>,
    pub shown: Option<Shown>,
    pub death: Option<Death>,
    pub usage: SmallVec<[Usage; 2]>,
}

/// When a script killed a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Death {
    pub round: i64,
    pub phase: Id,
}

/// What everyone sees in place of a seat's role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub word: Id,
    /// The role that the word names, if it names one. If that is the seat's own, it has the modifiers that show.
    pub role: Option<RoleIx>,
}

/// Something that one seat knows of another.
#[derive(Clone, Debug, PartialEq)]
pub struct Insight {
    pub knower: SeatId,
    pub about: SeatId,
    pub known: Known,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Known {
    Role(RoleIx),
    Side(SideIx),
    OneOf(Rc<[RoleIx]>),
}

/// How much of a limited action a seat has used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Usage {
    pub action: ActionIx,
    /// The number of uses that a script set, in place of the action's own `uses`.
    pub granted: Option<i64>,
    pub spent: i64,
    pub last_round: Option<i64>,
    /// The round in which it returns, if a script has suspended it.
    pub returns_in: Option<i64>,
}

/// One property's written values, by seat. A game property's value is stored under the first seat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    pub written: SeatSet,
    pub truthy: SeatSet,
    /// Empty for a `bool` property, whose values are all in `truthy`.
    pub values: Vec<Value>,
}

/// A phase in progress.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub phase: PhaseIx,
    pub progress: Progress,
    /// How many of its steps have run.
    pub steps_run: usize,
    /// What a script put in place of the phase's `next`.
    pub next: Option<PhaseIx>,
    pub must_close: bool,
    pub called: Option<SeatId>,
    /// What the script that opened it gave to `interrupt`.
    pub data: Fields,
    /// Who knows that it is running. A secret interrupt is known only to those who have something to do in it.
    pub audience: Audience,
    /// The seats that have finished choosing.
    pub done: SeatSet,
    /// For each action slot, the seats that are done with it and have no pending choice in it.
    pub passed: Vec<(Id, SeatSet)>,
    /// In an exchange, who has taken each optional instant action, so that bots do not repeat themselves.
    pub talk: Vec<(Id, SeatId)>,
    /// The phases that will interrupt this one.
    pub interrupts: VecDeque<Frame>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Opening,
    Waiting,
    Closing,
}

/// A triggered reaction that has yet to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    pub name: Id,
    pub seat: SeatId,
    pub args: Vec<Value>,
}

impl Frame {
    pub fn new(phase: PhaseIx, called: Option<SeatId>) -> Frame {
        Frame { phase, called, ..Frame::default() }
    }

    #[inline]
    pub fn passed(&self, slot: Id) -> SeatSet {
        self.passed.iter().find(|(id, _)| *id == slot).map_or(SeatSet::EMPTY, |(_, seats)| *seats)
    }

    pub fn pass(&mut self, seat: SeatId, slot: Id) {
        match self.passed.iter_mut().find(|(id, _)| *id == slot) {
            Some((_, seats)) => seats.insert(seat),
            None => self.passed.push((slot, seat.into())),
        }
    }
}

impl State {
    /// As [`Rc::make_mut`], with no call where the state is not shared, which is nearly always.
    #[inline(always)]
    pub fn unshared(state: &mut Rc<State>) -> &mut State {
        match Rc::get_mut(state).is_some() {
            true => Rc::get_mut(state).unwrap_or_else(|| unreachable!("it was not shared a moment ago")),
            false => Rc::make_mut(state),
        }
    }

    /// Whether both are the same in everything but the notes that `why` reads.
    pub fn is_same_game(&self, other: &State) -> bool {
        let without_log = |state: &State| State { log: Log::default(), ..state.clone() };
        self.log.tells_the_same(&other.log) && without_log(self) == without_log(other)
    }

    #[inline]
    pub fn seat(&self, seat: SeatId) -> &Seat {
        &self.seats[seat.index()]
    }

    #[inline]
    pub fn seat_mut(&mut self, seat: SeatId) -> &mut Seat {
        &mut self.seats[seat.index()]
    }

    /// The running phase. A state that has been given seats always has one.
    #[inline]
    pub fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }
}

impl Seat {
    pub fn new(name: Str, copy: Option<u32>, role: RoleIx) -> Seat {
        Seat { name, copy, role, side: None, actions: None, shown: None, death: None, usage: SmallVec::new() }
    }

    #[inline]
    pub fn usage(&self, action: ActionIx) -> Usage {
        let unused = Usage { action, granted: None, spent: 0, last_round: None, returns_in: None };
        self.usage.iter().copied().find(|usage| usage.action == action).unwrap_or(unused)
    }

    pub fn change_usage(&mut self, action: ActionIx, change: impl FnOnce(&mut Usage)) {
        let mut usage = self.usage(action);
        change(&mut usage);
        self.usage.retain(|old| old.action != action);
        self.usage.push(usage);
    }
}
