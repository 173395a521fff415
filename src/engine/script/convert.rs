//! The values that scripts work with, and their conversions to Rhai's and to those that state holds.

use super::{counts::Counts, selected::Selected};
use pack::state::{Fields, RecordId, SeatId, SeatSet, Str, Tally, Value};
use pack::{Problem, limits, problem, spelling};
use rhai::{Array, Dynamic, Map};
use smallvec::SmallVec;
use std::{any::TypeId, rc::Rc};

/// What scripts know as `game`.
#[derive(Clone, Copy, Debug)]
pub struct GameHandle;

/// Acts or effects, as a script holds them.
#[derive(Debug, Default)]
pub struct RecordList(pub SmallVec<[RecordId; 4]>);

/// A `SmallVec` would clone its items one by one.
impl Clone for RecordList {
    #[inline]
    fn clone(&self) -> RecordList {
        RecordList(SmallVec::from_slice(&self.0))
    }
}

/// A script's value. Rhai boxes every type that is not its own; here the API's types need no allocation.
#[derive(Clone, Debug, Default)]
pub enum Val {
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Str(Str),
    Game(GameHandle),
    Seat(SeatId),
    Seats(SeatSet),
    /// Seats that stand for others in an address. They are rare, and boxed so that every value stays small.
    Selected(Box<Selected>),
    Record(RecordId),
    Records(RecordList),
    Tally(Tally),
    /// A map literal that is passed directly to an API function, and so needs no Rhai map.
    Fields(Fields),
    /// An array, a map, or anything else that only Rhai knows.
    Other(Dynamic),
}

/// A value's type, in just enough detail to choose among an API function's overloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Unit,
    Bool,
    Int,
    Str,
    Game,
    Seat,
    Seats,
    Record,
    Records,
    Tally,
    Array,
    Map,
    /// For a value, some other type. For a parameter, any type.
    Any,
}

impl Sort {
    /// Rhai's id for the type, and its name in the reference.
    pub fn describe(self) -> (TypeId, &'static str) {
        match self {
            Sort::Unit => (TypeId::of::<()>(), "()"),
            Sort::Bool => (TypeId::of::<bool>(), "bool"),
            Sort::Int => (TypeId::of::<i64>(), "int"),
            Sort::Str => (TypeId::of::<Str>(), "String"),
            Sort::Game => (TypeId::of::<GameHandle>(), "Game"),
            Sort::Seat => (TypeId::of::<SeatId>(), "Seat"),
            Sort::Seats => (TypeId::of::<Selected>(), "Seats"),
            Sort::Record => (TypeId::of::<RecordId>(), "Record"),
            Sort::Records => (TypeId::of::<RecordList>(), "Records"),
            Sort::Tally => (TypeId::of::<Tally>(), "Tally"),
            Sort::Array => (TypeId::of::<Array>(), "Array"),
            Sort::Map => (TypeId::of::<Map>(), "Map"),
            Sort::Any => (TypeId::of::<Dynamic>(), "?"),
        }
    }
}

impl Val {
    #[inline]
    pub fn sort(&self) -> Sort {
        match self {
            Val::Unit => Sort::Unit,
            Val::Bool(_) => Sort::Bool,
            Val::Int(_) => Sort::Int,
            Val::Str(_) => Sort::Str,
            Val::Game(_) => Sort::Game,
            Val::Seat(_) => Sort::Seat,
            Val::Seats(_) | Val::Selected(_) => Sort::Seats,
            Val::Record(_) => Sort::Record,
            Val::Records(_) => Sort::Records,
            Val::Tally(_) => Sort::Tally,
            Val::Fields(_) => Sort::Map,
            Val::Other(other) if other.is_array() => Sort::Array,
            Val::Other(other) if other.is_map() => Sort::Map,
            Val::Other(_) => Sort::Any,
        }
    }

    /// As [`is_handle`].
    #[inline]
    pub fn is_handle(&self) -> bool {
        !matches!(self, Val::Unit | Val::Bool(_) | Val::Int(_) | Val::Str(_) | Val::Fields(_) | Val::Other(_))
    }

    /// The value, if its type has a variant of its own.
    fn unboxed(value: &Dynamic) -> Option<Val> {
        fn read<T: Clone + 'static>(value: &Dynamic, wrap: fn(T) -> Val) -> Option<Val> {
            value.read_lock::<T>().map(|held| wrap(T::clone(&held)))
        }
        if value.is_variant() || value.is_shared() {
            let handle = read(value, Val::Seat)
                .or_else(|| read::<Selected>(value, Val::from))
                .or_else(|| read(value, Val::Record));
            let handle = handle.or_else(|| read(value, Val::Records)).or_else(|| read(value, Val::Game));
            if let Some(handle) = handle.or_else(|| read(value, Val::Tally)) {
                return Some(handle);
            }
        }
        let plain = value.as_bool().map(Val::Bool).or_else(|_| value.as_int().map(Val::Int));
        let plain = plain.or_else(|_| value.as_unit().map(|()| Val::Unit));
        plain.or_else(|_| value.as_immutable_string_ref().map(|text| Val::Str(text.clone()))).ok()
    }

    /// The value as state can hold it, or why it cannot.
    #[inline]
    pub fn to_value(&self) -> Result<Value, Problem> {
        Ok(match self {
            Val::Unit => Value::Nothing,
            Val::Bool(value) => Value::Bool(*value),
            Val::Int(number) => Value::Int(*number),
            Val::Str(text) if text.len() > limits::STORED_STRING_BYTES => return Err(too_long()),
            Val::Str(text) => Value::Text(text.clone()),
            Val::Seat(seat) => Value::Seat(*seat),
            Val::Seats(seats) => Value::Seats(*seats),
            Val::Selected(selected) => Value::Seats(selected.seats),
            Val::Record(id) => Value::Record(*id),
            Val::Records(list) => Value::List(list.0.iter().map(|id| Value::Record(*id)).collect()),
            Val::Tally(tally) => Value::Tally(tally.clone()),
            Val::Game(_) | Val::Fields(_) => {
                return Err(problem!(
                    "the game cannot hold itself",
                    "la partida no puede guardarse dentro de sí misma"
                ));
            }
            Val::Other(other) => return from_script(other),
        })
    }
}

#[cold]
fn too_long() -> Problem {
    problem!(
        "this text is over the limit of {} bytes for one that the game holds",
        "este texto supera el límite de {} bytes para los que guarda la partida",
        limits::STORED_STRING_BYTES
    )
}

/// Whether a value is one of the API's own types, which no method changes.
pub fn is_handle(value: &Dynamic) -> bool {
    value.is_variant()
        && (value.is::<SeatId>()
            || value.is::<Selected>()
            || value.is::<RecordId>()
            || value.is::<RecordList>()
            || value.is::<GameHandle>()
            || value.is::<Tally>())
}

impl From<Dynamic> for Val {
    fn from(value: Dynamic) -> Val {
        Val::unboxed(&value).unwrap_or_else(|| Val::Other(value.flatten()))
    }
}

impl From<&Dynamic> for Val {
    fn from(value: &Dynamic) -> Val {
        Val::unboxed(value).unwrap_or_else(|| Val::Other(value.flatten_clone()))
    }
}

impl From<Selected> for Val {
    #[inline]
    fn from(selected: Selected) -> Val {
        if selected.is_plain() { Val::Seats(selected.seats) } else { Val::Selected(Box::new(selected)) }
    }
}

impl From<Val> for Dynamic {
    fn from(value: Val) -> Dynamic {
        match value {
            Val::Unit => Dynamic::UNIT,
            Val::Bool(value) => value.into(),
            Val::Int(number) => number.into(),
            Val::Str(text) => text.into(),
            Val::Game(game) => Dynamic::from(game),
            Val::Seat(seat) => Dynamic::from(seat),
            Val::Seats(seats) => Dynamic::from(Selected::from(seats)),
            Val::Selected(selected) => Dynamic::from(*selected),
            Val::Record(id) => Dynamic::from(id),
            Val::Records(list) => Dynamic::from(list),
            Val::Tally(tally) => Dynamic::from(tally),
            Val::Fields(fields) => Dynamic::from_map(fields_to_map(&fields)),
            Val::Other(other) => other,
        }
    }
}

impl From<Value> for Val {
    #[inline]
    fn from(value: Value) -> Val {
        match value {
            Value::Nothing => Val::Unit,
            Value::Bool(value) => Val::Bool(value),
            Value::Int(number) => Val::Int(number),
            Value::Text(text) => Val::Str(text),
            Value::Seat(seat) => Val::Seat(seat),
            Value::Seats(seats) => Val::Seats(seats),
            Value::Record(id) => Val::Record(id),
            Value::Tally(tally) => Val::Tally(tally),
            Value::List(items) => Val::Other(Dynamic::from_array(items.iter().map(to_script).collect())),
            Value::Map(map) => Val::Other(Dynamic::from_map(
                map.iter().map(|(key, item)| (key.as_str().into(), to_script(item))).collect(),
            )),
        }
    }
}

pub fn to_script(value: &Value) -> Dynamic {
    Val::from(value.clone()).into()
}

/// A field's name in a script's map, with `_` for `-`.
pub fn field_key(name: &str) -> rhai::Identifier {
    if name.contains('-') { spelling::script_name("", name).into() } else { name.into() }
}

pub fn fields_to_map(fields: &Fields) -> Map {
    fields.0.iter().map(|(name, value)| (field_key(name), to_script(value))).collect()
}

/// A script's value as state can hold it, or why it cannot.
pub fn from_script(value: &Dynamic) -> Result<Value, Problem> {
    // One extra, since the outer value is counted too and is not an item.
    let mut room = limits::COLLECTION_ITEMS + 1;
    convert(value, 0, &mut room)
}

fn convert(value: &Dynamic, depth: usize, room: &mut usize) -> Result<Value, Problem> {
    *room = room.checked_sub(1).ok_or_else(|| {
        problem!(
            "this value is over the limit of {} items",
            "este valor supera el límite de {} elementos",
            limits::COLLECTION_ITEMS
        )
    })?;
    if depth > limits::NESTING {
        return Err(problem!(
            "this value nests over the limit of {}",
            "este valor anida más del límite de {}",
            limits::NESTING
        ));
    }
    if let Some(simple) = Val::unboxed(value) {
        simple.to_value()
    } else if let Some(items) = value.read_lock::<Array>() {
        items.iter().map(|item| convert(item, depth + 1, room)).collect::<Result<_, _>>().map(Value::List)
    } else if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, item)| Ok((key.as_str().into(), convert(item, depth + 1, room)?)));
        entries.collect::<Result<_, Problem>>().map(|map| Value::Map(Rc::new(map)))
    } else if let Some(counts) = value.read_lock::<Counts>() {
        Ok(Value::Map(counts.map.clone()))
    } else if let Ok(letter) = value.as_char() {
        Ok(Value::Text(letter.to_string().into()))
    } else if value.is_float() {
        Err(problem!(
            "the game holds whole numbers only; round this one with `to_int()`",
            "la partida solo guarda números enteros; redondea este con `to_int()`"
        ))
    } else {
        Err(problem!(
            "the game cannot hold a value of type `{}`",
            "la partida no puede guardar un valor de tipo `{}`",
            value.type_name().rsplit("::").next().unwrap_or_default()
        ))
    }
}
