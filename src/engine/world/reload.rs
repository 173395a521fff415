//! Carries a game in progress over to changed content.

use super::write;
use pack::state::{ActionIx, Column, Known, Listing, PhaseIx, RoleIx, SideIx, State, Usage, Value};
use pack::{Content, Error, Labelled, Result, Type, msg};
use std::rc::Rc;

/// The same state under the `new` content. Properties that were never written take their new defaults.
pub fn reload(state: &State, old: &Content, new: &Content) -> Result<State> {
    let gone = |id| {
        Error::refused(msg!(
            "the game in progress uses `{id}`, which the changed rules lack. The old rules stay.",
            "la partida en curso usa `{id}`, que falta en las reglas cambiadas. Siguen las anteriores.",
        ))
    };
    let role = |ix: RoleIx| new.roles.position(&old.roles[ix].id()).ok_or_else(|| gone(old.roles[ix].id()));
    let phase = |ix: PhaseIx| new.phases.position(&old.phases[ix].id()).ok_or_else(|| gone(old.phases[ix].id()));
    let side = |ix: SideIx| new.sides.position(&old.sides[ix].id()).ok_or_else(|| gone(old.sides[ix].id()));
    // An action of every role is looked for in its holder's, which may have its own by now.
    let same_action = |ix: ActionIx, holder: Option<RoleIx>| {
        let before = &old.actions[ix];
        match before.owner.or(holder) {
            Some(owner) => new.counterpart(role(owner).ok()?, before),
            None => new.actions.enumerate().find(|(_, it)| it.id() == before.id() && it.owner.is_none()).map(|it| it.0),
        }
    };
    let action = |ix: ActionIx, holder| {
        same_action(ix, holder).filter(|&after| new.actions[after].args.len() == old.actions[ix].args.len())
    };

    let mut next = State { columns: vec![Column::default(); new.properties.len()], ..state.clone() };
    for (at, seat) in next.seats.iter_mut().enumerate() {
        let is_present = state.present.contains(pack::state::SeatId::new(at));
        seat.role = if is_present { role(seat.role)? } else { role(seat.role).unwrap_or_default() };
        seat.side = seat.side.map(side).transpose()?;
        let holder = Some(state.seats[at].role);
        let kept = |&it: &ActionIx| action(it, holder.filter(|_| old.actions[it].testify.is_some()));
        seat.actions = seat.actions.as_ref().map(|actions| actions.iter().filter_map(kept).collect());
        seat.usage =
            seat.usage.iter().filter_map(|it| Some(Usage { action: same_action(it.action, holder)?, ..*it })).collect();
        if let Some(shown) = &mut seat.shown {
            shown.role = shown.role.and_then(|it| role(it).ok()).or(new.roles.position(&shown.word));
        }
    }
    let carried = |roles: &[RoleIx]| roles.iter().filter_map(|&old| role(old).ok()).collect::<Vec<_>>();
    let (slots, lists) = (state.listing.slots.iter().map(|roles| carried(roles).into()), state.listing.lists.clone());
    next.listing =
        Rc::new(Listing { slots: slots.collect(), lists, unique: carried(&state.listing.unique), ..*state.listing });
    next.spare = state.spare.iter().map(|&it| role(it)).collect::<Result<_>>()?;
    for insight in &mut next.insights {
        insight.known = match &insight.known {
            Known::Role(ix) => Known::Role(role(*ix)?),
            Known::Side(ix) => Known::Side(side(*ix)?),
            Known::OneOf(roles) => Known::OneOf(carried(roles).into()),
        };
    }
    for frame in &mut next.frames {
        frame.phase = phase(frame.phase)?;
        frame.next = frame.next.map(phase).transpose()?;
        for interrupt in &mut frame.interrupts {
            interrupt.phase = phase(interrupt.phase)?;
        }
    }
    next.records.retain(|record| {
        record.script_of = record.script_of.and_then(|ix| role(ix).ok());
        let (Some(chosen), Some(by)) = (record.action, record.by) else { return true };
        record.action = action(chosen, Some(state.seat(by).role));
        record.action.is_some()
    });
    Rc::make_mut(&mut next.options).retain(|(id, value)| new.accepts_option(*id, value));

    // Write the caps first, so that a capped value is not cut down to its cap's default.
    let mut columns: Vec<_> = old.properties.iter().zip(&state.columns).collect();
    columns.sort_by_key(|(property, _)| property.cap.is_some());
    for (property, column) in columns {
        let Some(ix) = new.properties.position(&property.id()) else { continue };
        for seat in column.written {
            let value = match property.ty {
                Type::Bool => Value::Bool(column.truthy.contains(seat)),
                _ => column.values[seat.index()].clone(),
            };
            write(new, &mut next, ix, seat, value).map_err(|problem| {
                Error::refused(msg!(
                    "the game in progress does not fit the changed rules ({problem}). The old rules stay.",
                    "la partida en curso no encaja en las reglas cambiadas ({problem}). Siguen las anteriores.",
                    problem = problem
                ))
            })?;
        }
    }
    next.needs_recheck = next.present;
    Ok(next)
}
