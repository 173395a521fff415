//! Where `sensible` bots fell short: illegal moves, which they skip, and moves made at random. Nothing else shows these.

use crate::game::{verb, with_names};
use crate::script::{Hook, Rules};
use pack::state::{ActionIx, RoleIx};
use pack::{Content, Id, Labelled, Text, join, msg};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The fewest illegal moves for which a function gets a warning.
const FEWEST: u64 = 3;
/// For a warning, at least one in this many of the function's moves must be illegal.
const ONE_IN: u64 = 10;

/// How each `sensible_` function has done, over any number of games of one pack. It can cross threads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Misses {
    counts: Vec<Miss>,
    /// The actions that were taken at random, for want of any function.
    unguided: BTreeSet<ActionIx>,
}

/// One function's moves for one action.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Miss {
    pub action: ActionIx,
    /// The role whose file has the function, or none for a shared one.
    role: Option<RoleIx>,
    function: Id,
    /// How often it gave a move, legal or not. Skipping the action is no move.
    pub moves: u64,
    pub illegal: u64,
}

impl Misses {
    pub(crate) fn count(&mut self, action: ActionIx, hook: &Hook, is_legal: bool) {
        // Reuse a known id if possible, since interning one takes a lock that all threads share.
        let known = self.counts.iter().map(|miss| miss.function).find(|function| *function == hook.name());
        let (role, function) = (hook.role(), known.unwrap_or_else(|| hook.name().into()));
        self.add(&Miss { action, role, function, moves: 1, illegal: (!is_legal).into() });
    }

    pub(crate) fn count_unguided(&mut self, action: ActionIx) {
        self.unguided.insert(action);
    }

    fn add(&mut self, more: &Miss) {
        match self.counts.iter_mut().find(|miss| miss.is_same(more)) {
            Some(miss) => (miss.moves, miss.illegal) = (miss.moves + more.moves, miss.illegal + more.illegal),
            None => self.counts.push(more.clone()),
        }
    }

    pub fn merge(&mut self, other: &Misses) {
        other.counts.iter().for_each(|miss| self.add(miss));
        self.unguided.extend(&other.unguided);
    }

    /// The ids of the actions that were taken at random.
    pub fn unguided<'a>(&self, content: &'a Content) -> BTreeSet<&'a str> {
        self.unguided.iter().map(|&action| content.actions[action].id().as_str()).collect()
    }

    pub fn describe_unguided(&self, content: &Content) -> Option<Text> {
        self.unguided.first()?;
        Some(with_names(|lang| {
            let verbs = self.unguided.iter().map(|&action| format!("`{}`", verb(&content.actions[action], lang)));
            let actions = join(verbs.collect::<BTreeSet<_>>());
            msg!(
                "Bots chose at random for {actions}. A tag such as `kills`, `protects` or `investigates` tells them what an action is for: see docs/bots.md.",
                "Los bots eligieron al azar en {actions}. Una etiqueta como `kills`, `protects` o `investigates` les dice para qué sirve una acción: mira docs/bots.md."
            )
        }))
    }

    /// The functions that gave any illegal move.
    pub fn iter(&self) -> impl Iterator<Item = &Miss> {
        self.counts.iter().filter(|miss| miss.illegal > 0)
    }
}

impl Miss {
    /// Whether the two count the same function and action.
    pub fn is_same(&self, other: &Miss) -> bool {
        (self.action, self.role, self.function) == (other.action, other.role, other.function)
    }

    /// Whether the illegal moves, counted over this many games, deserve a warning. Fewer are needed with one or two
    /// games.
    pub fn is_habit(&self, games: u64) -> bool {
        self.illegal >= games.clamp(1, FEWEST) && self.illegal * ONE_IN >= self.moves
    }

    pub fn hook(&self, rules: &Rules) -> Option<Hook> {
        rules.hook(self.role, &self.function, 2)
    }

    pub fn describe(&self, rules: &Rules) -> Text {
        let Miss { function, moves, illegal, .. } = self;
        with_names(|lang| {
            let action = verb(&rules.content.actions[self.action], lang);
            msg!(
                "`{function}` chose an illegal move for `{action}` {illegal} time(s) in {moves}, and each time the bot skipped the action.",
                "`{function}` eligió una jugada ilegal para `{action}` {illegal} vez/veces de {moves}, y en cada una el bot se saltó la acción."
            )
        })
    }
}
