//! Migrates a game in progress to changed content.

use super::write;
use crate::base::{Error, Result, msg};
use crate::pack::{Content, Labelled, Type};
use crate::state::{Column, Listing, PhaseIx, RoleIx, State, Value};
use std::rc::Rc;

/// The same state under the `new` content. Properties that were never written take their new defaults.
pub fn migrate(state: &State, old: &Content, new: &Content) -> Result<State> {
    let gone = |id| {
        Error::refused(msg!(
            "the game in progress uses `{id}`, which the changed rules lack. The old rules stay.",
            "la partida en curso usa `{id}`, que falta en las reglas cambiadas. Siguen las anteriores.",
        ))
    };
    let role = |ix: RoleIx| new.roles.position(&old.roles[ix].id()).ok_or_else(|| gone(old.roles[ix].id()));
    let phase = |ix: PhaseIx| new.phases.position(&old.phases[ix].id()).ok_or_else(|| gone(old.phases[ix].id()));

    let mut next = State { columns: vec![Column::default(); new.properties.len()], ..state.clone() };
    for (at, seat) in next.seats.iter_mut().enumerate() {
        let is_present = state.present.contains(crate::state::SeatId::new(at));
        seat.role = if is_present { role(seat.role)? } else { role(seat.role).unwrap_or_default() };
        if let Some(shown) = &mut seat.shown {
            shown.role = new.roles.position(&shown.word);
        }
    }
    let carried = |roles: &[RoleIx]| roles.iter().filter_map(|&old| role(old).ok()).collect::<Vec<_>>();
    let slots = state.listing.slots.iter().map(|(roles, copies)| (carried(roles).into(), *copies));
    next.listing = Rc::new(Listing { slots: slots.collect(), unique: carried(&state.listing.unique) });
    for frame in &mut next.frames {
        frame.phase = phase(frame.phase)?;
        frame.next = frame.next.map(phase).transpose()?;
        for (interrupt, _) in &mut frame.interrupts {
            *interrupt = phase(*interrupt)?;
        }
    }
    next.records.retain(|record| {
        record.script_of = record.script_of.and_then(|ix| role(ix).ok());
        let (Some(action), Some(by)) = (record.action, record.by) else { return true };
        let before = &old.actions[action];
        let owner = role(before.owner.unwrap_or(state.seat(by).role)).ok();
        let same_args = |&after: &_| new.actions[after].args.len() == before.args.len();
        record.action = owner.and_then(|owner| new.action_of(owner, &record.kind)).filter(same_args);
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
                ))
            })?;
        }
    }
    next.needs_recheck = next.present;
    Ok(next)
}
