//! Seats as a script holds them. Those that a selector picked remember who believes that they fit it, so that one set
//! can act on the right seats and speak to the right players.

use crate::world::Sight;
use pack::Selector;
use pack::state::{SeatId, SeatSet};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Selected {
    pub seats: SeatSet,
    /// None if every player is right about being one of them.
    beliefs: Option<Rc<Beliefs>>,
}

#[derive(Clone, Copy, Debug)]
struct Beliefs {
    /// Those who would say that they are among the seats.
    believers: SeatSet,
    /// Those of them who may hear what the seats are told. An impostor hears nothing of the real team's.
    hearers: SeatSet,
    /// The believers before any seats were taken away. To them, the seats are their own group.
    insiders: SeatSet,
}

/// What a script does with some seats that goes by their belief.
#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    /// It tells them something.
    Tell,
    /// It puts them in a chat.
    Chat,
}

impl Address {
    pub const ALL: [Address; 2] = [Address::Tell, Address::Chat];
}

#[derive(Clone, Copy)]
pub enum SetOperator {
    Union,
    Difference,
    Intersection,
}

impl SetOperator {
    #[inline(always)]
    fn apply(self, left: SeatSet, right: SeatSet) -> SeatSet {
        match self {
            SetOperator::Union => left | right,
            SetOperator::Difference => left - right,
            SetOperator::Intersection => left & right,
        }
    }
}

impl Selected {
    pub const ALL: Selected = Selected { seats: SeatSet::ALL, beliefs: None };

    fn new(seats: SeatSet, beliefs: Beliefs) -> Selected {
        let is_plain = beliefs.believers == seats && beliefs.hearers == seats;
        Selected { seats, beliefs: (!is_plain).then(|| Rc::new(beliefs)) }
    }

    /// The seats that fit a selector, at a table where someone is mistaken. `speaker` is whose act is being carried out.
    #[inline(never)]
    pub fn by(sight: Sight, selector: &Selector, actor: Option<SeatId>, speaker: Option<SeatId>) -> Selected {
        let (believers, hearers) = (sight.believers(selector, actor), sight.audience(selector, actor, speaker));
        Selected::new(sight.select(selector, actor), Beliefs { believers, hearers, insiders: believers })
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.beliefs.is_none()
    }

    fn beliefs(&self) -> Beliefs {
        let seats = self.seats;
        self.beliefs.as_deref().copied().unwrap_or(Beliefs { believers: seats, hearers: seats, insiders: seats })
    }

    #[inline]
    pub fn addressed(&self, address: Address) -> SeatSet {
        match (&self.beliefs, address) {
            (None, _) => self.seats,
            (Some(beliefs), Address::Tell) => beliefs.hearers,
            (Some(beliefs), Address::Chat) => beliefs.believers,
        }
    }

    /// The seats as they are named in what a group is told. Of itself, a group hears only of those who know that they
    /// are in it. Of anyone else, it hears the truth.
    pub fn named_to(&self, sight: Sight, group: SeatSet) -> SeatSet {
        let Beliefs { believers, hearers, insiders } = self.beliefs();
        match (group & insiders).is_empty() {
            true => self.seats,
            false if group.iter().all(|seat| sight.is_impostor(seat)) => believers & group,
            false => hearers,
        }
    }

    /// Those of them that are among some seats.
    #[inline]
    pub fn among(&self, seats: SeatSet) -> Selected {
        self.combine(SetOperator::Intersection, &seats.into())
    }

    #[inline(always)]
    pub fn combine(&self, operator: SetOperator, other: &Selected) -> Selected {
        let seats = operator.apply(self.seats, other.seats);
        if self.is_plain() && other.is_plain() {
            return seats.into();
        }
        let (own, other) = (self.beliefs(), other.beliefs());
        let believers = operator.apply(own.believers, other.believers);
        let (hearers, insiders) = match operator {
            SetOperator::Difference => (own.hearers - other.believers, own.insiders),
            _ => (operator.apply(own.hearers, other.hearers), operator.apply(own.insiders, other.insiders)),
        };
        Selected::new(seats, Beliefs { believers, hearers, insiders })
    }
}

impl From<SeatSet> for Selected {
    #[inline]
    fn from(seats: SeatSet) -> Selected {
        Selected { seats, beliefs: None }
    }
}
