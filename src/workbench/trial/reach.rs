//! What the games so far have reached, and so what the next should aim at.

use super::run::Run;
use super::target::{Aim, Target, is_chosen};
use crate::base::{Id, Text};
use crate::game::Move;
use crate::pack::{ArgKind, Category, Content, Labelled, Type};
use crate::script::Rules;
use crate::state::{Change, LogEntry, Value};
use crate::workbench::coverage::named_entries;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

/// The most roles that one game is made to seat.
const MOST_ROLES: usize = 4;
/// The most targets of one game.
const MOST_TARGETS: usize = 8;
/// A target that is still missed after this many games is no longer put before those that were reached.
const EAGER_TRIES: usize = 4;

#[derive(Default)]
struct Progress {
    is_own: bool,
    is_reached: bool,
    /// It was reached with no `put` for its sake.
    came_by_itself: bool,
    /// How many games were aimed at it.
    tries: usize,
    /// The last of those failed. It is now played alone, so that one fault does not hide the next.
    is_suspect: bool,
}

pub struct Reach(IndexMap<Target, Progress>);

/// Something that no game got to.
pub struct Unreached {
    pub category: Category,
    /// What the category is called.
    pub noun: Text,
    pub id: String,
    /// Whether the pack adds or changes it.
    pub is_own: bool,
}

impl Reach {
    pub fn new(rules: &Rules) -> Reach {
        let progress = |target: Target| (target, Progress { is_own: target.is_own(rules), ..Progress::default() });
        Reach(Target::all(rules).into_iter().map(progress).collect())
    }

    /// The pack's own targets come first, and again once they are reached, since a fault may not show the first time.
    pub fn next_aim(&self, rules: &Rules) -> Aim {
        let content = &rules.content;
        let is_extension = rules.sources.layers.len() > 1;
        let is_wanted = |(target, progress): &(&Target, &Progress)| {
            !matches!(target, Target::Metric(_)) && (!progress.is_reached || progress.is_own)
        };
        let mut wanted: Vec<_> = self.0.iter().filter(is_wanted).collect();
        wanted.sort_by_key(|(_, progress)| {
            let is_new = !progress.is_reached && progress.tries < EAGER_TRIES;
            (progress.is_suspect && !is_new, !progress.is_own, !is_new, progress.tries)
        });
        let (mut aimed, mut forced, mut roles) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (&target, progress) in wanted {
            let is_first = aimed.is_empty();
            let is_full = match target.role(content) {
                // One role to a game will do for a whole game whose every role has been seen.
                Some(role) if progress.is_reached && !is_extension => !roles.is_empty() && !roles.contains(&role),
                Some(role) => roles.len() == MOST_ROLES && !roles.contains(&role),
                None => matches!(target, Target::Mode(_)) && aimed.iter().any(|other| matches!(other, Target::Mode(_))),
            };
            if is_full || aimed.len() == MOST_TARGETS || (progress.is_suspect && !is_first) {
                continue;
            }
            let needs_put = matches!(target, Target::Entry(..))
                || target.role(content).is_some_and(|role| !can_deal(content, role));
            let was_missed = matches!(target, Target::Action(_)) && progress.tries % 2 == 1;
            forced.extend((!progress.came_by_itself && (needs_put || was_missed)).then_some(target));
            roles.extend(target.role(content));
            aimed.push(target);
            if progress.is_suspect {
                break;
            }
        }
        Aim::new(aimed, forced)
    }

    /// Notes a try at each of an aim's targets.
    pub fn tried(&mut self, aim: &Aim, has_failed: bool) {
        for target in &aim.targets {
            self.0.entry(*target).and_modify(|progress| {
                progress.tries += 1;
                progress.is_suspect = has_failed;
            });
        }
    }

    /// Notes what a game has reached, however it ended.
    pub fn watch(&mut self, run: &Run) {
        let content = run.game.content();
        for target in reached(run) {
            let role = target.role(content).map(Target::Role);
            self.mark(target, !run.put_for.iter().any(|put| *put == target || Some(*put) == role));
        }
    }

    pub fn mark(&mut self, target: Target, by_itself: bool) {
        if let Some(progress) = self.0.get_mut(&target) {
            progress.is_reached = true;
            progress.came_by_itself |= by_itself;
        }
    }

    pub fn came_by_itself(&self, target: Target) -> bool {
        self.0.get(&target).is_some_and(|progress| progress.came_by_itself)
    }

    /// The pack's own first.
    pub fn unreached(&self, content: &Content) -> Vec<Unreached> {
        let describe = |(target, progress): (&Target, &Progress)| Unreached {
            category: target.category(),
            noun: Text::each(|lang| content.noun(target.category(), lang).into()),
            id: target.id(content),
            is_own: progress.is_own,
        };
        let mut unreached: Vec<_> = self.0.iter().filter(|(_, progress)| !progress.is_reached).map(describe).collect();
        unreached.sort_by_key(|unreached| !unreached.is_own);
        unreached
    }
}

/// Whether a game can begin with this role at the table.
fn can_deal(content: &Content, role: crate::state::RoleIx) -> bool {
    content.modes.iter().any(|mode| super::seating::can_seat(content, mode, role))
}

fn reached(run: &Run) -> FxHashSet<Target> {
    let (content, state) = (run.game.content(), run.game.state());
    let mut found = FxHashSet::default();
    found.extend(run.game.deal().mode.and_then(|mode| content.modes.position(&mode)).map(Target::Mode));
    let positions = run.positions.iter().chain([state]);
    found.extend(positions.flat_map(|state| &state.seats).map(|seat| Target::Role(seat.role)));
    for choice in &run.choices {
        let Move::Choose { action, args, .. } = choice else { continue };
        found.insert(Target::Action(*action));
        for (arg, value) in content.actions[*action].args.iter().zip(args) {
            if let (ArgKind::Entry(Category::Kind(kind)), Some(id)) = (&arg.kind, value.as_str()) {
                found.insert(Target::Entry(*kind, id.into()));
            }
        }
    }

    // An entry that players can choose must have been chosen. Any other need only have come up.
    let unchosen: Vec<Id> = content.kinds.iter().map(Labelled::id).filter(|&kind| !is_chosen(content, kind)).collect();
    let mut came_up = Vec::new();
    let mut meet = |category: Category, id: &str| {
        let kind = unchosen.iter().find(|&&kind| category == Category::Kind(kind));
        came_up.extend(kind.map(|&kind| Target::Entry(kind, id.into())));
    };
    let mut roles: Vec<_> = run.positions.iter().take(1).flat_map(|state| &state.seats).map(|seat| seat.role).collect();
    let mut positions = run.positions.iter().peekable();
    for (at, entry) in state.log.since(0).into_iter().enumerate() {
        while let Some(position) = positions.next_if(|position| position.log.len() <= at) {
            roles = position.seats.iter().map(|seat| seat.role).collect();
        }
        match entry {
            LogEntry::Event(event) if !unchosen.is_empty() => named_entries(content, event, &mut meet),
            LogEntry::Note(note) => match &note.change {
                // Nobody chooses an automatic or a forced act.
                Change::Ran(act) if act.is_act => {
                    let role = act.by.and_then(|seat| roles.get(seat.index()));
                    found.extend(role.and_then(|&role| content.action_of(role, &act.kind)).map(Target::Action));
                }
                Change::Became(_, role) => found.extend(content.roles.position(role).map(Target::Role)),
                Change::Drew(_, Value::Text(id)) => unchosen.iter().for_each(|&kind| meet(Category::Kind(kind), id)),
                _ => {}
            },
            _ => {}
        }
    }
    for (ix, property) in content.properties.enumerate() {
        let Some(category) = held_kind(&property.ty).filter(|kind| unchosen.contains(kind)).map(Category::Kind) else {
            continue;
        };
        for sight in run.positions.iter().map(|state| crate::world::Sight::all(content, state)) {
            for value in sight.state.present.iter().map(|seat| sight.get(ix, seat)) {
                match &value {
                    Value::Map(counts) => counts.keys().for_each(|id| meet(category, id)),
                    _ => value.items().iter().filter_map(Value::as_str).for_each(|id| meet(category, id)),
                }
            }
        }
    }
    found.extend(came_up);
    found
}

/// The kind of content whose entries a property holds.
pub fn held_kind(ty: &Type) -> Option<Id> {
    match ty {
        Type::Entry(Category::Kind(kind)) => Some(*kind),
        Type::List(of) | Type::Counts(of) => held_kind(of),
        _ => None,
    }
}
