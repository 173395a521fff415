//! Reads which of a pack's roles, actions and entries a game got to. Scenario coverage, random play and the simulator
//! each count some of these.

use engine::game::Game;
use pack::state::{ActionIx, Change, Event, LogEntry, RoleIx, SeatId, State, Value};
use pack::{Action, Arg, ArgKind, Category, Content, Id, Label, Labelled, Lang, Piece, Sentence};

/// Something in a pack that a game can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Mode(usize),
    Role(RoleIx),
    Action(ActionIx),
    /// An item, a spell or the like: its kind and its id.
    Entry(Id, Id),
    Metric(Id),
}

impl Target {
    pub fn category(self) -> Category {
        match self {
            Target::Mode(_) => Category::Mode,
            Target::Role(_) => Category::Role,
            Target::Action(_) => Category::Action,
            Target::Entry(kind, _) => Category::Kind(kind),
            Target::Metric(_) => Category::Metric,
        }
    }

    pub fn label(self, content: &Content) -> Option<&Label> {
        match self {
            Target::Mode(at) => Some(&content.modes[at].label),
            Target::Role(role) => Some(&content.roles[role].label),
            Target::Action(action) => Some(&content.actions[action].label),
            Target::Entry(_, id) | Target::Metric(id) => {
                content.catalog.get(self.category(), &id).map(|label| &**label)
            }
        }
    }
}

/// The kind of the pack's own content that an argument takes, such as a spell.
pub fn entry_kind(arg: &Arg) -> Option<Id> {
    if let ArgKind::Entry(Category::Kind(kind)) = arg.kind { Some(kind) } else { None }
}

/// The kind and the id of each entry among a choice's arguments.
pub fn chosen_entries(content: &Content, action: &Action, args: &[Value]) -> impl Iterator<Item = (Id, Id)> {
    action.args.iter().zip(args).filter_map(|(arg, value)| {
        let kind = entry_kind(arg)?;
        Some((kind, content.catalog.get(Category::Kind(kind), value.as_str()?)?.id))
    })
}

/// An action that was chosen, and the entries that it was chosen with.
pub fn by_choice(content: &Content, action: ActionIx, args: &[Value]) -> impl Iterator<Item = Target> {
    let entries = chosen_entries(content, &content.actions[action], args).map(|(kind, id)| Target::Entry(kind, id));
    [Target::Action(action)].into_iter().chain(entries)
}

/// A game's mode, and the roles that its seats hold in one of its positions.
pub fn at_table(game: &Game, position: &State) -> impl Iterator<Item = Target> {
    let mode = game.deal().mode.and_then(|mode| game.content().modes.position(&mode));
    mode.map(Target::Mode).into_iter().chain(position.seats.iter().map(|seat| Target::Role(seat.role)))
}

/// The seat and the action's id, if a log entry says that an act ran. Only the log has automatic and forced acts.
pub fn act_in(entry: &LogEntry) -> Option<(SeatId, Id)> {
    let LogEntry::Note(note) = entry else { return None };
    let Change::Ran(act) = &note.change else { return None };
    Some((act.by.filter(|_| act.is_act)?, act.kind))
}

/// The action with an id that a seat holds in the first position that gives it one, or else the referee's.
pub fn held_action(content: &Content, positions: &[&State], seat: SeatId, id: Id) -> Option<ActionIx> {
    let holders = positions.iter().filter_map(|state| state.seats.get(seat.index()));
    let mut held = holders.flat_map(|held| held.actions.as_deref().unwrap_or(&content.roles[held.role].actions));
    let ruling = || content.actions.position(&id).filter(|&action| content.actions[action].is_ruling);
    held.find(|&&action| content.actions[action].id() == id).copied().or_else(ruling)
}

/// The label of a draw and the id that it gave, if a log entry is of such a draw.
pub fn draw_in(entry: &LogEntry) -> Option<(Id, &str)> {
    let LogEntry::Note(note) = entry else { return None };
    if let Change::Drew(label, Value::Text(id)) = &note.change { Some((*label, id)) } else { None }
}

/// Each entry that an event's sentence names, such as the weapon of an attack.
pub fn named_in(content: &Content, event: &Event) -> Vec<Target> {
    let mut sentences: Vec<&Sentence> = Vec::from_iter(content.events.get(&event.id).map(|it| it.sentence(Lang::En)));
    let mut named = Vec::new();
    while let Some(sentence) = sentences.pop() {
        for piece in &sentence.0 {
            match piece {
                Piece::Field(field, Some(Category::Kind(kind))) => {
                    let ids = event.fields.get(*field).map(Value::items).unwrap_or_default();
                    named.extend(ids.iter().filter_map(Value::as_str).map(|id| Target::Entry(*kind, id.into())));
                }
                Piece::Choice(_, yes, no) => sentences.extend([yes, no]),
                _ => {}
            }
        }
    }
    named
}
