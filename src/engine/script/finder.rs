//! Finds the functions that content names, and reports those that are missing.

use super::compile::{Function, Scripts};
use super::hooks::{Hook, VotesNeeded};
use pack::spelling::{self, script_name};
use pack::state::RoleIx;
use pack::{Action, Content, Faults, Place, Spanned, msg};
use rhai::Position;
use rustc_hash::FxHashSet;
use std::cell::RefCell;

pub(super) struct Finder<'a> {
    pub content: &'a Content,
    pub scripts: &'a Scripts,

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

    pub fn votes_needed(&self, action: &Action) -> Option<VotesNeeded> {
        let named = action.presentation.votes_needed.as_ref()?;
        match named.id.as_str() {
            "majority" => Some(VotesNeeded::Majority),
            _ => self.required(action.owner, named, &[]).map(VotesNeeded::Function),
        }
    }

    /// A function that content names, which must take these parameters.
    pub fn required(&self, role: Option<RoleIx>, named: &Spanned, params: &[&str]) -> Option<Hook> {
        let name = script_name("", &named.id);
        let found = self.optional(role, &name, params.len());
        if found.is_none() {
            self.report_missing(role, &name, params, &named.place);
        }
        found
    }

    fn report_missing(&self, role: Option<RoleIx>, name: &str, params: &[&str], named_at: &Place) {
        let wanted = format!("fn {name}({})", params.join(", "));
        let in_reach = |function: &&Function| function.is_in_reach_of(role, self.content);
        let namesake = self.scripts.named(name).find(in_reach).map(|function| self.take(function));
        if let Some(place) = namesake.and_then(|hook| self.scripts.lines.place(hook.position)) {
            let problem = msg!("{named_at} needs this to be `{wanted}`", "{named_at} necesita que esto sea `{wanted}`");
            return self.faults.error(&place, problem);
        }
        let names = self.scripts.callable().filter(in_reach).map(|function| function.def.name.as_str());
        let hint = spelling::nearest(name, names).map(|near| msg!("Is it `{near}`?", "¿Es `{near}`?"));
        let home = match role {
            Some(_) => msg!("the role's script or a shared one", "el script del rol o en uno compartido"),
            None => msg!("a shared script", "un script compartido"),
        };
        let problem = msg!(
            "this needs `{wanted}` in {home}, and there is none.",
            "esto necesita `{wanted}` en {home}, y no existe.",
            home = home
        );
        self.faults.error(named_at, problem.then(hint.unwrap_or_default()));
    }
}
