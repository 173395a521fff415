//! Sets of seats.

use super::params::{Impersonal, Members, Name, Rest, Who};
use super::{Api, ApiResult, Call, properties, seat};
use crate::script::selected::{Address, Selected, SetOperator};
use crate::world::{Eye, Sight};
use pack::state::{CauseKind, PhaseIx, PropertyIx, SeatId, SeatSet, State, Str, Value};
use pack::{Atom, Lang, Selector};
use rhai::{Array, Dynamic};
use std::{cmp::Reverse, rc::Rc};

pub fn resolve(c: &Call, who: &Who) -> ApiResult<SeatSet> {
    match who {
        Who::Seats(selected) => Ok(selected.seats),
        Who::Selector(selector) => c.see(|sight| sight.select(selector, None)),
    }
}

/// The seat whose act or effect is being carried out.
fn acting(c: &Call) -> Option<SeatId> {
    c.host.cause.get().filter(|it| matches!(it.kind, CauseKind::Record(_))).map(|it| it.seat)
}

/// Whether a seat fits a selector.
#[inline]
pub fn fits(c: &Call, seat: SeatId, selector: Rc<Selector>) -> ApiResult<bool> {
    let is_of_a_side = || selector.atoms().any(|atom| matches!(atom, Atom::Side(..)));
    c.see(|sight| match may_be_mistaken(sight) && is_of_a_side() && sight.is_in_doubt(&selector) {
        true => c.host.doubts.is_among(seat, &fitting(sight, seat, &selector, acting(c).unwrap_or(seat))),
        false => sight.fits(&selector, Some(seat), seat),
    })
}

/// Some seats that hold this one if it fits. Beliefs are costly, so they are left out if it and the speaker are right.
#[inline(never)]
fn fitting(sight: Sight, seat: SeatId, selector: &Selector, speaker: SeatId) -> Selected {
    match (sight.mistaken() & SeatSet::from_iter([seat, speaker])).is_empty() {
        true => sight.narrow(selector, Some(seat), seat.into()).into(),
        false => Selected::by(sight, selector, Some(seat), Some(speaker)),
    }
}

/// `seat in seats`. A script that asks about a role may be picking a false result, so only a side goes by belief.
fn contains(c: &Call, seats: Selected, seat: SeatId) -> ApiResult<bool> {
    let knows_its_side = |sight: Sight| !sight.mistaken().contains(seat) || sight.conscious_side(seat).is_some();
    Ok(if seats.is_plain() || c.see(knows_its_side)? {
        seats.seats.contains(seat)
    } else {
        c.host.doubts.is_among(seat, &seats)
    })
}

/// Whether the script sees the truth of a game in which players can be wrong about it.
#[inline(always)]
fn may_be_mistaken(sight: Sight) -> bool {
    sight.content.has_beliefs && sight.eye == Eye::All
}

/// Those of some seats who fit a selector.
#[inline(always)]
fn select(c: &Call, among: &Selected, selector: &Selector, actor: Option<SeatId>) -> ApiResult<Selected> {
    c.see(|sight| match may_be_mistaken(sight) {
        true if !among.is_plain() || sight.is_in_doubt(selector) => {
            Selected::by(sight, selector, actor, actor.or_else(|| acting(c))).combine(SetOperator::Intersection, among)
        }
        _ => sight.narrow(selector, actor, among.seats).into(),
    })
}

#[inline]
pub fn selected(c: &Call, who: Who) -> ApiResult<Selected> {
    match who {
        Who::Seats(selected) => Ok(selected),
        Who::Selector(selector) => select(c, &Selected::ALL, &selector, None),
    }
}

#[inline]
fn combined(c: &Call, left: Selected, who: Who, operator: SetOperator) -> ApiResult<Selected> {
    Ok(left.combine(operator, &selected(c, who)?))
}

pub fn define(api: &mut Api) {
    api.section(
        "Seats",
        "A set of seats, in seat order. `for` walks it. These run in the host, so they are much faster than a loop.",
    );
    api.about("The seats that fit. To `tell` them or put them in a chat, it is those who believe that they do");
    api.add("seats(selector)", |c: &Call, Impersonal(selector)| select(c, &Selected::ALL, &selector, None));
    api.about("The same, with `self`, `other`, `ally` and `my.` as seen from `me`");
    api.add("me.seats(selector)", |c: &Call, me: SeatId, selector: Rc<Selector>| {
        select(c, &Selected::ALL, &selector, Some(me))
    });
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
    api.add("seats.only(selector)", |c: &Call, seats: Selected, Impersonal(selector)| {
        select(c, &seats, &selector, None)
    });
    api.about("Union, difference and intersection. `who` is a seat, seats, a selector or `()`");
    api.add("seats + who", |c: &Call, a: Selected, b: Who| combined(c, a, b, SetOperator::Union));
    api.add("seats - who", |c: &Call, a: Selected, b: Who| combined(c, a, b, SetOperator::Difference));
    api.add("seats & who", |c: &Call, a: Selected, b: Who| combined(c, a, b, SetOperator::Intersection));
    api.add("seat + other", |_: &Call, a: SeatId, b: SeatId| Ok(SeatSet::from_iter([a, b])));
    api.add("seat + seats", |c: &Call, a: SeatId, b: Selected| {
        combined(c, SeatSet::from(a).into(), Who::Seats(b), SetOperator::Union)
    });
    api.about("Whether it is one of them. `()` never is");
    api.add("seat in seats", contains);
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
    api.add("seats.first", |c: &Call, seats: Selected| c.host.doubts.one_of(&seats, |it| Ok(it.first())));
    api.add("seats.last", |c: &Call, seats: Selected| c.host.doubts.one_of(&seats, |it| Ok(it.iter().last())));
    api.about("The seats as an array");
    api.add("seats.list", |_: &Call, Members(seats)| Ok(seats.iter().map(Dynamic::from).collect::<Array>()));
    api.about("The total of a number");
    api.add("seats.sum(property)", |c: &Call, seats: SeatSet, property: PropertyIx| {
        c.see(|sight| match sight.shared_number(property) {
            Some(each) => each.saturating_mul(seats.len() as i64),
            None => seats.iter().fold(0_i64, |sum, seat| sum.saturating_add(sight.number(property, seat))),
        })
    });
    api.about("Those with the highest or the lowest value");
    api.add("seats.most(property)", |c: &Call, seats: Selected, property: PropertyIx| {
        extreme(c, seats, property, i64::max)
    });
    api.add("seats.least(property)", |c: &Call, seats: Selected, property: PropertyIx| {
        extreme(c, seats, property, i64::min)
    });
    api.about("The seats as an array, highest value first, ties in seat order");
    api.add("seats.ranked(property)", |c: &Call, Members(seats), property: PropertyIx| {
        let mut ranked: Vec<_> = seats.iter().collect();
        c.see(|sight| ranked.sort_by_key(|&seat| Reverse(sight.number(property, seat))))?;
        Ok(ranked.into_iter().map(Dynamic::from).collect::<Array>())
    });
    api.about("Assigns it on each");
    api.add("seats.set(property, value)", |c: &Call, selected: Selected, property: PropertyIx, value: Value| {
        let is_chat = !selected.is_plain() && c.host.channels.contains(&property);
        let seats = if is_chat { selected.addressed(Address::Chat) } else { selected.seats };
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

fn extreme(c: &Call, selected: Selected, property: PropertyIx, better: fn(i64, i64) -> i64) -> ApiResult<Selected> {
    let seats = selected.seats;
    c.see(|sight| {
        let best = seats.iter().map(|seat| sight.number(property, seat)).reduce(better);
        selected.among(seats.filter(|seat| Some(sight.number(property, seat)) == best))
    })
}
