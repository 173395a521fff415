//! Whether a phase comes out the same when its players make the same choices from other seats.

use super::rerun::{self, Rerun};
use super::{Check, Finding};
use pack::state::{Audience, Fields, Frame, SeatId, SeatSet, State, Tally, Value};
use pack::{Content, Labelled, msg};
use std::rc::Rc;

/// The words by which a function's comment says that seats break its ties.
const MEANT: &str = "by seat";

/// If the seating mattered, a warning and its key for removing duplicates.
pub fn probe(played: &Rerun) -> Option<(String, Finding)> {
    let (game, seats) = (&played.start, &played.start.state().seats);
    // Nobody picks the seats of a cast: their order is one of the pack's rules.
    if seats.iter().any(|seat| seat.copy.is_some()) {
        return None;
    }
    let size = seats.len();
    let compare = |to: &dyn Fn(usize) -> usize| {
        let moved = Reseating((0..size).map(|at| SeatId::new(to(at))).collect()).apply(played);
        rerun::compare([played, &moved], rerun::everything, Some(MEANT))
    };
    // A mirror reverses every tie at once, but swaps left and right too. A turn of the table keeps those, so one must agree.
    compare(&|at| size - 1 - at)?;
    let (first, found) = (1..size).find_map(|first| Some((first, compare(&|at| (at + size - first) % size)?)))?;
    let (phase, first) = (game.phase().id(), &seats[first].name);
    let message = msg!(
        "the result of `{phase}` depends on who sits where. In a second game with the same choices, the table is \
         turned so that {first} has seat 1: {how}. If seats are meant to break this tie, write `// Ties go {MEANT}.` \
         above this function",
        "el resultado de `{phase}` depende de dónde se sienta cada cual. En una segunda partida con las mismas \
         elecciones, la mesa gira y {first} ocupa el asiento 1: {how}. Si los asientos deben deshacer este empate, \
         escribe `// Ties go {MEANT}.` encima de esta función",
        how = found.how
    );
    Some(found.warning(Check::SeatOrder, message))
}

/// Where each seat's player goes, with all that they are and have.
struct Reseating(Vec<SeatId>);

impl Reseating {
    fn apply(&self, played: &Rerun) -> Rerun {
        let mut moved = played.with(|state| self.state(played.start.content(), played.start.state(), state));
        for choice in &mut moved.choices {
            (choice.seat, choice.args) =
                (self.seat(choice.seat), choice.args.iter().map(|it| self.value(it)).collect());
        }
        moved
    }

    fn seat(&self, seat: SeatId) -> SeatId {
        self.0.get(seat.index()).copied().unwrap_or(seat)
    }

    fn seats(&self, seats: SeatSet) -> SeatSet {
        seats.iter().map(|seat| self.seat(seat)).collect()
    }

    fn value(&self, value: &Value) -> Value {
        match value {
            Value::Seat(seat) => Value::Seat(self.seat(*seat)),
            Value::Seats(seats) => Value::Seats(self.seats(*seats)),
            Value::List(items) => Value::List(items.iter().map(|item| self.value(item)).collect()),
            Value::Map(map) => Value::Map(Rc::new(map.iter().map(|(key, it)| (key.clone(), self.value(it))).collect())),
            Value::Tally(tally) => {
                Value::Tally(Tally(tally.0.iter().map(|&(it, votes)| (self.seat(it), votes)).collect()))
            }
            _ => value.clone(),
        }
    }

    fn fields(&self, fields: &mut Fields) {
        fields.0.iter_mut().for_each(|(_, value)| *value = self.value(value));
    }

    fn frame(&self, frame: &mut Frame) {
        (frame.called, frame.done) = (frame.called.map(|seat| self.seat(seat)), self.seats(frame.done));
        if let Audience::Only(seats) = &mut frame.audience {
            *seats = self.seats(*seats);
        }
        self.fields(&mut frame.data);
        frame.passed.iter_mut().for_each(|(_, seats)| *seats = self.seats(*seats));
        frame.interrupts.iter_mut().for_each(|interrupt| self.frame(interrupt));
    }

    fn state(&self, content: &Content, old: &State, state: &mut State) {
        self.0.iter().zip(&old.seats).for_each(|(&to, held)| *state.seat_mut(to) = held.clone());
        for seats in [&mut state.present, &mut state.living, &mut state.needs_recheck] {
            *seats = self.seats(*seats);
        }
        for (property, column) in content.properties.iter().zip(&mut state.columns) {
            let values: Vec<Value> = column.values.iter().map(|value| self.value(value)).collect();
            if property.on_game {
                column.values = values;
                continue;
            }
            (column.written, column.truthy) = (self.seats(column.written), self.seats(column.truthy));
            column.values.resize(self.0.len(), Value::Nothing);
            self.0.iter().zip(values).for_each(|(to, value)| column.values[to.index()] = value);
        }
        state.records.retain(|record| {
            [record.by, record.target] = [record.by, record.target].map(|it| it.map(|seat| self.seat(seat)));
            self.fields(&mut record.fields);
            true
        });
        state.frames.iter_mut().for_each(|frame| self.frame(frame));
        state.insights.iter_mut().for_each(|it| (it.knower, it.about) = (self.seat(it.knower), self.seat(it.about)));
    }
}
