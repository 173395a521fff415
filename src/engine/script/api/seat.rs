//! One seat: what it is, its life and its role.

use super::params::{Name, Rest};
use super::{Api, ApiResult, Call, properties};
use crate::script::convert::Val;
use crate::world::{self, Attribute};
use pack::state::{Cause, Change, Death, Reaction, RoleIx, SeatId, State, Str, Value};
use pack::{Id, Labelled, Problem, limits, problem, spelling::script_name};

pub fn define(api: &mut Api) {
    api.section(
        "A seat",
        "A seat also has each of the pack's properties, to read and assign: `target.can_vote = false`.",
    );
    api.about("The seat with this name or number");
    api.add("seat(name)", |c: &Call, name: Str| c.see(|sight| sight.find_seat(&name))?.map_err(Problem::from));
    api.add("seat(number)", |c: &Call, number: i64| {
        c.see(|sight| sight.find_seat(&number.to_string()))?.map_err(Problem::from)
    });
    api.about("Its name");
    api.add("seat.name", |c: &Call, seat: SeatId| c.see(|sight| sight.state.seat(seat).name.clone()));
    api.about("Its place at the table, from 1");
    api.add("seat.number", |_: &Call, seat: SeatId| Ok(seat.number()));
    api.about("Whether it lives");
    api.add("seat.alive", |c: &Call, seat: SeatId| c.see(|sight| sight.state.living.contains(seat)));
    api.about("Its role's id, without any modifiers");
    api.add("seat.role", |c: &Call, seat: SeatId| {
        c.see(|sight| sight.role(seat).map(|role| sight.content.plain_id(role)))
    });
    api.about("Its side's id");
    api.add("seat.side", |c: &Call, seat: SeatId| {
        c.see(|sight| sight.side(seat).map(|side| sight.content.sides[side].id()))
    });
    api.about("The role or `[word]` that everyone sees for it, or `()`");
    api.add("seat.shown_role", |c: &Call, seat: SeatId| {
        c.see(|sight| sight.state.seat(seat).shown.map(|shown| shown.word))
    });
    api.add("seat.shown_role = word", |c: &Call, seat: SeatId, word: Value| {
        properties::assign(c, seat, &Attribute::ShownRole, word)
    });
    api.about("A property by its id, or one of its counts: `party[\"inventory.potion\"]`");
    api.add("seat[property]", |c: &Call, seat: SeatId, path: Str| properties::get(c, Some(seat), &path));
    api.add("seat[property] = value", |c: &Call, seat: SeatId, path: Str, value: Value| {
        properties::set(c, Some(seat), &path, value)
    });
    api.about("Whether it fits, as the acting seat");
    api.add("seat.has(selector)", super::seats::fits);
    api.about("Seats compare by their place");
    api.add("seat == other", |_: &Call, a: SeatId, b: SeatId| Ok(a == b));
    api.add("seat != other", |_: &Call, a: SeatId, b: SeatId| Ok(a != b));
    api.add("seat < other", |_: &Call, a: SeatId, b: SeatId| Ok(a < b));
    api.add("seat > other", |_: &Call, a: SeatId, b: SeatId| Ok(a > b));
    for name in ["to_string", "to_debug"] {
        api.register(name, name, |c: &Call, seat: SeatId| c.see(|sight| sight.state.seat(seat).name.clone()));
    }
    define_changes(api);
    properties::define(api);
}

fn define_changes(api: &mut Api) {
    let (death, new_role) = (Id::from("death"), Id::from("new-role"));
    api.about("It dies, which triggers `on_death` and announces nothing. False if it was dead already");
    api.add("seat.kill()", move |c: &Call, seat: SeatId| {
        c.change(|state| {
            let was_alive = state.living.contains(seat);
            if was_alive {
                let phase = c.content().phases[state.frame().phase].id();
                state.seat_mut(seat).death = Some(Death { round: state.round, phase });
                state.living.remove(seat);
                state.needs_recheck.insert(seat);
                c.note(state, || Change::Killed(seat));
                react(state, death, seat, Vec::new())?;
            }
            Ok(was_alive)
        })?
    });
    api.about("It lives again");
    api.add("seat.revive()", |c: &Call, seat: SeatId| {
        c.change(|state| {
            if state.present.contains(seat) && !state.living.contains(seat) {
                state.living.insert(seat);
                state.needs_recheck.insert(seat);
                c.note(state, || Change::Revived(seat));
            }
        })
    });
    api.about("It takes a role, with fresh uses and without its `lasts = \"role\"` properties. Triggers `on_new_role`");
    api.add("seat.change_role(role)", move |c: &Call, seat: SeatId, role: RoleIx| {
        c.change(|state| {
            world::change_role(c.content(), state, seat, role);
            c.note(state, || Change::Became(seat, c.content().roles[role].id()));
            react(state, new_role, seat, Vec::new())
        })?
    });
    api.about("A new seat named after its role: `wolf`, then `wolf-2`");
    api.add("add_seat(role)", |c: &Call, role: RoleIx| c.change(|state| world::add_seat(c.content(), state, role))?);
    api.about("It leaves the table, and the effects on it go too. No selector finds it");
    api.add("seat.remove()", |c: &Call, seat: SeatId| {
        c.change(|state| {
            state.present.remove(seat);
            state.living.remove(seat);
            state.needs_recheck.insert(seat);
            state.records.retain(|record| {
                record.cancelled |= record.action.is_none() && record.target == Some(seat);
                true
            });
        })
    });
    api.about("Calls `function(seat, args...)` now: a modifier's, or else its role's, or else the shared one. With none, gives `()`");
    api.add("seat.ask(function, args...)", |c: &Call, seat: SeatId, name: Str, Rest(mut args)| {
        let role = c.see(|sight| sight.role(seat))?;
        args.insert(0, Val::Seat(seat));
        c.reenter(|rules| {
            let name = if name.contains('-') { script_name("", &name).into() } else { name };
            let function = rules.scripts.find(role, &name, args.len());
            function.map(|function| rules.invoke(&function.into(), &mut args)).transpose()
        })
    });
    api.about("Queues the reaction `on_NAME(seat, args...)`: its role's, its modifiers', then the shared one");
    api.add("seat.trigger(name, args...)", |c: &Call, seat: SeatId, Name(name), args: Rest| {
        let args = args.values()?;
        c.change(|state| react(state, name, seat, args))?
    });
}

pub fn react(state: &mut State, name: Id, seat: SeatId, args: Vec<Value>) -> ApiResult<()> {
    if state.reactions.len() >= limits::REACTIONS {
        return Err(problem!(
            "reactions set each other off past the limit of {}: on_{name} is triggered again and again",
            "las reacciones se disparan unas a otras más del límite de {}: on_{name} se dispara una y otra vez",
            limits::REACTIONS
        ));
    }
    state.reactions.push_back(Reaction { name, seat, args });
    Ok(())
}

/// Runs `work` with `cause` as the cause in any notes that it makes.
pub fn caused_by<T>(c: &Call, cause: Option<Cause>, work: impl FnOnce() -> T) -> T {
    let outer = c.host.cause.replace(cause);
    let result = work();
    c.host.cause.set(outer);
    result
}
