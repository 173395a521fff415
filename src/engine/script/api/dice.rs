//! Labelled dice.

use super::params::{DiceLabel, Members};
use super::{Api, ApiResult, Call};
use crate::script::host::Access;
use crate::script::selected::Selected;
use crate::world::Sight;
use pack::state::{Change, SeatId, Value};
use pack::{Error, Id, Problem, Text, join, msg, problem, spelling};

pub fn define(api: &mut Api) {
    api.section(
        "Dice",
        "Each label has a stream of its own, so a new draw disturbs no other. `rig LABEL VALUE` forces the next one.",
    );
    api.about("A whole number from `low` to `high`, both included");
    api.add("roll(label, low, high)", |c: &Call, DiceLabel(label), low: i64, high: i64| {
        let span = high.checked_sub(low).and_then(|span| usize::try_from(span).ok()?.checked_add(1));
        let span =
            span.ok_or_else(|| problem!("cannot roll from {low} to {high}", "no se puede tirar de {low} a {high}"))?;
        let (drawn, rigged) = draw(c, label, span)?;
        let number = match rigged {
            None => low + drawn as i64,
            Some(typed) => {
                let legal = typed.parse().ok().filter(|number| (low..=high).contains(number));
                legal.ok_or_else(|| misrigged(c, label, &typed, &msg!("{low} to {high}", "de {low} a {high}")))?
            }
        };
        noted(c, label, Value::Int(number)).map(|_| number)
    });
    api.about("One of some seats, records or array items, or `()` if there are none");
    api.add("pick(label, items)", pick);
    api.register("pick", "pick(label, items)", |c: &Call, DiceLabel(label), seats: Selected| {
        c.host.doubts.one_of(&seats, |it| Ok(pick(c, DiceLabel(label), Value::Seats(it))?.seats().first()))
    });
    api.about("The items as an array in random order. Rigged values come first");
    api.add("shuffle(label, items)", shuffle);
    api.register("shuffle", "shuffle(label, items)", |c: &Call, label: DiceLabel, Members(seats)| {
        shuffle(c, label, Value::Seats(seats))
    });
}

fn pick(c: &Call, DiceLabel(label): DiceLabel, items: Value) -> ApiResult<Value> {
    let items = items.items();
    if items.is_empty() { Ok(Value::Nothing) } else { noted(c, label, items[choose(c, label, &items)?].clone()) }
}

fn shuffle(c: &Call, DiceLabel(label): DiceLabel, items: Value) -> ApiResult<Value> {
    let mut items = items.items();
    for first in 0..items.len().saturating_sub(1) {
        let chosen = first + choose(c, label, &items[first..])?;
        items.swap(first, chosen);
    }
    Ok(Value::List(items.into()))
}

/// A number under `bound`, and the rigged value to use instead, if there is one. The stream advances either way.
fn draw(c: &Call, label: Id, bound: usize) -> ApiResult<(usize, Option<String>)> {
    if let Access::Bot(_) = c.host.access.get() {
        return Ok((c.host.bot_dice.borrow_mut().below(bound), None));
    }
    c.change(|state| (state.dice.draw(label, bound), state.dice.take_rigged(label)))
}

fn noted(c: &Call, label: Id, value: Value) -> ApiResult<Value> {
    if c.host.access.get() == Access::Change {
        c.change(|state| {
            c.charge_memory(state, 1, value.weight());
            c.note(state, || Change::Drew(label, value.clone()))
        })?;
    }
    Ok(value)
}

fn choose(c: &Call, label: Id, items: &[Value]) -> ApiResult<usize> {
    let (drawn, rigged) = draw(c, label, items.len())?;
    let Some(typed) = rigged else { return Ok(drawn) };
    c.see(|sight| {
        let seat = sight.find_seat(&typed).ok();
        items.iter().position(|item| is_meant(sight, item, &typed, seat)).ok_or_else(|| {
            let legal = Text::each(|lang| join(items.iter().map(|item| sight.words(lang).value(item, None))));
            misrigged(c, label, &typed, &legal)
        })
    })?
}

/// Whether a rigged value names an item. A record is named by its source seat or its target.
fn is_meant(sight: Sight, item: &Value, typed: &str, seat: Option<SeatId>) -> bool {
    let folded = spelling::fold(typed);
    match item {
        Value::Seat(item) => seat == Some(*item),
        Value::Int(number) => typed.parse() == Ok(*number),
        Value::Bool(value) => folded == value.to_string(),
        Value::Text(id) => sight.content.catalog.is_called(id, &folded),
        Value::Record(id) => {
            seat.is_some()
                && sight.state.records.get(*id).is_some_and(|record| record.by == seat || record.target == seat)
        }
        _ => false,
    }
}

fn misrigged(c: &Call, label: Id, typed: &str, legal: &Text) -> Problem {
    let (en, es) = (&legal.en, &legal.es);
    c.host.fail(Error::input(msg!(
        "`rig {label} {typed}` cannot come up: this draw gives {en}. `rig {label}` alone clears it.",
        "`rig {label} {typed}` no puede salir: esta tirada da {es}. `rig {label}` a solas lo borra.",
    )))
}
