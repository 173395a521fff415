//! A seat's actions: what it can do, how often, and making it do them.

use super::params::{ActionId, Members, Rest};
use super::{Api, ApiResult, Call, records};
use crate::script::{Rules, convert::RecordList};
use crate::world::{self, Eye, Sight};
use pack::state::{ActionIx, Change, Record, RecordId, SeatId, State, Value};
use pack::{ActionQuery, ArgKind, Atom, Id, Labelled, problem};
use std::rc::Rc;

/// What `uses` gives for an action with no limit. It leaves room for sums.
const UNLIMITED: i64 = 1_000_000_000;

/// The seat's action with this id, if it has one.
fn own(c: &Call, seat: SeatId, id: Id) -> ApiResult<Option<ActionIx>> {
    c.require_own_seat(Some(seat))?;
    c.consult(|rules, sight| rules.action_of(sight.state, seat, &id))
}

/// All of a seat's actions with an id: its own, and any that it was granted.
fn called(c: &Call, state: &State, seat: SeatId, id: Id) -> Vec<ActionIx> {
    let all = world::actions_of(c.content(), state, seat).iter().copied();
    all.filter(|&ix| c.content().actions[ix].id() == id).collect()
}

/// Only the seat itself knows what it has been granted, or has lost.
fn known_actions(sight: Sight<'_>, seat: SeatId) -> &[ActionIx] {
    let knows_changes = [Eye::All, Eye::Seat(seat)].contains(&sight.eye);
    let own = sight.state.seat(seat).actions.as_deref().filter(|_| knows_changes);
    own.or_else(|| sight.role(seat).map(|role| &sight.content.roles[role].actions[..])).unwrap_or_default()
}

pub(super) fn required(c: &Call, seat: SeatId, id: Id) -> ApiResult<ActionIx> {
    let role = c.see(|sight| sight.content.roles[sight.state.seat(seat).role].id())?;
    own(c, seat, id)?
        .ok_or_else(|| problem!("the role `{role}` has no action `{id}`", "el rol `{role}` no tiene la acción `{id}`"))
}

pub fn define(api: &mut Api) {
    api.section(
        "Actions",
        "A query is words like a selector's, over action ids, action tags and slots: `\"visits !astral\"`.",
    );
    api.about("The ids of its actions that fit, available or not");
    api.add("seat.actions(query)", |c: &Call, seat: SeatId, query: Rc<ActionQuery>| {
        c.see(|sight| {
            let fitting = known_actions(sight, seat).iter().filter(|&&action| query.contains(action));
            Vec::from_iter(fitting.map(|&action| sight.content.actions[action].id()))
        })
    });
    api.about("Those who have an action that fits");
    api.add("seats.having_action(query)", |c: &Call, Members(seats), query: Rc<ActionQuery>| {
        c.see(|sight| seats.filter(|seat| known_actions(sight, seat).iter().any(|&action| query.contains(action))))
    });
    api.about("Whether it has the action and nothing but the phase could keep it from it");
    api.add("seat.can(action)", |c: &Call, seat: SeatId, ActionId(id)| {
        let Some(action) = own(c, seat, id)? else { return Ok(false) };
        let mut state = c.snapshot();
        let mut who = c.content().actions[action].who.words.iter().flat_map(|word| &word.atoms);
        // Being called is a matter of the phase.
        if state.frame().called.is_none() && who.any(|atom| matches!(atom, (false, Atom::Called))) {
            Rc::make_mut(&mut state).frame_mut().called = Some(seat);
        }
        c.reenter(|rules| Ok(rules.obstacle(&state, seat, action)?.is_none()))
    });
    api.about("How many uses are left: 0 if it lacks the action, a billion if there is no limit");
    api.add("seat.uses(action)", |c: &Call, seat: SeatId, ActionId(id)| {
        c.require_own_seat(Some(seat))?;
        let state = c.snapshot();
        let left = |rules: &Rules, ix| rules.uses_left(&state, seat, ix).unwrap_or(UNLIMITED);
        let all = called(c, &state, seat, id).into_iter();
        c.reenter(|rules| Ok(all.map(|ix| left(rules, ix)).fold(0, i64::saturating_add).min(UNLIMITED)))
    });
    api.about("Sets how many uses are left");
    api.add("seat.set_uses(action, count)", |c: &Call, seat: SeatId, ActionId(id), count: i64| {
        c.change(|state| {
            for (at, ix) in called(c, state, seat, id).into_iter().enumerate() {
                let count = if at == 0 { count } else { 0 };
                state.seat_mut(seat).change_usage(ix, |usage| (usage.granted, usage.spent) = (Some(count), 0));
            }
        })
    });
    api.about("Ends its cooldown");
    api.add("seat.recharge(action)", |c: &Call, seat: SeatId, ActionId(id)| {
        c.change(|state| {
            for ix in called(c, state, seat, id) {
                state.seat_mut(seat).change_usage(ix, |usage| usage.last_round = None);
            }
        })
    });
    api.about("It spends a use though it does not run, as an order does that another carries out");
    api.add("act.spend()", spend);
    api.about("Those that were `automatic` and found nothing to do get their use back, once");
    api.add("acts.refund()", refund);
    api.about("Makes this its act in the action's slot, legal or not, dead or alive. It runs if its step is still to come, unless a modifier forbids it");
    api.add("seat.force(action, args...)", |c: &Call, seat: SeatId, ActionId(id), args: Rest| {
        force(c, seat, required(c, seat, id)?, &args.values()?)
    });
}

fn spend(c: &Call, id: RecordId) -> ApiResult<()> {
    let act = c.see(|sight| sight.state.records.get(id).and_then(|act| act.by.zip(act.action)))?;
    let (seat, ix) = act.ok_or_else(|| problem!("only an act can spend a use", "solo un acto puede gastar un uso"))?;
    c.reenter(|rules| Ok(c.change(|state| rules.spend(state, seat, ix))))?
}

fn refund(c: &Call, acts: RecordList) -> ApiResult<()> {
    c.change(|state| {
        for id in acts.0 {
            let Some(act) = state.records.get_mut(id).filter(|act| act.ran && !act.is_refunded) else { continue };
            if let Some((seat, ix)) = act.by.zip(act.action).filter(|(_, ix)| c.content().actions[*ix].automatic) {
                act.is_refunded = true;
                state.seat_mut(seat).change_usage(ix, |it| (it.spent, it.last_round) = ((it.spent - 1).max(0), None));
            }
        }
    })
}

fn force(c: &Call, seat: SeatId, ix: ActionIx, args: &[Value]) -> ApiResult<RecordId> {
    let actions = &c.content().actions;
    let action = &actions[ix];
    let (id, most, given) = (action.id(), action.args.len(), args.len());
    if given > most {
        return Err(problem!(
            "`{id}` takes {most} argument(s), and {given} were given",
            "`{id}` lleva {most} argumento(s), y se le dieron {given}"
        ));
    }
    for (arg, value) in action.args.iter().zip(args) {
        if matches!(arg.kind, ArgKind::Seat(_)) && !matches!(value, Value::Seat(_) | Value::Nothing) {
            let name = arg.name;
            return Err(problem!(
                "`{name}` of `{id}` is a seat, not {found}",
                "`{name}` de `{id}` es un asiento, no {found}",
                found = value.type_text()
            ));
        }
    }
    let in_slot = |record: &&Record| {
        record.by == Some(seat) && !record.ran && record.action.is_some_and(|other| actions[other].slot == action.slot)
    };
    let replaced: Vec<_> =
        c.see(|sight| sight.state.records.standing().filter(in_slot).map(|record| record.id).collect())?;
    replaced.into_iter().try_for_each(|id| records::cancel(c, id))?;
    let cancelled = c.reenter(|rules| Ok(rules.is_barred_by_card(&c.snapshot(), seat, ix)))?;
    c.change(|state| {
        let act = Record { tampered: true, cancelled, ..world::new_act(c.content(), state, seat, ix, args) };
        c.note(state, || Change::Recorded(act.subject()));
        records::add(c, state, act)
    })?
}
