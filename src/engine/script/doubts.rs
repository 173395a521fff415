//! Notes which players a script has taken for something that they do not believe they are. See `retelling`.

use super::selected::{Address, Selected};
use pack::Problem;
use pack::state::{SeatId, SeatSet};
use std::cell::Cell;

/// What a call has done with seats about which someone is mistaken.
#[derive(Clone, Copy, Default)]
pub struct Doubts {
    /// False between calls.
    pub is_in_use: bool,
    /// The seats that it has taken one by one from such a group. They are addressed as its members, and not as themselves.
    pub singled_out: SeatSet,
    /// Those that it has asked about, or picked.
    pub asked: SeatSet,
    /// For each [`Address`], those for whom belief would have given another answer.
    pub misjudged: [SeatSet; 2],
    /// In a second run, the seat that is taken at its word.
    pretence: Option<(SeatId, Address)>,
}

/// The doubts of the running call.
#[derive(Default)]
pub struct Doubter(Cell<Doubts>);

impl Doubter {
    /// Runs a call with doubts of its own, and gives them. The calls that it makes in turn share them.
    pub fn during<T>(&self, pretence: Option<(SeatId, Address)>, work: impl FnOnce() -> T) -> (T, Doubts) {
        self.0.set(Doubts { is_in_use: true, pretence, ..Doubts::default() });
        (work(), self.0.take())
    }

    pub fn so_far(&self) -> Doubts {
        self.0.get()
    }

    /// The seats of a set, for a script that goes on to handle them one by one.
    pub fn members(&self, selected: &Selected) -> SeatSet {
        let mut seats = selected.seats;
        if selected.is_plain() {
            return seats;
        }
        let mut doubts = self.0.get();
        for (address, misjudged) in Address::ALL.into_iter().zip(&mut doubts.misjudged) {
            let addressed = selected.addressed(address);
            *misjudged = *misjudged | (seats - addressed) | (addressed - seats);
        }
        if let Some((seat, address)) = doubts.pretence {
            seats.set(seat, selected.addressed(address).contains(seat));
        }
        self.0.set(Doubts { singled_out: doubts.singled_out | seats, ..doubts });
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
        let found = self.members(&selected.among(seat.into()));
        self.0.update(|it| Doubts { singled_out: it.singled_out | found, asked: it.asked | seat.into(), ..it });
        found.contains(seat)
    }
}
