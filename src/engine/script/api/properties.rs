//! Reading and assigning the pack's properties, on a seat or on the game.

use super::{Api, ApiResult, Call, GameHandle};
use crate::script::{budget, convert::Val, host::Access};
use crate::world::{self, Attribute, GAME, Sight};
use pack::spelling::script_name;
use pack::state::{Change, PropertyIx, SeatId, SeatSet, Shown, Str, Value};
use pack::{Labelled, Type, problem};

/// A getter and a setter for each.
pub fn define(api: &mut Api) {
    let Some(content) = api.host.as_ref().map(|host| host.content.clone()) else { return };
    for (ix, property) in content.properties.enumerate() {
        let [get, set] = ["get$", "set$"].map(|prefix| script_name(prefix, &property.id()));
        let read = move |c: &Call, seat: SeatId| c.see(|sight| c.hand_over(ix, sight.get(ix, seat)));
        if property.on_game {
            api.register(&get, "", move |c: &Call, _: GameHandle| read(c, GAME));
            api.register(&set, "", move |c: &Call, _: GameHandle, value: Value| write(c, GAME.into(), ix, value));
        } else {
            api.register(&get, "", read);
            api.register(&set, "", move |c: &Call, seat: SeatId, value: Value| write(c, seat.into(), ix, value));
        }
    }
}

/// The attribute that a path names on a seat, or on the game if `owner` is none.
fn find(c: &Call, owner: Option<SeatId>, path: &Str) -> ApiResult<Attribute> {
    let attribute = c.host.attribute(path)?;
    if owner.is_none() && !attribute.is_on_game(c.content()) {
        return Err(problem!(
            "`{path}` belongs to a seat, not to the game",
            "`{path}` es de un asiento, no de la partida"
        ));
    }
    Ok(attribute)
}

/// `owner[path]`
pub fn get(c: &Call, owner: Option<SeatId>, path: &Str) -> ApiResult<Val> {
    let attribute = find(c, owner, path)?;
    let value = c.see(|sight| sight.attribute(&attribute, owner))?;
    Ok(if let Attribute::Property(ix) = attribute { c.hand_over(ix, value) } else { value.into() })
}

/// `owner[path] = value`
pub fn set(c: &Call, owner: Option<SeatId>, path: &Str, value: Value) -> ApiResult<()> {
    let attribute = find(c, owner, path);
    let is_fixed = ["name", "number", "role", "side", "alive"].contains(&path.as_str());
    if is_fixed || c.is_write_back() {
        let is_unchanged = c.see(|sight| match (&attribute, owner) {
            (Ok(attribute), _) => sight.attribute(attribute, owner) == value,
            (_, Some(seat)) if path == "name" => value.as_str() == Some(&sight.state.seat(seat).name),
            (_, Some(seat)) => value.as_int() == Some(seat.number() as i64),
            // Rhai also comes here with `game.round` and the like, which have no setter.
            (_, None) => c.is_write_back(),
        })?;
        if is_unchanged {
            return Ok(());
        }
    }
    assign(c, owner.unwrap_or(GAME), &attribute?, value)
}

pub fn write(c: &Call, seats: SeatSet, ix: PropertyIx, value: Value) -> ApiResult<()> {
    let property = &c.content().properties[ix];
    // Skip an unchanged value that Rhai may only be writing back. Storing it would mark the property as written, and it
    // would then stop following the seat's role.
    let may_be_echo =
        matches!(value, Value::List(_) | Value::Map(_)) || c.host.access.get() != Access::Change || c.is_write_back();
    if may_be_echo && c.see(|sight| seats.iter().all(|seat| sight.get(ix, seat) == value))? {
        return Ok(());
    }
    refuse_new_gaps(c, seats, ix, &value)?;
    let value = world::checked(c.content(), ix, value)?;
    c.change(|state| {
        c.charge_memory(state, seats.len(), value.weight());
        for seat in seats {
            let before = state.log.traced.then(|| Sight::all(c.content(), state).get(ix, seat));
            world::store(c.content(), state, ix, seat, &value);
            let after = before.as_ref().map(|_| Sight::all(c.content(), state).get(ix, seat));
            if let Some(stored) = after.filter(|after| Some(after) != before.as_ref()) {
                c.note(state, || Change::Set(Some(seat).filter(|_| !property.on_game), property.id(), stored));
            }
        }
    })
}

/// Refuses a write that adds `()` to a typed list. Any that are there already may stay, and so may those of a replay,
/// whose moves were accepted when they were made.
#[inline]
fn refuse_new_gaps(c: &Call, seats: SeatSet, ix: PropertyIx, value: &Value) -> ApiResult<()> {
    let property = &c.content().properties[ix];
    let Type::List(of) = &property.ty else { return Ok(()) };
    let gaps = |list: &Value| match list {
        Value::List(items) => items.iter().filter(|item| **item == Value::Nothing).count(),
        _ => 0,
    };
    let is_new = |sight: Sight| seats.iter().any(|seat| gaps(value) > gaps(&sight.get(ix, seat)));
    if gaps(value) > 0 && **of != Type::Table && !budget::is_replay() && c.see(is_new)? {
        let id = property.id();
        return Err(problem!(
            "`{id}`: expected {ty}, found nothing among the items. Test for `()` first",
            "`{id}`: aquí va {ty}, y uno de los elementos es nada. Comprueba antes si es `()`",
            ty = property.ty.describe()
        ));
    }
    Ok(())
}

pub fn assign(c: &Call, seat: SeatId, attribute: &Attribute, value: Value) -> ApiResult<()> {
    match attribute {
        Attribute::Property(property) => write(c, seat.into(), *property, value),
        Attribute::Count(property, key) => {
            let count = value.as_int().ok_or_else(|| {
                problem!(
                    "a count is a whole number, not {found}",
                    "una cantidad es un número entero, no {found}",
                    found = value.type_text()
                )
            })?;
            c.change(|state| world::write_count(c.content(), state, *property, seat, key.clone(), count))?
        }
        Attribute::ShownRole => {
            let shown = c.see(|sight| world::shown(c.content(), sight.state.seat(seat), &value))??;
            // What Rhai writes back is the word alone, which must not drop the modifiers that show.
            let is_same = |old: Option<Shown>| {
                old == shown || (c.is_write_back() && old.map(|it| it.word) == shown.map(|it| it.word))
            };
            if c.see(|sight| is_same(sight.state.seat(seat).shown))? {
                Ok(())
            } else {
                c.change(|state| state.seat_mut(seat).shown = shown)
            }
        }
        Attribute::Role | Attribute::Tag(_) => Err(problem!(
            "this follows the seat's role: use `change_role`",
            "esto depende del rol del asiento: usa `change_role`"
        )),
        Attribute::Side => Err(problem!("use `change_side` or `change_role`", "usa `change_side` o `change_role`")),
        Attribute::Alive => Err(problem!("use `kill()` or `revive()`", "usa `kill()` o `revive()`")),
    }
}
