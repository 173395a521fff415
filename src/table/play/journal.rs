//! Writes moves as lines of the play language.

use super::quote;
use engine::deduction::write_report;
use engine::game::{Game, Move, Placement};
use engine::world::Attribute;
use pack::state::{SeatId, State, Value};
use pack::{ArgKind, Content, Labelled, join_by};

/// What stands before the colon in a ruling.
pub const REFEREE: [&str; 4] = ["referee", "arbitro", "narrator", "narrador"];
/// It follows the referee's `pass` in the journal, where a player may be called "referee" too. No slot can have it.
pub const FALLBACK: &str = "(ruling)";

/// The line that makes this move in this game.
pub fn write_move(game: &Game, change: &Move) -> String {
    let (content, state) = (game.content(), game.state());
    let name = |seat: &SeatId| quote(&state.seat(*seat).name);
    match change {
        Move::Choose { seat, action, args } => {
            let action = &content.actions[*action];
            let words = action.args.iter().zip(args).map(|(arg, value)| match (&arg.kind, value) {
                (ArgKind::Text { .. }, Value::Text(text)) => format!(" {text}"),
                (ArgKind::Report, _) => format!(" {}", write_report(game, value, |it| write_field(state, it))),
                (_, Value::Text(id)) => format!(" {id}"),
                _ => format!(" {}", write_value(state, value)),
            });
            let who = if action.is_ruling { REFEREE[0].into() } else { name(seat) };
            format!("{who}: {}{}", action.id(), words.collect::<String>())
        }
        Move::Pass { seat, slot: None } => format!("{}: pass", name(seat)),
        Move::Pass { seat, slot: Some(slot) } => format!("{}: pass {slot}", name(seat)),
        Move::Done(seat) => format!("{}: done", name(seat)),
        Move::Fallback => format!("{}: pass {FALLBACK}", REFEREE[0]),
        Move::Next => "next".into(),
        Move::Step => "step".into(),
        Move::Rig { label, values } => write_rig(label, values),
        Move::Put { seat, attribute, value } => {
            let who = seat.as_ref().map_or("game".into(), name);
            format!("put {who} {} {}", write_attribute(content, attribute), write_value(state, value))
        }
        Move::Set { option, value } => format!("set {option} {}", write_value(state, value)),
        Move::Leave(seat) => format!("leave {}", name(seat)),
        Move::Rename(seat, new) => format!("rename {} {}", name(seat), quote(new)),
        Move::Order(placement) => write_placement(placement),
    }
}

/// A value in a report. A name with spaces or signs could be misread there, so its seat goes by number.
fn write_field(state: &State, value: &Value) -> String {
    match value {
        Value::Seat(seat) if !state.seat(*seat).name.chars().all(char::is_alphanumeric) => seat.number().to_string(),
        Value::Seats(_) | Value::List(_) if value.is_truthy() => {
            join_by(",", value.items().iter().map(|item| write_field(state, item)))
        }
        Value::Text(id) => id.to_string(),
        _ => write_value(state, value),
    }
}

pub fn write_rig(label: &str, values: &[String]) -> String {
    values.iter().fold(format!("rig {}", quote(label)), |line, value| format!("{line} {}", quote(value)))
}

pub fn write_placement(Placement { phase, step, is_after, other }: &Placement) -> String {
    format!("order {phase} {step} {} {other}", if *is_after { "after" } else { "before" })
}

pub fn write_attribute(content: &Content, attribute: &Attribute) -> String {
    match attribute {
        Attribute::Property(property) => content.properties[*property].id().to_string(),
        Attribute::Count(property, key) => quote(&format!("{}.{key}", content.properties[*property].id())),
        Attribute::Tag(tag) => tag.to_string(),
        built_in => Attribute::BUILT_IN.iter().filter(|(.., known)| known == built_in).map(|(id, ..)| *id).collect(),
    }
}

/// A value as `put`, `set` and `expect` read it.
pub fn write_value(state: &State, value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Text(text) => quote(text),
        Value::Seat(seat) => quote(&state.seat(*seat).name),
        Value::Seats(_) | Value::List(_) if value.is_truthy() => {
            join_by(",", value.items().iter().map(|item| write_value(state, item)))
        }
        Value::Map(map) if !map.is_empty() => {
            join_by(",", map.iter().map(|(key, item)| format!("{key}={}", write_value(state, item))))
        }
        _ => "\"\"".into(),
    }
}
