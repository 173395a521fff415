//! Notes which players a script has taken for something that they do not believe they are. See `retelling`.

use super::selected::{Address, Selected};
use pack::Problem;
use pack::state::{SeatId, SeatSet};
use std::cell::Cell;

/// What the running call has done with seats about which someone is mistaken.
#[derive(Default)]
pub struct Doubts {
    is_in_use: Cell<bool>,
    /// The seats that it has taken one by one from such a group, or asked about their side.
    singled_out: Cell<SeatSet>,
    /// Those that it has asked about, or picked.
    asked: Cell<SeatSet>,
    /// For each [`Address`], those for whom belief would have given another answer.
    misjudged: [Cell<SeatSet>; 2],
    /// In a second run, the seat that is taken at its word.
    pretence: Cell<Option<(SeatId, Address)>>,
}

impl Doubts {
    /// Runs a call with doubts of its own, and gives them. The calls that it makes in turn share them.
    pub fn during<T>(&self, pretence: Option<(SeatId, Address)>, work: impl FnOnce() -> T) -> (T, Doubts) {
        self.take();
        self.pretence.set(pretence);
        self.is_in_use.set(true);
        (work(), self.take())
    }

    fn take(&self) -> Doubts {
        Doubts {
            is_in_use: self.is_in_use.take().into(),
            singled_out: self.singled_out.take().into(),
            asked: self.asked.take().into(),
            misjudged: self.misjudged.each_ref().map(|it| it.take().into()),
            pretence: self.pretence.take().into(),
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.is_in_use.get()
    }

    pub fn misjudged(&self, address: Address) -> SeatSet {
        self.misjudged[address as usize].get()
    }

    fn single_out(&self, seats: SeatSet) {
        self.singled_out.update(|old| old | seats);
    }

    /// The seats that are addressed as one of a group, and not as themselves.
    pub fn singled_out(&self) -> SeatSet {
        self.singled_out.get()
    }

    pub fn asked(&self) -> SeatSet {
        self.asked.get()
    }

    /// The seats of a set, for a script that goes on to handle them one by one.
    pub fn members(&self, selected: &Selected) -> SeatSet {
        let mut seats = selected.seats;
        if selected.is_plain() {
            return seats;
        }
        for address in Address::ALL {
            let addressed = selected.addressed(address);
            self.misjudged[address as usize].update(|old| old | (seats - addressed) | (addressed - seats));
        }
        if let Some((seat, address)) = self.pretence.get() {
            seats.set(seat, selected.addressed(address).contains(seat));
        }
        self.single_out(seats);
        seats
    }

    /// The one seat that `choose` takes from a set. The truth decides, but a second run passes over its seat if that does
    /// not believe that it is among them.
    #[inline]
    pub fn one_of(
        &self,
        selected: &Selected,
        mut choose: impl FnMut(SeatSet) -> Result<Option<SeatId>, Problem>,
    ) -> Result<Option<SeatId>, Problem> {
        let chosen = choose(selected.seats)?;
        let Some(seat) = chosen.filter(|_| !selected.is_plain()) else { return Ok(chosen) };
        if self.is_among(seat, selected) { Ok(chosen) } else { choose(selected.seats - seat.into()) }
    }

    /// Whether a seat is among some others, for a script that may go on to tell it something.
    pub fn is_among(&self, seat: SeatId, selected: &Selected) -> bool {
        self.asked.update(|old| old | seat.into());
        let found = self.members(&selected.among(seat.into()));
        self.single_out(found);
        found.contains(seat)
    }
}
