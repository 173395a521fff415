//! What the games so far have reached, and so what the next should aim at.

use super::run::Run;
use super::seating::can_seat;
use super::target::{Aim, Target, held_kind, is_chosen};
use crate::reached;
use engine::game::Move;
use engine::script::Rules;
use engine::world::Sight;
use indexmap::IndexMap;
use pack::state::{LogEntry, RoleIx, Value};
use pack::{Category, Content, Id, Labelled, Text};
use rustc_hash::FxHashSet;

/// The most roles that one game is made to seat.
const MOST_ROLES: usize = 4;
/// The most targets of one game. Targets that are not [`Attempts::is_new`] may fill only half.
const MOST_TARGETS: usize = 8;
/// A target that is still missed after this many games is no longer put before those that were reached.
const EAGER_TRIES: usize = 4;

#[derive(Default)]
struct Attempts {
    is_own: bool,
    is_reached: bool,
    /// It was reached with nothing forced for its sake.
    came_by_itself: bool,
    /// How many games were aimed at it.
    tries: usize,
    /// The last game aimed at it failed. It now gets a game to itself, so that one fault does not hide another.
    is_suspect: bool,
}

impl Attempts {
    fn is_new(&self) -> bool {
        !self.is_reached && self.tries < EAGER_TRIES
    }
}

pub struct Reach(IndexMap<Target, Attempts>);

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
        let progress = |target: Target| (target, Attempts { is_own: target.is_own(rules), ..Attempts::default() });
        Reach(Target::all(rules).into_iter().map(progress).collect())
    }

    /// The aim of the next game. Targets that the pack adds or changes come first, in games of their own. They stay in
    /// later aims once reached, since a fault may not show at once.
    pub fn next_aim(&self, rules: &Rules) -> Aim {
        let content = &rules.content;
        let mut wanted: Vec<_> = self.0.iter().filter(|(target, _)| !matches!(target, Target::Metric(_))).collect();
        wanted.retain(|(_, progress)| progress.is_own || !progress.is_reached);
        wanted.sort_by_key(|(_, it)| (it.is_suspect && !it.is_new(), !it.is_own, !it.is_new(), it.tries));
        if wanted.first().is_some_and(|(_, progress)| progress.is_own && progress.is_new()) {
            wanted.retain(|(_, progress)| progress.is_own && progress.is_new());
        }
        let (mut aimed, mut forced, mut roles) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (&target, progress) in wanted {
            let role = target.role(content);
            let is_mode = |target: &Target| matches!(target, Target::Mode(_));
            let has_no_room = aimed.len() >= if progress.is_new() { MOST_TARGETS } else { MOST_TARGETS / 2 }
                || role.is_some_and(|role| roles.len() == MOST_ROLES && !roles.contains(&role))
                || (is_mode(&target) && aimed.iter().any(is_mode))
                || (progress.is_suspect && !aimed.is_empty());
            if has_no_room {
                continue;
            }
            let needs_put = matches!(target, Target::Entry(..)) || role.is_some_and(|role| !can_deal(content, role));
            let was_missed = matches!(target, Target::Action(_)) && progress.tries % 2 == 1;
            if !progress.came_by_itself && (needs_put || was_missed) {
                forced.push(target);
            }
            roles.extend(role);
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
        for target in reached_in(run) {
            let role = target.role(content).map(Target::Role);
            self.mark(target, !run.imposed.iter().any(|put| *put == target || Some(*put) == role));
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

    /// The targets that no game reached, with those that the pack adds or changes first.
    pub fn unreached(&self, content: &Content) -> Vec<Unreached> {
        let describe = |(target, progress): (&Target, &Attempts)| Unreached {
            category: target.category(),
            noun: Text::each(|lang| content.noun(target.category(), lang).into()),
            id: target.id(content),
            is_own: progress.is_own,
        };
        let mut unreached: Vec<_> = self.0.iter().filter(|(_, progress)| !progress.is_reached).map(describe).collect();
        unreached.sort_by_key(|unreached| !unreached.is_own);
        // Each way to speak has its own `claim` and `report`.
        let mut seen = FxHashSet::default();
        unreached.retain(|it| seen.insert((it.category, it.id.clone())));
        unreached
    }
}

fn reached_in(run: &Run) -> FxHashSet<Target> {
    let content = run.game.content();
    let mut found: FxHashSet<_> = run.positions.iter().flat_map(|state| reached::at_table(&run.game, state)).collect();
    for choice in &run.choices {
        if let Move::Choose { action, args, .. } = choice {
            found.extend(reached::by_choice(content, *action, args));
        }
    }
    for (before, after) in run.positions.iter().zip(&run.positions[1..]) {
        let acts = after.log.since(before.log.len()).into_iter().filter_map(reached::act_in);
        found.extend(
            acts.filter_map(|(seat, id)| reached::held_action(content, &[before, after], seat, id)).map(Target::Action),
        );
    }
    // An entry that players can choose must have been chosen. Any other need only have come up.
    for kind in content.kinds.iter().map(Labelled::id).filter(|&kind| !is_chosen(content, kind)) {
        found.extend(come_up(run, kind));
    }
    found
}

/// The entries of a kind that an event named, a draw gave or a property held.
fn come_up(run: &Run, kind: Id) -> Vec<Target> {
    let (content, entry, mut found) = (run.game.content(), |id: &str| Target::Entry(kind, id.into()), Vec::new());
    for logged in run.game.state().log.newest_first() {
        found.extend(reached::draw_in(logged).map(|(_, id)| entry(id)));
        if let LogEntry::Event(event) = logged {
            found.extend(
                reached::named_in(content, event).into_iter().filter(|it| it.category() == Category::Kind(kind)),
            );
        }
    }
    for (ix, _) in content.properties.enumerate().filter(|(_, property)| held_kind(&property.ty) == Some(kind)) {
        for sight in run.positions.iter().map(|state| Sight::all(content, state)) {
            for value in sight.state.present.iter().map(|seat| sight.get(ix, seat)) {
                match &value {
                    Value::Map(counts) => found.extend(counts.keys().map(|id| entry(id))),
                    _ => found.extend(value.items().iter().filter_map(Value::as_str).map(entry)),
                }
            }
        }
    }
    found
}

/// Whether a game can begin with this role at the table.
fn can_deal(content: &Content, role: RoleIx) -> bool {
    content.modes.iter().any(|mode| can_seat(content, mode, role))
}
