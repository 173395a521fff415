//! Actions and their arguments.

use crate::state::{PhaseIx, RoleIx, Value};
use crate::{Category, Id, Label, Presentation, Selector, Spanned, Stance, Testify, Text};
use serde::Deserialize;
use std::{ops::RangeInclusive, rc::Rc};

/// The slot of an action that names none.
pub const MAIN_SLOT: &str = "main";
/// The argument that an act keeps as its `target`.
pub const TARGET: &str = "target";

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
    pub does: Option<PartUse>,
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

/// The ready-made part that an action does.
#[derive(Debug)]
pub struct PartUse {
    pub part: Id,
    /// A map with the value of each of the part's settings.
    pub settings: Value,
}

#[derive(Debug)]
pub struct Arg {
    pub name: Id,
    /// Whether it is the act's `target`.
    pub is_target: bool,
    pub prompt: Text,
    pub kind: ArgKind,
    pub options: Option<Spanned>,
    /// A function that gives the seats to list before the others.
    pub first: Option<Spanned>,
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
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Parity {
    Even,
    Odd,
}

/// How a bot that uses no information takes an action.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blind {
    Random,
    Group,
    Table,
    Always,
    Never,
}

impl Action {
    #[inline]
    pub fn is_for_round(&self, round: i64) -> bool {
        self.rounds.contains(&round) && self.parity.is_none_or(|parity| round % 2 == parity as i64)
    }

    pub fn takes_report(&self) -> bool {
        matches!(self.args[..], [Arg { kind: ArgKind::Report, .. }])
    }

    /// Whether it is a say in what a side does together, and not one player's own deed.
    pub fn is_a_teams(&self) -> bool {
        self.owner.is_some() && (self.is_shared || self.blind == Blind::Group || self.run.is_none())
    }

    /// Whether it is something that a role's player chooses to do, and no talk.
    pub fn is_a_power(&self) -> bool {
        let is_chosen = !self.automatic && !self.is_ruling && self.testify.is_none();
        self.owner.is_some() && is_chosen && !self.takes_text() && !(self.presentation.is_talk && self.is_free())
    }

    /// Whether it fills no slot, and so can be taken besides any other.
    pub fn is_free(&self) -> bool {
        self.instant && self.optional
    }

    /// Whether it is a choice that everyone sees as it stands.
    #[inline]
    pub fn is_open_ballot(&self) -> bool {
        !self.instant && matches!(self.seen_by.only_atom(), Some(crate::Atom::Anyone))
    }

    /// If it is a power that everyone sees being used, its function. Powers with one function look alike.
    #[inline]
    pub fn open_deed(&self) -> Option<Id> {
        let is_seen = self.instant && matches!(self.seen_by.only_atom(), Some(crate::Atom::Anyone));
        self.run.as_ref().filter(|_| is_seen && self.is_a_power()).map(|run| run.id)
    }

    pub fn is_taken_blindly(&self) -> bool {
        !self.automatic && self.blind != Blind::Never && !self.takes_text()
    }

    #[inline]
    pub fn takes_text(&self) -> bool {
        self.args.iter().any(|arg| matches!(arg.kind, ArgKind::Text { .. }) && !arg.optional)
    }
}

impl Arg {
    /// An argument that must be given, and that no function narrows.
    pub(crate) fn new(name: &str, prompt: Text, kind: ArgKind) -> Arg {
        Arg { name: name.into(), is_target: name == TARGET, prompt, kind, options: None, first: None, optional: false }
    }

    pub fn size_function(&self) -> Option<&Spanned> {
        if let ArgKind::Team(_, TeamSize::Function(named)) = &self.kind { Some(named) } else { None }
    }

    /// The selector that its seats must fit, if it holds any.
    pub fn selector(&self) -> Option<&Selector> {
        if let ArgKind::Seat(selector) | ArgKind::Team(selector, _) = &self.kind { Some(selector) } else { None }
    }
}
