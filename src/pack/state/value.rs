//! The values that state can hold.

use super::{RecordId, SeatId, SeatSet};
use crate::{Id, Text};
use std::cell::RefCell;
use std::{collections::BTreeMap, rc::Rc};

/// A shared string that passes to and from scripts without a copy.
pub type Str = rhai::ImmutableString;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Text(Str),
    Seat(SeatId),
    Seats(SeatSet),
    List(Rc<[Value]>),
    Map(Rc<BTreeMap<Str, Value>>),
    Tally(Tally),
    Record(RecordId),
}

/// Votes by candidate, most first.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally(pub Rc<[(SeatId, i64)]>);

impl Tally {
    pub fn top(&self) -> i64 {
        self.0.first().map_or(0, |(_, votes)| *votes)
    }

    pub fn leaders(&self) -> SeatSet {
        self.0.iter().take_while(|(_, votes)| *votes == self.top()).map(|(seat, _)| *seat).collect()
    }
}

impl Value {
    /// True, not zero and not empty.
    #[inline]
    pub fn is_truthy(&self) -> bool {
        match self {
            Value::Nothing => false,
            Value::Bool(value) => *value,
            Value::Int(value) => *value != 0,
            Value::Text(text) => !text.is_empty(),
            Value::Seat(_) | Value::Record(_) => true,
            Value::Seats(seats) => !seats.is_empty(),
            Value::List(items) => !items.is_empty(),
            Value::Map(map) => !map.is_empty(),
            Value::Tally(tally) => !tally.0.is_empty(),
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(value) = self { Some(*value) } else { None }
    }

    pub fn as_seat(&self) -> Option<SeatId> {
        if let Value::Seat(seat) = self { Some(*seat) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// The seats that it holds, in whatever form.
    #[inline]
    pub fn seats(&self) -> SeatSet {
        match self {
            Value::Seat(seat) => (*seat).into(),
            Value::Seats(seats) => *seats,
            Value::List(items) => items.iter().filter_map(Value::as_seat).collect(),
            _ => SeatSet::EMPTY,
        }
    }

    /// Its items if it is a collection, none if it is nothing, or else itself alone.
    pub fn items(&self) -> Vec<Value> {
        match self {
            Value::Nothing => Vec::new(),
            Value::Seats(seats) => seats.iter().map(Value::Seat).collect(),
            Value::List(items) => items.to_vec(),
            single => vec![single.clone()],
        }
    }

    /// Roughly how many bytes it holds on the heap.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Value::Text(text) => text.len(),
            Value::List(_) | Value::Map(_) | Value::Tally(_) => self.weight_of_items(),
            _ => 0,
        }
    }

    fn weight_of_items(&self) -> usize {
        const ITEM: usize = size_of::<Value>();
        match self {
            Value::List(items) => items.iter().map(|item| ITEM + item.weight()).sum(),
            Value::Map(map) => map.iter().map(|(key, item)| 2 * ITEM + key.len() + item.weight()).sum(),
            Value::Tally(tally) => size_of_val(&*tally.0),
            _ => 0,
        }
    }

    /// What to call its type in an error.
    pub fn type_text(&self) -> Text {
        let (en, es) = match self {
            Value::Nothing => ("nothing", "nada"),
            Value::Bool(_) => ("true or false", "true o false"),
            Value::Int(_) => ("a whole number", "un número entero"),
            Value::Text(_) => ("a text", "un texto"),
            Value::Seat(_) => ("a seat", "un asiento"),
            Value::Seats(_) => ("seats", "asientos"),
            Value::List(_) => ("a list", "una lista"),
            Value::Map(_) => ("a table", "una tabla"),
            Value::Tally(_) => ("a tally", "un recuento"),
            Value::Record(_) => ("an act or an effect", "un acto o un efecto"),
        };
        Text::new(en, es)
    }
}

impl From<Id> for Value {
    fn from(id: Id) -> Value {
        Value::Text(text_of(id))
    }
}

/// An id as a script string. Scripts ask for the same few ids again and again, so the strings are cached.
pub fn text_of(id: Id) -> Str {
    const KEPT: usize = 256;
    thread_local! {
        static TEXTS: RefCell<[Option<(Id, Str)>; KEPT]> = const { RefCell::new([const { None }; KEPT]) };
    }
    TEXTS.with_borrow_mut(|texts| match &mut texts[id.precomputed_hash() as usize % KEPT] {
        Some((kept, text)) if *kept == id => text.clone(),
        place => place.insert((id, id.as_str().into())).1.clone(),
    })
}

impl From<Option<SeatId>> for Value {
    fn from(seat: Option<SeatId>) -> Value {
        seat.map_or(Value::Nothing, Value::Seat)
    }
}
