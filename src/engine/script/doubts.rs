//! Notes which players a script has taken for something that they do not believe they are. See `retelling`.

use super::selected::{Address, Selected};
use pack::state::{SeatId, SeatSet};
use std::cell::Cell;

/// What the running call has done with seats about which someone is mistaken.
#[derive(Clone, Default)]
pub struct Doubts {
    /// The seats that it has taken one by one from such a group, or asked about their side.
    singled_out: Cell<SeatSet>,
    /// For each [`Address`], those for whom belief would have given another answer.
    misjudged: [Cell<SeatSet>; 2],
    /// In a second run, the seat that is taken at its word.
    pretence: Cell<Option<(SeatId, Address)>>,
}

impl Doubts {
    pub fn pretending(seat: SeatId, address: Address) -> Doubts {
        Doubts { pretence: Some((seat, address)).into(), ..Doubts::default() }
    }

    pub fn is_pretending(&self) -> bool {
        self.pretence.get().is_some()
    }

    /// Runs `work` with other doubts in place of these, and gives those back as it left them.
    pub fn during<T>(&self, other: Doubts, work: impl FnOnce() -> T) -> (T, Doubts) {
        self.swap(&other);
        let result = work();
        self.swap(&other);
        (result, other)
    }

    fn swap(&self, other: &Doubts) {
        self.singled_out.swap(&other.singled_out);
        self.misjudged.iter().zip(&other.misjudged).for_each(|(own, other)| own.swap(other));
        self.pretence.swap(&other.pretence);
    }

    pub fn misjudged(&self, address: Address) -> SeatSet {
        self.misjudged[address as usize].get()
    }

    pub fn single_out(&self, seats: SeatSet) {
        self.singled_out.update(|old| old | seats);
    }

    /// Whether a seat is addressed as one of a group, and not as itself.
    pub fn is_singled_out(&self, seat: SeatId) -> bool {
        self.singled_out.get().contains(seat)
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
}
