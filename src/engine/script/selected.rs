//! Seats as a script holds them. Those that a selector picked remember who believes that they fit it, so that one set
//! can act on the right seats and speak to the right players.

use super::audiences::Address;
use crate::world::Sight;
use pack::Selector;
use pack::state::{SeatId, SeatSet};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Selected {
    pub seats: SeatSet,
    /// Whom it stands for in each sort of address, where that is anyone else.
    believers: Option<Rc<[SeatSet; 2]>>,
}

impl Selected {
    pub const ALL: Selected = Selected { seats: SeatSet::ALL, believers: None };

    fn new(seats: SeatSet, believers: [SeatSet; 2]) -> Selected {
        Selected { seats, believers: (believers != [seats; 2]).then(|| Rc::new(believers)) }
    }

    /// The seats that fit a selector, at a table where someone is mistaken. `speaker` is whose act is being carried out.
    #[inline(never)]
    pub fn by(sight: Sight, selector: &Selector, actor: Option<SeatId>, speaker: Option<SeatId>) -> Selected {
        let believers = [sight.audience(selector, actor, speaker), sight.believers(selector, actor)];
        Selected::new(sight.select(selector, actor), believers)
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.believers.is_none()
    }

    pub fn addressed(&self, address: Address) -> SeatSet {
        self.believers.as_ref().map_or(self.seats, |believers| believers[address as usize])
    }

    #[inline]
    pub fn combine(&self, other: &Selected, combine: impl Fn(SeatSet, SeatSet) -> SeatSet) -> Selected {
        let seats = combine(self.seats, other.seats);
        if self.is_plain() && other.is_plain() {
            return seats.into();
        }
        Selected::new(seats, [Address::Tell, Address::Chat].map(|it| combine(self.addressed(it), other.addressed(it))))
    }
}

impl From<SeatSet> for Selected {
    #[inline]
    fn from(seats: SeatSet) -> Selected {
        Selected { seats, believers: None }
    }
}

impl IntoIterator for Selected {
    type Item = SeatId;
    type IntoIter = <SeatSet as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.seats.into_iter()
    }
}
