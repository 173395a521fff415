//! Changes that must keep several parts of the state consistent.

use super::{GAME, Sight, knowledge::remembering_team};
use pack::state::{ActionIx, Column, PropertyIx, Record, RoleIx, Seat, SeatId, Shown, SideIx, State, Str, Value};
use pack::{Category, Content, Labelled, Lasts, Problem, Quirk, Type, limits, problem, spelling};
use std::rc::Rc;

/// Converts a value to a property's type, or says why it cannot. A number's bounds are applied later, by [`store`].
#[inline]
pub fn checked(content: &Content, ix: PropertyIx, value: Value) -> Result<Value, Problem> {
    let property = &content.properties[ix];
    match (&property.ty, &value) {
        (Type::Bool, Value::Bool(_)) | (Type::Int { .. }, Value::Int(_)) => Ok(value),
        (ty, _) => ty.conform(value, &content.catalog).map_err(|problem| {
            let id = property.id();
            problem!("`{id}`: {problem}", "`{id}`: {problem}", problem = problem)
        }),
    }
}

/// Writes a value that has been [`checked`]. A number is brought within its bounds.
pub fn store(content: &Content, state: &mut State, ix: PropertyIx, seat: SeatId, value: &Value) {
    let property = &content.properties[ix];
    let seat = if property.on_game { GAME } else { seat };
    let value = match (&property.ty, value) {
        (Type::Int { min, max }, Value::Int(number)) => {
            let cap = property.cap.map_or(*max, |cap| Sight::all(content, state).number(cap, seat));
            Value::Int(cap.min(*number).clamp(*min, *max))
        }
        _ => value.clone(),
    };
    // Read the properties that this one caps before changing it, so that raising the cap does not raise them.
    let mut bounded = Vec::new();
    for &other in &property.caps {
        bounded.push((other, Sight::all(content, state).get(other, seat)));
    }
    let column = &mut state.columns[usize::from(ix)];
    column.written.insert(seat);
    column.truthy.set(seat, value.is_truthy());
    if !matches!(property.ty, Type::Bool) {
        if column.values.len() <= seat.index() {
            column.values.resize(if property.on_game { 1 } else { state.seats.len() }, Value::Nothing);
        }
        column.values[seat.index()] = value;
    }
    for (other, current) in bounded {
        store(content, state, other, seat, &current);
    }
}

pub fn write(content: &Content, state: &mut State, ix: PropertyIx, seat: SeatId, value: Value) -> Result<(), Problem> {
    checked(content, ix, value).map(|value| store(content, state, ix, seat, &value))
}

/// Writes one count of a `counts` property. A count is never below zero.
pub fn write_count(
    content: &Content,
    state: &mut State,
    ix: PropertyIx,
    seat: SeatId,
    key: Str,
    count: i64,
) -> Result<(), Problem> {
    let Value::Map(mut counts) = Sight::all(content, state).get(ix, seat) else {
        return Err(problem!("`{}` holds no counts", "`{}` no guarda cantidades", content.properties[ix].id()));
    };
    Rc::make_mut(&mut counts).insert(key, Value::Int(count.max(0)));
    write(content, state, ix, seat, Value::Map(counts))
}

pub(super) fn erase(column: &mut Column, seat: SeatId) {
    column.written.remove(seat);
    column.truthy.remove(seat);
}

/// Forgets what was written to these properties, on every seat.
pub fn forget(state: &mut State, properties: &[PropertyIx]) {
    for &property in properties {
        let column = &mut state.columns[usize::from(property)];
        column.written = Default::default();
        column.truthy = Default::default();
    }
}

/// What was done to the player stays: a suspension, and a change of side. Only a team's role brings its own side, since
/// its menus would show who that team is.
pub fn change_role(content: &Content, state: &mut State, seat: SeatId, role: RoleIx) {
    let is_fresh = content.keeps(Quirk::RoleResetsSeat);
    let old = state.seat(seat);
    let sided = with_side_modifier(content, old.role, role).filter(|_| old.side.is_none() && !is_fresh);
    let role = with_belief(content, state, sided.unwrap_or(role));
    remembering_team(content, state, seat, |state| {
        let held = state.seat_mut(seat);
        let side = held.side.filter(|_| !content.side_of(role).meets && !is_fresh);
        (held.role, held.side, held.actions) = (role, side, None);
    });
    let held = state.seat_mut(seat);
    for old in std::mem::take(&mut held.usage).into_iter().filter(|it| it.returns_in.is_some() && !is_fresh) {
        if let Some(action) = content.counterpart(role, &content.actions[old.action]) {
            held.change_usage(action, |usage| usage.returns_in = old.returns_in);
        }
    }
    state.needs_recheck.insert(seat);
    for (property, column) in content.properties.iter().zip(&mut state.columns) {
        if property.lasts == Lasts::Role && !property.on_game {
            erase(column, seat);
        }
    }
    super::learn_by_role(content, state, seat);
}

/// A new role with the modifier that gave the old one its side, if it can take that.
fn with_side_modifier(content: &Content, old: RoleIx, new: RoleIx) -> Option<RoleIx> {
    let at = content.roles[old].modifiers.iter().copied().find(|&at| content.modifiers[at].gives_side())?;
    let id = content.modified_id(&content.plain_id(new), &content.roles[new].modifiers_with(at));
    content.roles.position(&id).filter(|_| !content.side_of(new).meets)
}

/// The role that a seat holds on getting this one. A belief is drawn among the roles that no seat has, if there are any.
pub fn with_belief(content: &Content, state: &mut State, role: RoleIx) -> RoleIx {
    let (roles, all) = (&content.roles, &content.roles[role].beliefs);
    if all.is_empty() {
        return role;
    }
    let is_in_play = |believed: RoleIx| state.present.iter().any(|it| roles[state.seat(it).role].plain == believed);
    let free = Vec::from_iter(all.iter().copied().filter(|&it| !is_in_play(roles[roles[it].seems].plain)));
    let among = if free.is_empty() { all } else { &free };
    among[state.dice.draw("belief".into(), among.len())]
}

pub fn change_side(content: &Content, state: &mut State, seat: SeatId, side: SideIx) {
    remembering_team(content, state, seat, |state| state.seat_mut(seat).side = Some(side));
    state.needs_recheck.insert(seat);
}

/// Every action that a seat has, in any phase.
#[inline]
pub fn actions_of<'a>(content: &'a Content, state: &'a State, seat: SeatId) -> &'a [ActionIx] {
    let held = state.seat(seat);
    held.actions.as_deref().unwrap_or(&content.roles[held.role].actions)
}

/// Takes some actions from a seat, and returns them.
pub fn revoke(content: &Content, state: &mut State, seat: SeatId, is_lost: impl Fn(ActionIx) -> bool) -> Vec<ActionIx> {
    let (lost, kept): (Vec<_>, Vec<_>) = actions_of(content, state, seat).iter().partition(|&&action| is_lost(action));
    state.seat_mut(seat).actions = Some(kept.into());
    state.needs_recheck.insert(seat);
    lost
}

/// Gives a seat an action, with so many uses or else its usual ones. Whatever the seat could do, it still can.
pub fn grant(content: &Content, state: &mut State, seat: SeatId, ix: ActionIx, uses: Option<i64>) {
    let (action, is_own) = (&content.actions[ix], content.roles[state.seat(seat).role].actions.contains(&ix));
    let is_namesake = |other: ActionIx| content.actions[other].id() == action.id();
    if content.keeps(Quirk::BluntGrants) {
        revoke(content, state, seat, is_namesake);
    }
    let mut actions = actions_of(content, state, seat).to_vec();
    let is_held = actions.contains(&ix);
    if !is_held {
        // Of several with one id, the first that is open is used, so a gift comes after the seat's own.
        actions.insert(actions.iter().rposition(|&it| is_namesake(it)).map_or(0, |own| own + 1), ix);
    }
    let held = state.seat_mut(seat);
    held.actions = Some(actions.into());
    held.change_usage(ix, |usage| {
        let left = usage.granted.or(action.uses).map(|uses| uses.saturating_sub(usage.spent).max(0));
        usage.granted = match (left, uses) {
            _ if !is_held => uses,
            (Some(left), Some(uses)) if is_own => Some(left.saturating_add(uses)),
            _ => left.zip(uses.or(action.uses)).map(|(left, fresh)| left.max(fresh)),
        };
        (usage.spent, usage.last_round) = (0, None);
    });
    state.needs_recheck.insert(seat);
}

/// Adds a seat named after its role: `wolf`, then `wolf-2`. A removed seat with that name is reused, so a long game's
/// table does not grow.
pub fn add_seat(content: &Content, state: &mut State, role: RoleIx) -> Result<SeatId, Problem> {
    let (id, role) = (content.plain_id(role), with_belief(content, state, role));
    let name = |copy| if copy == 1 { id.to_string() } else { format!("{id}-{copy}") };
    let holder = |copy| state.seats.iter().position(|seat| seat.name == name(copy)).map(SeatId::new);
    let copy = (1..).find(|&copy| holder(copy).is_none_or(|seat| !state.present.contains(seat))).unwrap_or(1);
    let fresh = Seat::new(name(copy).into(), Some(copy), role);
    let seat = match holder(copy) {
        Some(seat) => {
            *state.seat_mut(seat) = fresh;
            seat
        }
        None if state.seats.len() == limits::SEATS => {
            return Err(problem!(
                "the table is at its limit of {} seats",
                "la mesa está en su límite de {} asientos",
                limits::SEATS
            ));
        }
        None => {
            state.seats.push(fresh);
            SeatId::new(state.seats.len() - 1)
        }
    };
    for (_, column) in content.properties.iter().zip(&mut state.columns).filter(|(property, _)| !property.on_game) {
        erase(column, seat);
    }
    // What was known of spare cards goes too, since they are numbered on from the last seat.
    state.insights.retain(|it| it.knower != seat && it.about != seat && it.about.index() < state.seats.len());
    state.present.insert(seat);
    state.living.insert(seat);
    super::learn_by_role(content, state, seat);
    Ok(seat)
}

/// The record of a seat's choice.
pub fn new_act(content: &Content, state: &State, seat: SeatId, ix: ActionIx, args: &[Value]) -> Record {
    let action = &content.actions[ix];
    let is_sham =
        action.is_a_teams() && Sight::all(content, state).is_impostor(seat) && !content.keeps(Quirk::IgnoresBeliefs);
    let mut act =
        Record { action: Some(ix), is_sham, ..Record::new(action.id(), Some(seat), None, state.frames.len()) };
    for (arg, value) in action.args.iter().zip(args) {
        if arg.is_target {
            act.target = value.as_seat();
        } else {
            act.fields.0.push((arg.name, value.clone()));
        }
    }
    act
}

/// What a seat shows in place of its role: a role's id, a word's id, or nothing.
pub fn shown(content: &Content, held: &Seat, value: &Value) -> Result<Option<Shown>, Problem> {
    let word = match value {
        Value::Nothing => return Ok(None),
        Value::Text(word) => word,
        other => {
            return Err(problem!(
                "a shown role is the id of a role or a [word], not {found}",
                "un rol visible es el id de un rol o de una [word], no {found}",
                found = other.type_text()
            ));
        }
    };
    if let Some(role) = content.named_role(word) {
        let own = &content.roles[held.role];
        return Ok(Some(Shown {
            word: content.plain_id(role),
            role: Some(if role == own.plain { own.face } else { role }),
        }));
    }
    let known = || content.catalog.ids(Category::Role).chain(content.catalog.ids(Category::Word));
    let label = content
        .catalog
        .get(Category::Word, word)
        .ok_or_else(|| spelling::unknown(["role or [word]", "el rol o la [word]"], word, known()))?;
    Ok(Some(Shown { word: label.id, role: None }))
}
