//! A pack's content once it has been read: plain, typed definitions.

use super::{
    Catalog, Category, Evidence, Label, Labelled, Modifier, Presentation, Registry, Role, RoleSet, RoleSlot, Selector,
    Sentence, Stance, Testify, Type,
};
use crate::base::{Id, Lang, Place, Text, join_runs, limits};
use crate::state::{ActionIx, PhaseIx, PropertyIx, RoleIx, SideIx, Value};
use std::{collections::BTreeMap, ops::RangeInclusive, rc::Rc};

/// The slot of an action that names none.
pub const MAIN_SLOT: &str = "main";
/// The argument that an act keeps as its `target`.
pub const TARGET: &str = "target";

#[derive(Debug)]
pub struct Content {
    pub label: Rc<Label>,
    pub catalog: Catalog,
    pub first_phase: PhaseIx,
    pub default_mode: Option<usize>,
    pub options: Registry<GameOption>,
    pub properties: Registry<Property, PropertyIx>,
    pub sides: Registry<Side, SideIx>,
    pub groups: Registry<Group>,
    /// The declared roles come first. See [`super::RoleSort`] for the rest.
    pub roles: Registry<Role, RoleIx>,
    pub modifiers: Registry<Modifier>,
    pub actions: Registry<Action, ActionIx>,
    pub phases: Registry<Phase, PhaseIx>,
    pub modes: Registry<Mode>,
    pub events: Registry<EventText>,
    pub kinds: Registry<Kind>,
    /// The option that lists the roles dealt at most once.
    pub unique_option: Option<usize>,
    /// Pairs whose roles never share a deal.
    pub apart: Vec<[RoleSlot; 2]>,
    pub evidence: Evidence,
    /// Every script function that content names in a `function` field.
    pub named_functions: Vec<Spanned>,
}

/// A word from a file, for a later check to point at.
#[derive(Clone, Debug)]
pub struct Spanned {
    pub id: Id,
    pub place: Place,
}

#[derive(Debug)]
pub struct GameOption {
    pub label: Rc<Label>,
    pub ty: Type,
    pub default: Value,
}

#[derive(Debug)]
pub struct Property {
    pub label: Rc<Label>,
    pub ty: Type,
    pub default: Value,
    /// The property that bounds this one from above.
    pub cap: Option<PropertyIx>,
    /// The properties that this one bounds.
    pub caps: Vec<PropertyIx>,
    pub on_game: bool,
    pub lasts: Lasts,
    pub seen_by: Selector,
    pub display: Display,
    /// Each role's value, or empty if they all have the default.
    pub by_role: Vec<Value>,
    /// The roles whose own value is true, not zero or not empty, if `by_role` has any.
    pub truthy_roles: RoleSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lasts {
    Game,
    Phase,
    Role,
    Until(PhaseIx),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Display {
    Label,
    Bar,
    Hidden,
}

#[derive(Debug)]
pub struct Side {
    pub label: Rc<Label>,
    pub meets: bool,
    pub leader: Option<RoleIx>,
    /// The recommended percentage of the table.
    pub share: Option<RangeInclusive<usize>>,
}

#[derive(Debug)]
pub struct Group {
    pub label: Rc<Label>,
    pub roles: RoleSet,
    /// The recommended percentage of the table.
    pub share: Option<RangeInclusive<usize>>,
}

#[derive(Debug)]
pub struct Action {
    pub label: Rc<Label>,
    /// None for an action of every role.
    pub owner: Option<RoleIx>,
    pub step: Option<Spanned>,
    /// Empty means the phase that has its step.
    pub phases: Vec<PhaseIx>,
    pub instant: bool,
    pub run: Option<Spanned>,
    pub slot: Id,
    pub optional: bool,
    pub automatic: bool,
    /// It is a side's, and not the role's own.
    pub is_shared: bool,
    /// The referee chooses it, once for each seat that fits `who`. That seat is its function's `me`.
    pub is_ruling: bool,
    /// It cannot be passed. If the phase closes first, `fallback` or the dice choose it.
    pub is_required: bool,
    pub fallback: Option<Spanned>,
    pub who: Selector,
    pub when: Option<Spanned>,
    pub needs: Text,
    pub rounds: RangeInclusive<i64>,
    pub parity: Option<Parity>,
    pub uses: Option<i64>,
    pub cooldown: i64,
    pub args: Vec<Arg>,
    pub distinct: bool,
    pub seen_by: Selector,
    pub tags: Vec<Id>,
    pub blind: Blind,
    /// Set for the actions that the host adds, and carries out itself.
    pub testify: Option<Testify>,
    pub stance: Option<Stance>,
    pub presentation: Presentation,
}

#[derive(Debug)]
pub struct Arg {
    pub name: Id,
    /// Whether it is the act's `target`.
    pub is_target: bool,
    pub prompt: Text,
    pub kind: ArgKind,
    pub options: Option<Spanned>,
    pub optional: bool,
}

#[derive(Debug)]
pub enum ArgKind {
    Seat(Selector),
    /// Several different seats.
    Team(Selector, TeamSize),
    Number(RangeInclusive<i64>),
    OneOf(Vec<Id>),
    Entry(Category),
    Text {
        most_chars: usize,
    },
    /// A result with all its fields. It is its action's only argument.
    Report,
}

#[derive(Debug)]
pub enum TeamSize {
    Fixed(usize),
    Function(Spanned),
}

/// The rounds in which an action is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}

/// How a bot that uses no information takes an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blind {
    Random,
    Group,
    Table,
    Always,
    Never,
}

#[derive(Debug)]
pub struct Phase {
    pub label: Rc<Label>,
    pub next: Option<PhaseIx>,
    pub new_round: bool,
    pub waits: Waits,
    pub wait_after: Option<Spanned>,
    pub secret: bool,
    /// The option that holds its clock.
    pub seconds: Option<usize>,
    /// The option that holds its clock in round 1, if that differs.
    pub first_seconds: Option<usize>,
    pub keeps_clock: bool,
    /// Bots go round more than once, to answer each other and to change their open votes.
    pub exchange: bool,
    /// The actions that a tap on a seat may mean, if the pack says. The first that is on offer counts.
    pub tap: Option<Vec<Id>>,
    pub wake: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waits {
    Next,
    Choices,
    Never,
}

#[derive(Debug)]
pub struct Mode {
    pub label: Rc<Label>,
    /// The list for sizes that have none of their own.
    pub list: RoleList,
    pub sizes: BTreeMap<usize, RoleList>,
    pub build: Option<Spanned>,
    pub players: Option<RangeInclusive<usize>>,
    pub default_players: Option<usize>,
    pub fill: Option<RoleSlot>,
    pub unique: bool,
    pub leaders: bool,
    /// The players are not told the role list.
    pub is_secret: bool,
    pub first_phase: Option<PhaseIx>,
    pub set: Vec<(Id, Value)>,
    pub cast: Vec<RoleIx>,
}

#[derive(Clone, Debug, Default)]
pub struct RoleList {
    pub slots: Vec<RoleSlot>,
    /// One of these is drawn by lot and added to `slots`.
    pub one_of: Vec<Vec<RoleSlot>>,
    pub minutes: Option<String>,
    pub note: Text,
}

#[derive(Debug)]
pub struct EventText {
    pub label: Rc<Label>,
    pub en: Sentence,
    pub es: Sentence,
    pub chat: bool,
    pub tags: Vec<Id>,
}

/// A kind of content that the pack declares, with its entries.
#[derive(Debug)]
pub struct Kind {
    pub label: Rc<Label>,
    pub fields: Vec<(Id, Type)>,
    pub entries: Registry<Entry>,
}

#[derive(Debug)]
pub struct Entry {
    pub label: Rc<Label>,
    pub tags: Vec<Id>,
    /// One for each of its kind's fields.
    pub values: Vec<Value>,
}

macro_rules! labelled {
    ($($name:ty),*) => {$(
        impl Labelled for $name {
            fn label(&self) -> &Label {
                &self.label
            }
        }
    )*};
}

labelled!(Content, GameOption, Property, Side, Group, Action, Phase, Mode, EventText, Kind, Entry);

impl Property {
    /// What a seat with this role has until something is written.
    pub fn for_role(&self, role: RoleIx) -> &Value {
        self.by_role.get(usize::from(role)).unwrap_or(&self.default)
    }
}

impl Action {
    pub fn is_for_round(&self, round: i64) -> bool {
        self.rounds.contains(&round) && self.parity.is_none_or(|parity| round % 2 == parity as i64)
    }

    pub fn takes_report(&self) -> bool {
        matches!(self.args[..], [Arg { kind: ArgKind::Report, .. }])
    }

    /// Whether it fills no slot, and so can be taken besides any other.
    pub fn is_free(&self) -> bool {
        self.instant && self.optional
    }

    /// Whether it is a choice that everyone sees as it stands.
    pub fn is_open_ballot(&self) -> bool {
        !self.instant && matches!(self.seen_by.only_atom(), Some(super::Atom::Anyone))
    }

    pub fn takes_text(&self) -> bool {
        self.args.iter().any(|arg| matches!(arg.kind, ArgKind::Text { .. }) && !arg.optional)
    }
}

impl Arg {
    pub fn size_function(&self) -> Option<&Spanned> {
        if let ArgKind::Team(_, TeamSize::Function(named)) = &self.kind { Some(named) } else { None }
    }

    /// The selector that its seats must fit, if it holds any.
    pub fn selector(&self) -> Option<&Selector> {
        if let ArgKind::Seat(selector) | ArgKind::Team(selector, _) = &self.kind { Some(selector) } else { None }
    }
}

impl RoleList {
    /// Each list that may be drawn.
    pub fn lists(&self) -> Vec<Vec<RoleSlot>> {
        match &self.one_of[..] {
            [] => vec![self.slots.clone()],
            several => several.iter().map(|more| [&self.slots[..], more].concat()).collect(),
        }
    }

    /// How many slots the longest has.
    pub fn len(&self) -> usize {
        self.slots.len() + self.one_of.iter().map(Vec::len).max().unwrap_or(0)
    }
}

impl Mode {
    /// The numbers of players that it has a list for.
    pub fn table_sizes(&self) -> Vec<usize> {
        let listed = self.list.len();
        let general: Option<RangeInclusive<usize>> = match (listed, self.build.is_some() || self.fill.is_some()) {
            _ if !self.cast.is_empty() => Some(self.cast.len()..=self.cast.len()),
            (0, false) => None,
            (0, true) if self.build.is_none() && !self.sizes.is_empty() => None,
            (_, false) => Some(listed..=listed),
            (_, true) => Some(self.players.clone().unwrap_or(listed.max(1)..=limits::SEATS)),
        };
        let mut sizes: Vec<usize> = general.into_iter().flatten().chain(self.sizes.keys().copied()).collect();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    /// Its table sizes, as people read them.
    pub fn describe_sizes(&self) -> String {
        join_runs(&self.table_sizes())
    }
}

impl EventText {
    pub fn sentence(&self, lang: Lang) -> &Sentence {
        lang.pick(&self.en, &self.es)
    }
}

impl Content {
    /// What one entry of a category is called. The pack names its own kinds.
    pub fn noun(&self, category: Category, lang: Lang) -> &str {
        let kind = self.kinds.iter().find(|kind| category == Category::Kind(kind.id()));
        kind.map_or(category.noun(lang), |kind| kind.name(lang))
    }

    /// A role's action with this id.
    pub fn action_of(&self, role: RoleIx, id: &str) -> Option<ActionIx> {
        self.roles[role].actions.iter().copied().find(|&action| self.actions[action].id() == id)
    }

    pub fn accepts_option(&self, id: Id, value: &Value) -> bool {
        self.options.get(&id).is_some_and(|option| option.ty.conform(value.clone(), &self.catalog).is_ok())
    }

    /// Every value that a result's field can have, unless it holds seats or is too free to list.
    pub fn readings_of(&self, field: &super::ResultField) -> Option<Vec<Value>> {
        if let Some(property) = field.same.map(|ix| &self.properties[ix]) {
            let mut values: Vec<&Value> = Vec::new();
            for value in self.declared_roles().map(|(role, _)| property.for_role(role)) {
                values.extend((!values.contains(&value)).then_some(value));
            }
            return Some(values.into_iter().map(|value| self.roles_with(property, value)).collect());
        }
        field.ty.values(&self.catalog)
    }

    /// The ids of the roles that have this value of a property.
    pub fn roles_with(&self, property: &Property, value: &Value) -> Value {
        let roles = self.declared_roles().filter(|(role, _)| property.for_role(*role) == value);
        Value::List(roles.map(|(_, role)| role.id().into()).collect())
    }

    pub fn side_of(&self, role: RoleIx) -> &Side {
        &self.sides[self.roles[role].side]
    }
}
