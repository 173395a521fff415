//! What a pack says that evidence means: who tells the truth, what results show, and how roles change.

use crate::state::PropertyIx;
use crate::{Id, Label, Place, Registry, RoleSet, Selector, Type};
use std::rc::Rc;

/// The tables `[deal.odds]` and `[deal.claims]`, and the events that are results.
#[derive(Debug, Default)]
pub struct Evidence {
    /// Where `[deal.odds]` was last changed, if the pack has it.
    pub place: Option<Place>,
    /// The roles that have no reason to lie.
    pub honest: Selector,
    /// The roles that the honest are looking for.
    pub threat: Selector,
    /// The roles that can prove themselves, so that a false claim is soon found out.
    pub provable: RoleSet,
    pub accused_by: Option<PropertyIx>,
    pub vouched_by: Option<PropertyIx>,
    /// The seats whose shown role may be false.
    pub forgery: Option<(Selector, Deceit)>,
    /// What it suggests when a word is shown in place of a role.
    pub shown_words: Vec<(Id, RoleSet)>,
    pub changes: Vec<RoleChange>,
    pub results: Registry<ResultForm>,
    pub has_claims: bool,
    /// The seat that a vote with no target is about.
    pub accused: Option<Selector>,
    /// Whether the common bots play it: it has a secret phase, or says what its evidence means.
    pub is_deduction: bool,
    pub habits: Habits,
}

/// `[deal.bots]`: how people play, as fractions. The key table says what each is.
#[derive(Debug, Default)]
pub struct Habits {
    pub read: f32,
    pub cover: f32,
    pub expose: f32,
    pub tell: f32,
    pub whim: f32,
    pub votes: f32,
    pub hide: f32,
    pub lie: f32,
    pub picky: f32,
}

impl Habits {
    pub fn by_name(&self) -> [(&'static str, f32); 9] {
        let Habits { read, cover, expose, tell, whim, votes, hide, lie, picky } = *self;
        let values = [read, cover, expose, tell, whim, votes, hide, lie, picky];
        let names = ["read", "cover", "expose", "tell", "whim", "votes", "hide", "lie", "picky"];
        std::array::from_fn(|at| (names[at], values[at]))
    }

    /// The odds that a vote serves its voter's side.
    pub fn vote_odds(&self) -> f32 {
        let chance = self.votes.clamp(0.01, 0.99);
        chance / (1.0 - chance)
    }
}

/// The chance that some evidence is false, in a game that has one of the roles `by`.
#[derive(Clone, Debug, Default)]
pub struct Deceit {
    /// None if the chance applies in every game.
    pub by: Option<RoleSet>,
    pub percent: i64,
}

#[derive(Debug)]
pub struct RoleChange {
    pub from: RoleSet,
    /// None if the new role is taken from a dead player.
    pub to: Option<RoleSet>,
    /// The change happens only in a game that has one of these roles.
    pub by: Option<RoleSet>,
    /// The chance of the change in each round or, if `to` is none, at each death.
    pub percent: i64,
}

/// An event that a player can report.
#[derive(Debug)]
pub struct ResultForm {
    pub label: Rc<Label>,
    /// With `target` first, if it has one.
    pub fields: Vec<ResultField>,
    pub misleads: Deceit,
    /// Roles that may get the result second hand, besides those whose own scripts produce it.
    pub relayed_by: RoleSet,
    /// Roles that get the result and believe it, though it means nothing.
    pub false_for: RoleSet,
}

#[derive(Clone, Debug)]
pub struct ResultField {
    pub name: Id,
    pub ty: Type,
    /// For a list of roles: the property that all of them share.
    pub same: Option<PropertyIx>,
    pub clues: Vec<Clue>,
}

/// One thing that a result says about roles.
#[derive(Clone, Debug)]
pub struct Clue {
    /// The fields that hold the seats that it is about. With none, it is about the neighbours of whoever gets it.
    pub about: Vec<Id>,
    /// The field that says how many threats it takes to spoil the team.
    pub enough: Option<Id>,
    pub says: Says,
    pub when: When,
    /// The roles for which the result means this, if not all that get it.
    pub receivers: Option<RoleSet>,
}

#[derive(Clone, Debug)]
pub enum Says {
    Each(RoleSet),
    /// At least one of the seats has one of these roles. The number is how many seats the field usually holds.
    Some(RoleSet, usize),
    /// One of the seats has one of the roles in the clue's own field.
    Named,
    /// The number in the clue's own field is how many of the seats have one of these roles.
    Count(RoleSet),
    /// The same number of the seats, which are a team, have worked against it.
    Spoiled,
    /// The seats in the clue's own field are for the team, or against it.
    Stand {
        is_for: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum When {
    Always,
    /// The named field has this truth value.
    Flag(Id, bool),
    /// Someone in this field died in the result's round.
    Died(Id),
}

/// The actions that the host adds to a pack with `[deal.claims]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Testify {
    /// `claim` and `report`.
    Aloud,
    /// `will-claim` and `will-report`.
    InWill,
    /// `argue`, by which a bot gives its reason.
    Argue,
}

/// What taking an action says about the seat that it is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Against,
    For,
}

impl ResultForm {
    /// Whether a report must give this field. A flag that none of the form's clues reads may be left out, and is then
    /// false. In a form with no clues, every field is required.
    pub fn requires(&self, field: &ResultField) -> bool {
        let mut clues = self.fields.iter().flat_map(|field| &field.clues);
        let has_meanings = self.fields.iter().any(|field| !field.clues.is_empty());
        let is_read = clues.any(|clue| matches!(clue.when, When::Flag(flag, _) if flag == field.name));
        field.ty != Type::Bool || is_read || !has_meanings
    }

    pub fn field(&self, name: &str) -> Option<&ResultField> {
        self.fields.iter().find(|field| field.name == name)
    }
}
