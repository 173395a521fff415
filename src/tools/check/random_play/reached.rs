//! Reads from one game which of the pack's roles, actions and entries it got to.

use super::run::Run;
use super::target::{Target, held_kind, is_chosen};
use crate::check::coverage::named_entries;
use engine::game::Move;
use engine::world::Sight;
use pack::state::{ActionIx, Change, LogEntry, Value};
use pack::{ArgKind, Category, Id, Labelled};
use rustc_hash::FxHashSet;

pub fn reached(run: &Run) -> FxHashSet<Target> {
    let (content, mut found) = (run.game.content(), FxHashSet::default());
    found.extend(run.game.deal().mode.and_then(|mode| content.modes.position(&mode)).map(Target::Mode));
    found.extend(run.positions.iter().flat_map(|state| &state.seats).map(|seat| Target::Role(seat.role)));
    for choice in &run.choices {
        let Move::Choose { action, args, .. } = choice else { continue };
        found.insert(Target::Action(*action));
        for (arg, value) in content.actions[*action].args.iter().zip(args) {
            if let (ArgKind::Entry(Category::Kind(kind)), Some(id)) = (&arg.kind, value.as_str()) {
                found.insert(Target::Entry(*kind, id.into()));
            }
        }
    }
    // Automatic and forced acts are not among the choices, so find them in the log.
    for (before, after) in run.positions.iter().zip(&run.positions[1..]) {
        for entry in after.log.since(before.log.len()) {
            if let LogEntry::Note(note) = entry
                && let Change::Ran(act) = &note.change
                && let Some(seat) = act.by.filter(|_| act.is_act)
            {
                let mut holders = [before, after].into_iter().filter_map(|state| state.seats.get(seat.index()));
                let has_id = |action: &&ActionIx| content.actions[**action].id() == act.kind;
                let own = holders.find_map(|held| {
                    held.actions.as_deref().unwrap_or(&content.roles[held.role].actions).iter().find(has_id)
                });
                let ruling = content.actions.position(&act.kind).filter(|&it| content.actions[it].is_ruling);
                found.extend(own.copied().or(ruling).map(Target::Action));
            }
        }
    }
    // An entry that players can choose must have been chosen. Any other need only have come up.
    for kind in content.kinds.iter().map(Labelled::id).filter(|&kind| !is_chosen(content, kind)) {
        come_up(run, kind, &mut |id| found.extend([Target::Entry(kind, id.into())]));
    }
    found
}

/// Visits the entries of a kind that an event named, a draw gave or a property held.
fn come_up(run: &Run, kind: Id, visit: &mut impl FnMut(&str)) {
    let content = run.game.content();
    for entry in run.game.state().log.newest_first() {
        match entry {
            LogEntry::Event(event) => named_entries(content, event, &mut |category, id| {
                if category == Category::Kind(kind) {
                    visit(id)
                }
            }),
            LogEntry::Note(note) => {
                if let Change::Drew(_, Value::Text(id)) = &note.change {
                    visit(id)
                }
            }
            _ => {}
        }
    }
    for (ix, _) in content.properties.enumerate().filter(|(_, property)| held_kind(&property.ty) == Some(kind)) {
        for sight in run.positions.iter().map(|state| Sight::all(content, state)) {
            for value in sight.state.present.iter().map(|seat| sight.get(ix, seat)) {
                match &value {
                    Value::Map(counts) => counts.keys().for_each(|id| visit(id)),
                    _ => value.items().iter().filter_map(Value::as_str).for_each(&mut *visit),
                }
            }
        }
    }
}
