//! Values on their way into and out of scripts.

use crate::base::limits;
use crate::state::{RecordId, SeatId, SeatSet, Tally, Value};
use rhai::{Array, Dynamic, Map};
use smallvec::SmallVec;
use std::rc::Rc;

/// Acts or effects, as a script holds them.
#[derive(Clone, Debug, Default)]
pub struct RecordList(pub SmallVec<[RecordId; 4]>);

pub fn to_script(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Bool(value) => (*value).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(text) => text.clone().into(),
        Value::Seat(seat) => Dynamic::from(*seat),
        Value::Seats(seats) => Dynamic::from(*seats),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_script).collect()),
        Value::Map(map) => {
            Dynamic::from_map(map.iter().map(|(key, item)| (key.as_str().into(), to_script(item))).collect())
        }
        Value::Tally(tally) => Dynamic::from(tally.clone()),
        Value::Record(id) => Dynamic::from(*id),
    }
}

/// A script's value as state can hold it, or why it cannot.
pub fn from_script(value: &Dynamic) -> Result<Value, String> {
    let mut room = limits::COLLECTION_ITEMS;
    convert(value, 0, &mut room)
}

fn convert(value: &Dynamic, depth: usize, room: &mut usize) -> Result<Value, String> {
    *room = room
        .checked_sub(1)
        .ok_or_else(|| format!("this value is over the limit of {} items", limits::COLLECTION_ITEMS))?;
    if depth > limits::NESTING {
        return Err(format!("this value nests over the limit of {}", limits::NESTING));
    }
    Ok(if let Ok(flag) = value.as_bool() {
        Value::Bool(flag)
    } else if let Ok(number) = value.as_int() {
        Value::Int(number)
    } else if value.is_unit() {
        Value::Nothing
    } else if let Some(seat) = value.read_lock::<SeatId>() {
        Value::Seat(*seat)
    } else if let Ok(text) = value.as_immutable_string_ref() {
        Value::Text(text.clone())
    } else if let Some(seats) = value.read_lock::<SeatSet>() {
        Value::Seats(*seats)
    } else if let Some(items) = value.read_lock::<Array>() {
        Value::List(items.iter().map(|item| convert(item, depth + 1, room)).collect::<Result<_, _>>()?)
    } else if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, item)| Ok((key.as_str().into(), convert(item, depth + 1, room)?)));
        Value::Map(Rc::new(entries.collect::<Result<_, String>>()?))
    } else if let Some(tally) = value.read_lock::<Tally>() {
        Value::Tally(tally.clone())
    } else if let Some(id) = value.read_lock::<RecordId>() {
        Value::Record(*id)
    } else if let Some(list) = value.read_lock::<RecordList>() {
        Value::List(list.0.iter().map(|id| Value::Record(*id)).collect())
    } else if let Ok(letter) = value.as_char() {
        Value::Text(letter.to_string().into())
    } else if value.is_float() {
        return Err("the game holds whole numbers only; round this one with `to_int()`".into());
    } else {
        return Err(format!(
            "the game cannot hold a value of type `{}`",
            value.type_name().rsplit("::").next().unwrap_or_default()
        ));
    })
}
