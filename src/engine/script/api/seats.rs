//! Sets of seats.

use super::params::{Impersonal, Name, Rest, Who};
use super::{Api, ApiResult, Call, properties, seat};
use crate::{script::audiences::Address, world::Sight};
use pack::state::{CauseKind, PhaseIx, PropertyIx, SeatId, SeatSet, State, Str, Value};
use pack::{Lang, Selector};
use rhai::{Array, Dynamic};
use std::{cmp::Reverse, rc::Rc};

pub fn resolve(c: &Call, who: &Who) -> ApiResult<SeatSet> {
    match who {
        Who::Seats(seats) => Ok(*seats),
        Who::Selector(selector) => c.see(|sight| sight.select(selector, None)),
    }
}

#[inline]
fn select(c: &Call, selector: &Selector, actor: Option<SeatId>) -> ApiResult<SeatSet> {
    let acting = || c.host.cause.get().filter(|it| matches!(it.kind, CauseKind::Record(_))).map(|it| it.seat);
    c.see(|sight| match c.host.script_index.audiences.get(&c.position) {
        None => sight.select(selector, actor),
        Some(Address::Tell) => sight.audience(selector, actor, actor.or_else(acting)),
        Some(Address::Chat) => sight.believers(selector, actor),
    })
}

pub fn define(api: &mut Api) {
    api.section(
        "Seats",
        "A set of seats, in seat order. `for` walks it. These run in the host, so they are much faster than a loop.",
    );
    api.about("The seats that fit. To `tell` them or put them in a chat, it is those who believe that they do");
    api.add("seats(selector)", |c: &Call, Impersonal(selector)| select(c, &selector, None));
    api.about("The same, with `self`, `other`, `ally` and `my.` as seen from `me`");
    api.add("me.seats(selector)", |c: &Call, me: SeatId, selector: Rc<Selector>| select(c, &selector, Some(me)));
    api.about("How many fit");
    api.add("count(selector)", |c: &Call, Impersonal(selector)| c.see(|sight| sight.select(&selector, None).len()));
    api.about("Whether any fits");
    api.add("exists(selector)", |c: &Call, Impersonal(selector)| {
        c.see(|sight| !sight.select(&selector, None).is_empty())
    });
    api.about("The dead who were killed during that phase, in any round");
    api.add("died_in(phase)", |c: &Call, phase: PhaseIx| {
        let id = c.content().phases[phase].label.id;
        let dead = |state: &State| state.present - state.living;
        c.see(|Sight { state, .. }| dead(state).filter(|seat| state.seat(seat).death.is_some_and(|it| it.phase == id)))
    });
    api.about("Those that fit");
    api.add("seats.only(selector)", |c: &Call, seats: SeatSet, Impersonal(selector)| {
        match c.host.script_index.audiences.contains_key(&c.position) {
            true => Ok(seats & select(c, &selector, None)?),
            false => c.see(|sight| sight.narrow(&selector, None, seats)),
        }
    });
    api.about("Union, difference and intersection. `who` is a seat, seats, a selector or `()`");
    api.add("seats + who", |c: &Call, a: SeatSet, b: Who| Ok(a | resolve(c, &b)?));
    api.add("seats - who", |c: &Call, a: SeatSet, b: Who| Ok(a - resolve(c, &b)?));
    api.add("seats & who", |c: &Call, a: SeatSet, b: Who| Ok(a & resolve(c, &b)?));
    api.add("seat + other", |_: &Call, a: SeatId, b: SeatId| Ok(SeatSet::from_iter([a, b])));
    api.add("seat + seats", |_: &Call, a: SeatId, b: SeatSet| Ok(b | a.into()));
    api.about("Whether it is one of them. `()` never is");
    api.add("seat in seats", |_: &Call, seats: SeatSet, seat: SeatId| Ok(seats.contains(seat)));
    api.register("contains", "seat in seats", |_: &Call, _: SeatSet, (): ()| Ok(false));
    api.about("Whether they are the same seats");
    api.add("seats == others", |_: &Call, a: SeatSet, b: SeatSet| Ok(a == b));
    api.add("seats != others", |_: &Call, a: SeatSet, b: SeatSet| Ok(a != b));
    api.about("How many");
    api.add("seats.len", |_: &Call, seats: SeatSet| Ok(seats.len()));
    api.about("Whether there are none");
    api.add("seats.is_empty", |_: &Call, seats: SeatSet| Ok(seats.is_empty()));
    // Rhai's arrays accept both `.len` and `.len()`, so seats do too.
    api.register("len", "seats.len", |_: &Call, seats: SeatSet| Ok(seats.len()));
    api.register("is_empty", "seats.is_empty", |_: &Call, seats: SeatSet| Ok(seats.is_empty()));
    api.about("The lowest or the highest seat, or `()`");
    api.add("seats.first", |_: &Call, seats: SeatSet| Ok(seats.first()));
    api.add("seats.last", |_: &Call, seats: SeatSet| Ok(seats.iter().last()));
    api.about("The seats as an array");
    api.add("seats.list", |_: &Call, seats: SeatSet| Ok(seats.iter().map(Dynamic::from).collect::<Array>()));
    api.about("The total of a number");
    api.add("seats.sum(property)", |c: &Call, seats: SeatSet, property: PropertyIx| {
        c.see(|sight| match sight.shared_number(property) {
            Some(each) => each.saturating_mul(seats.len() as i64),
            None => seats.iter().fold(0_i64, |sum, seat| sum.saturating_add(sight.number(property, seat))),
        })
    });
    api.about("Those with the highest or the lowest value");
    api.add("seats.most(property)", |c: &Call, seats: SeatSet, property: PropertyIx| {
        extreme(c, seats, property, i64::max)
    });
    api.add("seats.least(property)", |c: &Call, seats: SeatSet, property: PropertyIx| {
        extreme(c, seats, property, i64::min)
    });
    api.about("The seats as an array, highest value first, ties in seat order");
    api.add("seats.ranked(property)", |c: &Call, seats: SeatSet, property: PropertyIx| {
        let mut ranked: Vec<_> = seats.iter().collect();
        c.see(|sight| ranked.sort_by_key(|&seat| Reverse(sight.number(property, seat))))?;
        Ok(ranked.into_iter().map(Dynamic::from).collect::<Array>())
    });
    api.about("Assigns it on each");
    api.add("seats.set(property, value)", |c: &Call, seats: SeatSet, property: PropertyIx, value: Value| {
        properties::write(c, seats, property, value)
    });
    api.about("Queues the reaction for each");
    api.add("seats.trigger(name, args...)", |c: &Call, seats: SeatSet, Name(name), args: Rest| {
        let args = args.values()?;
        c.change(|state| seats.iter().try_for_each(|seat| seat::react(state, name, seat, args.clone())))?
    });
    for name in ["to_string", "to_debug"] {
        api.register(name, name, |c: &Call, seats: SeatSet| {
            c.see(|sight| Str::from(sight.words(Lang::En).seats(seats)))
        });
    }
}

fn extreme(c: &Call, seats: SeatSet, property: PropertyIx, better: fn(i64, i64) -> i64) -> ApiResult<SeatSet> {
    c.see(|sight| {
        let best = seats.iter().map(|seat| sight.number(property, seat)).reduce(better);
        seats.filter(|seat| Some(sight.number(property, seat)) == best)
    })
}
