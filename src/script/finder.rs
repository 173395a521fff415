//! Finds the functions that content names, and reports those that are missing.

use super::compile::{Function, Scripts};
use super::hooks::{Hook, VotesNeeded};
use crate::base::spelling::{self, script_name};
use crate::base::{Faults, msg};
use crate::pack::{Action, Ancestry, Content, Labelled, Spanned};
use crate::state::RoleIx;
use rhai::Position;
use rustc_hash::FxHashSet;
use std::cell::RefCell;

pub(super) struct Finder<'a> {
    pub content: &'a Content,
    pub scripts: &'a Scripts,
    pub ancestry: Ancestry<'a>,
    pub faults: &'a Faults,
    pub used: RefCell<FxHashSet<Position>>,
}

impl Finder<'_> {
    pub fn take(&self, function: &Function) -> Hook {
        self.used.borrow_mut().insert(function.position());
        function.into()
    }

    pub fn optional(&self, role: Option<RoleIx>, name: &str, arity: usize) -> Option<Hook> {
        self.scripts.find(role, name, arity).map(|function| self.take(function))
    }

    /// None too if a later pack has its own `chose_` function for the ballot, which may well count differently.
    pub fn votes_needed(&self, action: &Action) -> Option<VotesNeeded> {
        let named = action.presentation.votes_needed.as_ref()?;
        let needed = match named.id.as_str() {
            "majority" => VotesNeeded::Majority,
            _ => VotesNeeded::Function(self.required(action.owner, named, &[])?),
        };
        let chose = self.scripts.find(action.owner, &script_name("chose_", &action.id()), action.args.len() + 1);
        let layers = chose.zip(self.ancestry.layer_of(&named.place.file));
        layers.is_none_or(|(chose, declared_in)| chose.layer <= declared_in + 1).then_some(needed)
    }

    /// A function that content names, which must take these parameters.
    pub fn required(&self, role: Option<RoleIx>, named: &Spanned, params: &[&str]) -> Option<Hook> {
        let name = script_name("", &named.id);
        let layer = self.ancestry.layer_of(&named.place.file).map_or(usize::MAX, |layer| layer + 1);
        let meant = self.scripts.privacy.meanings(layer, &name);
        let found = meant.iter().find_map(|name| self.optional(role, name, params.len()));
        if found.is_none() {
            let wanted = format!("fn {name}({})", params.join(", "));
            let in_reach = |function: &&Function| {
                function
                    .role
                    .is_none_or(|home| role.is_some_and(|role| self.content.script_homes(role).any(|it| it == home)))
            };
            match self
                .scripts
                .named(&name)
                .find(in_reach)
                .and_then(|function| self.scripts.lines.place(self.take(function).position))
            {
                Some(place) => self.faults.error(
                    &place,
                    msg!("{} needs this to be `{wanted}`", "{} necesita que esto sea `{wanted}`", named.place),
                ),
                None => {
                    let names = self.scripts.callable().filter(in_reach).map(|function| function.def.name.as_str());
                    let hint = spelling::nearest(&name, names).map(|near| msg!("Is it `{near}`?", "¿Es `{near}`?"));
                    let home = match role {
                        Some(_) => msg!("the role's script or a shared one", "el script del rol o en uno compartido"),
                        None => msg!("a shared script", "un script compartido"),
                    };
                    let problem = msg!(
                        "this needs `{wanted}` in {home}, and there is none.",
                        "esto necesita `{wanted}` en {home}, y no existe.",
                        home = home
                    );
                    self.faults.error(&named.place, problem.then(hint.unwrap_or_default()));
                }
            }
        }
        found
    }
}
