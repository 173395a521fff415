//! Finds the functions that nothing would call, and what their authors may have meant them for.

use super::compile::{COMMON_LAYER, Function};
use super::{HookKind, hooks::Hooks, lint::Linter, replacing::aliased};
use pack::spelling::{self, script_name};
use pack::{Category, Id, Labelled, Severity, Text, msg};

/// The reactions that the host triggers.
const REACTIONS: [&str; 5] = ["start", "death", "new_role", "put", "leave"];

impl Linter<'_> {
    /// Why nothing would ever call a function, if that is so.
    pub fn uncalled(&self, function: &Function, hooks: &Hooks) -> Option<(Severity, Text)> {
        let (name, arity) = (function.def.name.as_str(), function.def.params.len());
        let is_a_choice = self.host.content.part_at(function.role).is_some_and(|part| part.may_run(name));
        // A game need not use the common bots, their helpers or all of a common part.
        let is_hook = function.role.is_none() && HookKind::of(name).is_some_and(|(kind, _)| kind != HookKind::Sensible);
        let is_optional = |it: &Function| it.layer == COMMON_LAYER && !is_hook;
        let is_used = hooks.used.contains(&function.position()) || is_optional(function) || is_a_choice;
        if is_used || aliased(name).is_some() || self.scripts.is_order(function) || function.is_closure() {
            return None;
        }
        if let Some(place) = self.outranked_by(function).and_then(|own| self.scripts.place_of(own)) {
            let file = place.file.path.rsplit('/').next().unwrap_or_default();
            let problem = msg!(
                "the role's own `{name}` at {place} comes first. To replace it, move this to roles/{file}",
                "antes va la `{name}` del propio rol, en {place}. Para sustituirla, pasa esto a roles/{file}"
            );
            return Some((Severity::Error, problem));
        }
        let is_named = matches!(name, "check_deal" | "bot_tricks") || HookKind::Audit.has(name);
        let is_the_hosts = is_named && arity == 0 && function.role.is_none();
        let is_common = |it: &Function| is_optional(it) && it.def.name == name && it.def.params.len() == arity;
        match HookKind::of(name) {
            _ if self.scripts.named(name).chain(&self.scripts.replaced).any(is_common) => None,
            _ if is_the_hosts || self.scripts.idle_calls.contains(name) => None,
            _ if self.host.script_index.reaches(name, arity) => None,
            None | Some((HookKind::Order | HookKind::Audit, _)) => Some(self.spare(function)),
            Some((kind, id)) => self.misfit_hook(function, kind, id, hooks).map(|problem| (Severity::Error, problem)),
        }
    }

    /// What is wrong with a hook's id or its parameters. Those that a step or an action has found are right already.
    fn misfit_hook(&self, function: &Function, kind: HookKind, id: &str, hooks: &Hooks) -> Option<Text> {
        let (name, arity) = (&function.def.name, function.def.params.len());
        let (content, index, actions) = (&self.host.content, &self.host.script_index, self.host.content.actions.iter());
        let (what, known): (_, Vec<Id>) = match kind {
            HookKind::Commit => (["effect", "el efecto"], index.effects.clone()),
            HookKind::Chose => (["action", "la acción"], actions.map(Labelled::id).collect()),
            HookKind::Metric => {
                (["metric", "la métrica"], content.catalog.ids(Category::Metric).map(Id::from).collect())
            }
            HookKind::On => (["reaction", "la reacción"], [&REACTIONS.map(Id::from), &index.triggers[..]].concat()),
            HookKind::Sensible => (
                ["action or action tag", "la acción o la etiqueta de acción"],
                actions.flat_map(|action| action.tags.iter().copied().chain([action.id()])).collect(),
            ),
            _ => (["step", "el paso"], hooks.steps.iter().map(|step| step.id).collect()),
        };
        let (fits, form) = match kind {
            HookKind::On if REACTIONS.contains(&id) => (
                arity == 1 || (id == "start" && arity == 0),
                msg!("takes the seat, and nothing else", "lleva el asiento y nada más"),
            ),
            HookKind::On => (arity > 0, kind.form()),
            _ => (matches!(kind, HookKind::Commit | HookKind::Sensible) && arity == 2, kind.form()),
        };
        let known: Vec<String> = known.iter().map(|id| script_name("", id)).collect();
        let cause = match known.iter().any(|known| known == id) {
            true if fits => return None,
            true => msg!("such a function {form}", "una función así {form}", form = form),
            false => spelling::unknown(what, id, known),
        };
        Some(msg!("`{name}` would never be called:", "nunca se llamaría a `{name}`:").then(cause))
    }

    /// A function that is no hook. It is an error if it was surely meant to replace another.
    fn spare(&self, function: &Function) -> (Severity, Text) {
        let (name, is_earlier) = (&function.def.name, |other: &&Function| other.layer < function.layer);
        let namesake = self.scripts.named(name).find(is_earlier);
        if let Some(place) = namesake.and_then(|other| self.scripts.place_of(other)) {
            let problem = msg!(
                "this replaces nothing. To replace {place}, use the same parameters, and the same file name if it is a \
                 role's",
                "esto no sustituye a nada. Para sustituir {place}, usa los mismos parámetros y, si es de un rol, el \
                 mismo nombre de archivo"
            );
            return (Severity::Error, problem);
        }
        let earlier = self.scripts.callable().filter(is_earlier).map(|other| other.def.name.as_str());
        let Some(near) = spelling::nearest(name, earlier) else {
            return (Severity::Warning, msg!("nothing calls `{name}`", "nada llama a `{name}`"));
        };
        let problem = msg!(
            "nothing calls `{name}`, and it replaces nothing. Did you mean `{near}`?",
            "nada llama a `{name}`, y no sustituye a nada. ¿Quisiste decir `{near}`?"
        );
        (if spelling::is_typo(name, near) { Severity::Error } else { Severity::Warning }, problem)
    }

    /// The role's function in a base pack that this shared function was probably meant to replace, and cannot. None if
    /// the shared function has a use of its own.
    fn outranked_by(&self, function: &Function) -> Option<&Function> {
        let (name, arity, script_index) = (&function.def.name, function.def.params.len(), &self.host.script_index);
        let is_twin = |other: &&Function| other.def.name == *name && other.def.params.len() == arity;
        let commits_for_others =
            HookKind::of(name).filter(|(kind, _)| *kind == HookKind::Commit).is_some_and(|(_, kind)| {
                let mut sites = script_index.pends.iter().filter(|(id, _)| script_name("", id) == kind);
                sites.any(|(_, role)| role.is_none() || self.scripts.own(*role, name, arity).is_none())
            });
        let has_its_own_use = function.role.is_some()
            || HookKind::On.has(name)
            || commits_for_others
            || script_index.calls.contains(&(name.clone(), arity))
            || self.host.content.named_functions.iter().any(|named| script_name("", &named.id) == name.as_str())
            || self.scripts.replaced.iter().filter(is_twin).any(|old| old.role.is_none());
        self.scripts.named(name).filter(is_twin).find(|own| own.layer < function.layer && !has_its_own_use)
    }
}
