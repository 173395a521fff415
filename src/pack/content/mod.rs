//! A pack's content once it has been read: plain, typed definitions.

mod action;
mod catalog;
mod evidence;
mod looks;
mod mode;
pub mod naming;
mod part;
mod presentation;
mod registry;
mod role;
mod selector;
mod sentence;
mod sim_report;
mod slots;
mod types;

pub use action::*;
pub use catalog::{Catalog, Category};
pub use evidence::*;
pub use looks::{Colour, Icon};
pub use mode::{Mode, RoleList, UsualGames};
pub(crate) use part::PARTS_TABLE;
pub use part::{Choice, PARTS_FOLDER, Part, Setting};
pub use presentation::{Ending, Presentation, Wording};
pub use registry::{Label, Labelled, Registry};
pub use role::{DealChange, Disclosure, Modifier, Role, RoleSort};
pub use selector::{ActionQuery, Atom, RoleSet, Selector, SelectorWord, unclear_negations};
pub use sentence::{Piece, Sentence};
pub use sim_report::{ReportColumn, SimReport};
pub use slots::RoleSlot;
pub use types::Type;

use crate::state::{ActionIx, PhaseIx, PropertyIx, RoleIx, SideIx, Value};
use crate::{Id, Lang, Place, Quirk, Text};
use serde::Deserialize;
use std::{ops::RangeInclusive, rc::Rc};

#[derive(Debug, Default)]
pub struct Content {
    pub label: Rc<Label>,
    pub catalog: Catalog,
    /// The languages that it has text in, besides English and Spanish.
    pub other_languages: Vec<Lang>,
    pub first_phase: PhaseIx,
    pub default_mode: Option<usize>,
    pub options: Registry<GameOption>,
    pub properties: Registry<Property, PropertyIx>,
    pub sides: Registry<Side, SideIx>,
    pub groups: Registry<Group>,
    /// The declared roles come first. See [`crate::RoleSort`] for the rest.
    pub roles: Registry<Role, RoleIx>,
    /// Whether the holder of some role takes it for another.
    pub has_beliefs: bool,
    pub modifiers: Registry<Modifier>,
    pub parts: Registry<crate::Part>,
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
    pub ending: Ending,
    pub sim_reports: Registry<SimReport>,
    /// Every script function that content names in a `function` field.
    pub named_functions: Vec<Spanned>,
    pub quirks: Vec<Quirk>,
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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lasts {
    Game,
    Phase,
    Role,
    #[serde(skip)]
    Until(PhaseIx),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Display {
    Label,
    Bar,
    Hidden,
}

#[derive(Debug)]
pub struct Side {
    pub label: Rc<Label>,
    pub colour: Option<Colour>,
    pub meets: bool,
    pub leader: Option<RoleIx>,
    /// The role that `add` makes a new role of this side `like`.
    pub starter: Option<RoleIx>,
    pub plain: Option<Plain>,
    /// The recommended percentage of the table.
    pub share: Option<RangeInclusive<usize>>,
}

/// What a side's roles are weighed against.
#[derive(Clone, Copy, Debug)]
pub enum Plain {
    Role(RoleIx),
    MadeUp,
}

#[derive(Debug)]
pub struct Group {
    pub label: Rc<Label>,
    pub roles: RoleSet,
    /// The recommended percentage of the table.
    pub share: Option<RangeInclusive<usize>>,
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
    /// Its heading on a screen, in place of its name and round.
    pub title: Option<Wording>,
    /// Whether a screen has a button to do nothing, where the phase ends on its choices.
    pub shows_pass: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Waits {
    Next,
    Choices,
    Never,
}

#[derive(Debug)]
pub struct EventText {
    pub label: Rc<Label>,
    pub wording: Wording,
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
labelled!(Role, Modifier, Part, Choice, ResultForm, SimReport);

impl Property {
    /// Whether only its holder sees it.
    pub fn is_private(&self) -> bool {
        matches!(self.seen_by.only_atom(), Some(Atom::Actor))
    }

    /// What a seat with this role has until something is written.
    pub fn for_role(&self, role: RoleIx) -> &Value {
        self.by_role.get(usize::from(role)).unwrap_or(&self.default)
    }
}

impl EventText {
    pub fn sentence(&self, lang: Lang) -> &Sentence {
        self.wording.get(lang)
    }
}

impl Content {
    /// Whether these are the rules of an old save, which were played with this mistake.
    #[inline]
    pub fn keeps(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// Builds a text in each language that players can pick.
    pub fn text(&self, write: impl Fn(Lang) -> String) -> Text {
        Text::each_with(self.other_languages.iter().copied(), write)
    }

    /// What one entry of a category is called. The pack names its own kinds.
    pub fn noun(&self, category: Category, lang: Lang) -> &str {
        let kind = self.kinds.iter().find(|kind| category == Category::Kind(kind.id()));
        kind.map_or(category.noun(lang), |kind| kind.name(lang))
    }

    /// A role's actions, without those that every role has.
    pub fn own_actions<'a>(&'a self, role: &'a Role) -> impl Iterator<Item = &'a Action> {
        role.actions.iter().map(|&action| &self.actions[action]).filter(|action| action.owner.is_some())
    }

    /// A role's action with this id.
    pub fn action_of(&self, role: RoleIx, id: &str) -> Option<ActionIx> {
        self.roles[role].actions.iter().copied().find(|&action| self.actions[action].id() == id)
    }

    /// A role's action that stands for another role's, or for one under other rules. A role has a `claim` for each way to
    /// speak, so of several with the id it is the one that is open to the same players.
    pub fn counterpart(&self, role: RoleIx, other: &Action) -> Option<ActionIx> {
        let namesakes = self.roles[role].actions.iter().copied().filter(|&it| self.actions[it].id() == other.id());
        namesakes.min_by_key(|&it| self.actions[it].testify.is_some() && self.actions[it].who.text != other.who.text)
    }

    /// The action that a player with this role takes one of their actions for.
    pub fn believed_action(&self, role: RoleIx, ix: ActionIx) -> ActionIx {
        let is_mistaken = self.roles[role].seems != role && self.roles[role].actions.contains(&ix);
        self.action_of(self.roles[role].seems, &self.actions[ix].id()).filter(|_| is_mistaken).unwrap_or(ix)
    }

    pub fn accepts_option(&self, id: Id, value: &Value) -> bool {
        self.options.get(&id).is_some_and(|option| option.ty.conform(value.clone(), &self.catalog).is_ok())
    }

    /// Every value that a result's field can have, unless it holds seats or is too free to list.
    pub fn readings_of(&self, field: &crate::ResultField) -> Option<Vec<Value>> {
        if let Some(property) = field.same.map(|ix| &self.properties[ix]) {
            let mut values: Vec<&Value> = Vec::new();
            for value in self.declared_roles().map(|(role, _)| property.for_role(role)) {
                if !values.contains(&value) {
                    values.push(value);
                }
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
