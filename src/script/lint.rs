//! Finds misspelt names in scripts without running them.

use super::api::Signatures;
use super::compile::{COMMON_LAYER, Function, Scripts};
use super::hooks::Hooks;
use super::host::Host;
use super::index::{self, CallSite};
use crate::base::spelling::{self, id_of, script_name};
use crate::base::{Faults, Id, Severity, join};
use crate::pack::{Category, Labelled, Type};
use crate::state::{RoleIx, Str, Value};
use rhai::{ASTNode, Engine, Expr, Position};
use rustc_hash::FxHashMap;

/// Calls that Rhai's evaluator handles itself. Scripts cannot write `curry`, but a capturing closure compiles to it.
const KEYWORDS: [&str; 10] =
    ["Fn", "call", "curry", "type_of", "is_def_fn", "is_def_var", "is_shared", "print", "debug", "contains"];

/// The reactions that the host triggers.
const REACTIONS: [&str; 5] = ["start", "death", "new_role", "put", "leave"];

pub struct Linter<'a> {
    host: &'a Host,
    scripts: &'a Scripts,
    signatures: &'a Signatures,
    /// Rhai's own functions, with the numbers of arguments that each takes.
    standard: FxHashMap<Str, Vec<usize>>,
}

type Complain<'a> = &'a mut dyn FnMut(Position, String);

impl<'a> Linter<'a> {
    pub fn new(engine: &Engine, host: &'a Host, scripts: &'a Scripts, signatures: &'a Signatures) -> Linter<'a> {
        let mut standard: FxHashMap<Str, Vec<usize>> = FxHashMap::default();
        let describe = |info: rhai::FuncInfo| Some((Str::from(info.metadata.name.as_str()), info.metadata.num_params));
        let mut all = engine.collect_fn_metadata(None, describe, true);
        for ours in engine.collect_fn_metadata(None, describe, false) {
            all.iter().position(|other| *other == ours).map(|at| all.swap_remove(at));
        }
        for (name, arity) in all {
            standard.entry(name).or_default().push(arity);
        }
        Linter { host, scripts, signatures, standard }
    }

    /// With no `hooks`, it does not look for functions that nothing calls.
    pub fn check_pack(&self, hooks: Option<&Hooks>, top_layer: usize, faults: &Faults) {
        let report =
            |severity, position, problem| faults.add(severity, self.scripts.lines.place(position).as_ref(), problem);
        let mut spare = Vec::new();
        for function in &self.scripts.functions {
            index::walk(&function.def, &mut |node| {
                if let ASTNode::Expr(Expr::StringConstant(text, position)) = node {
                    let warnings = crate::pack::unclear_negations(text, &self.host.content);
                    warnings.into_iter().for_each(|warning| report(Severity::Warning, *position, warning));
                }
            });
            let mut error = |position, problem| report(Severity::Error, position, problem);
            index::walk(&function.def, &mut |node| self.check_node(node, function.role, &mut error));
            match hooks.and_then(|hooks| self.uncalled(function, hooks)) {
                Some((Severity::Error, problem)) => error(function.position(), problem),
                // Warn only in the top pack: a base pack's function is rightly unused when its only caller is replaced.
                Some((_, problem)) if function.layer == top_layer => spare.push((function.position(), problem)),
                _ => {}
            }
        }
        // Warn of unused functions only if there are no errors, since an error may be a misspelt call to one of them.
        if !faults.has_errors() {
            spare.into_iter().for_each(|(position, problem)| report(Severity::Warning, position, problem));
        }
    }

    pub fn check_node(&self, node: &ASTNode, role: Option<RoleIx>, report: Complain) {
        if let ASTNode::Expr(Expr::Property(property, position)) = node {
            self.check_property(&property.2, *position, report);
        }
        if let ASTNode::Stmt(rhai::Stmt::Share(captured)) = node
            && let Some((game, _)) = captured.iter().find(|(variable, _)| variable.name == super::compile::GAME)
        {
            report(
                game.pos,
                "a closure cannot reach `game`. Copy what it needs first: `let round = game.round;`".into(),
            );
        }
        let Some(site) = CallSite::of(node) else { return };
        match site.call.name.as_str() {
            "==" | "!=" => self.check_comparison(&site, report),
            _ if site.call.op_token.is_some() => {}
            name if KEYWORDS.contains(&name) => {}
            _ => self.check_call(&site, role, report),
        }
    }

    fn check_property(&self, name: &str, position: Position, report: Complain) {
        let getter = format!("get${name}");
        if !self.host.knows_field(name)
            && !self.signatures.contains_key(getter.as_str())
            && !self.standard.contains_key(getter.as_str())
        {
            let known = sorted(self.signatures.keys().filter_map(|getter| getter.strip_prefix("get$")));
            let is_tag =
                self.host.content.roles.iter().any(|role| role.tags.iter().any(|tag| script_name("", tag) == name));
            let advice = match is_tag {
                true => format!("It is a tag: write `has(\"{}\")`.", id_of(name)),
                false if self.signatures.contains_key(name) => format!("It is a function: write `{name}(...)`."),
                false if ["length", "size"].contains(&name) => "For how many there are, write `len`.".into(),
                false => format!("A new one is declared in TOML: [property.{}]", id_of(name)),
            };
            report(position, format!("{} {advice}", spelling::unknown("property", name, known)));
        }
    }

    fn check_call(&self, site: &CallSite, role: Option<RoleIx>, report: Complain) {
        let (name, arity) = (site.call.name.as_str(), site.arity());
        if self.scripts.find(role, name, site.call.args.len()).is_some_and(|_| !site.is_method)
            || self.standard.get(name).is_some_and(|arities| arities.contains(&arity))
        {
            return;
        }
        let ours = self.signatures.get(name).into_iter().flatten();
        let overloads: Vec<_> = ours.clone().filter(|signature| signature.checks.len() == arity).collect();
        if overloads.is_empty() {
            if self.scripts.find(role, name, site.call.args.len()).is_none() {
                report(
                    site.position,
                    self.no_such_function(site, role, ours.map(|signature| signature.text.clone()).collect()),
                );
            }
            return;
        }
        for (at, (text, position)) in (0..arity).filter_map(|at| Some((at, site.literal(at)?))) {
            let mut verdicts = overloads.iter().filter_map(|signature| Some(signature.checks[at]?(self.host, text)));
            if let Some(Err(problem)) =
                verdicts.next().filter(|first| first.is_err() && verdicts.all(|other| other.is_err()))
            {
                report(position, problem);
            }
        }
        match name {
            "announce" | "refuse" => self.check_fields(site, 0, report),
            "tell" => self.check_fields(site, 1, report),
            "ask" | "run" => self.check_function_name(site, usize::from(name == "ask"), report),
            "foresee" if self.scripts.named(name).next().is_none() => self.check_function_name(site, 1, report),
            _ => {}
        }
    }

    fn no_such_function(&self, site: &CallSite, role: Option<RoleIx>, mut forms: Vec<String>) -> String {
        let name = site.call.name.as_str();
        let (reachable, private): (Vec<_>, Vec<_>) =
            self.scripts.named(name).partition(|function| function.role.is_none() || function.role == role);
        forms.extend(reachable.iter().map(|function| format!("{name}({})", join(&function.def.params))));
        forms.dedup();
        if !forms.is_empty() {
            return format!("this call does not fit `{name}`, which is written: {}", forms.join(" or "));
        }
        if let Some(place) = private.first().and_then(|function| self.scripts.lines.place(function.position())) {
            return format!("`{name}` is private to {place}. Move it to a shared script to use it here");
        }
        let scripts = self.scripts.callable().map(|function| function.def.name.as_str());
        let natives =
            self.signatures.keys().chain(self.standard.keys()).map(Str::as_str).filter(|name| !name.contains('$'));
        spelling::unknown("function", name, scripts.chain(sorted(natives)))
    }

    fn check_function_name(&self, site: &CallSite, at: usize, report: Complain) {
        let Some((name, position)) = site.literal(at) else { return };
        let (name, arity) = (script_name("", name), site.arity() - 1);
        let fits = |function: &&Function| function.def.params.len() == arity;
        if self.scripts.named(&name).any(|function| fits(&function)) {
            return;
        }
        let problem = match self.scripts.named(&name).next() {
            Some(function) => format!(
                "this call gives `{name}` {arity} argument(s){}, and it is written: {name}({})",
                if at == 1 { ", counting the seat" } else { "" },
                join(&function.def.params)
            ),
            None => {
                let names = self.scripts.callable().map(|function| function.def.name.as_str());
                let fitting = self.scripts.callable().filter(fits).map(|function| function.def.name.as_str());
                match spelling::nearest(&name, names) {
                    Some(near) => spelling::unknown("function", &name, [near]),
                    None => spelling::unknown("function", &name, fitting),
                }
            }
        };
        report(position, problem);
    }

    /// An event must be given each field that its sentences show.
    fn check_fields(&self, site: &CallSite, at: usize, report: Complain) {
        let Some((event, position)) =
            site.literal(at).and_then(|(id, position)| Some((self.host.content.events.get(id)?, position)))
        else {
            return;
        };
        let Some(given) = site.arg(at + 1).map_or(Some(Vec::new()), index::map_keys) else { return };
        let is_given = |field: &Id| given.iter().any(|key| id_of(key) == field.as_str());
        if let Some(field) = event.en.fields().chain(event.es.fields()).find(|field| !is_given(field)) {
            report(
                position,
                format!("the sentence at {} shows `{{{field}}}`, and this call gives no `{field}`", event.label.place),
            );
        }
    }

    /// `seat.role == "x"` and the like are never true if `x` is misspelt.
    fn check_comparison(&self, site: &CallSite, report: Complain) {
        let (Some(mut left), Some((text, position))) = (site.arg(0), site.literal(1)) else { return };
        while let Expr::Dot(chain, ..) = left {
            left = &chain.rhs;
        }
        let content = &self.host.content;
        let ty = match left {
            Expr::Property(property, _) => match property.2.as_str() {
                "role" => Some(Type::Entry(Category::Role)),
                "side" => Some(Type::Entry(Category::Side)),
                "phase" => Some(Type::Entry(Category::Phase)),
                _ => None,
            },
            Expr::FnCall(call, _) if call.name == "option" => call
                .args
                .first()
                .and_then(index::literal)
                .and_then(|(id, _)| content.options.get(id))
                .map(|option| option.ty.clone()),
            _ => None,
        };
        if let Some(Err(problem)) = ty.map(|ty| ty.conform(Value::Text(text.clone()), &content.catalog)) {
            report(position, problem);
        }
    }

    /// The role's function in a base pack that this shared function was probably meant to replace, and cannot. None if
    /// the shared function has a use of its own.
    fn outranked_by(&self, function: &Function) -> Option<&Function> {
        let (name, arity, script_index) = (&function.def.name, function.def.params.len(), &self.host.script_index);
        let is_twin = |other: &&Function| other.def.name == *name && other.def.params.len() == arity;
        let commits_for_others = name.strip_prefix("commit_").is_some_and(|kind| {
            let mut sites = script_index.pends.iter().filter(|(id, _)| script_name("", id) == kind);
            sites.any(|(_, role)| role.is_none() || self.scripts.own(*role, name, arity).is_none())
        });
        let has_its_own_use = function.role.is_some()
            || name.starts_with("on_")
            || commits_for_others
            || script_index.calls.contains(&(name.clone(), arity))
            || self.host.content.named_functions.iter().any(|named| script_name("", &named.id) == name.as_str())
            || self.scripts.replaced.iter().filter(is_twin).any(|old| old.role.is_none());
        self.scripts.named(name).filter(is_twin).find(|own| own.layer < function.layer && !has_its_own_use)
    }

    /// Why nothing would ever call a function, if that is so.
    fn uncalled(&self, function: &Function, hooks: &Hooks) -> Option<(Severity, String)> {
        let (name, arity) = (function.def.name.as_str(), function.def.params.len());
        let (content, script_index) = (&self.host.content, &self.host.script_index);
        let is_a_choice = content.part_at(function.role).is_some_and(|part| part.may_run(name));
        let is_used = hooks.used.contains(&function.position()) || function.layer == COMMON_LAYER || is_a_choice;
        let is_renamed = super::privacy::is_renamed(name) || super::replacing::aliased(name).is_some();
        if is_used || is_renamed || self.scripts.is_order(function) || function.is_closure() {
            return None;
        }
        if !script_index.reaches(name, arity) && self.scripts.privacy.has_private_namesake(name) {
            let advice = "It replaces nothing: to replace a `private fn`, write `private fn` too";
            return Some((Severity::Warning, format!("nothing calls `{name}`. {advice}")));
        }
        if let Some(place) = self.outranked_by(function).and_then(|own| self.scripts.lines.place(own.position())) {
            let file = place.file.path.rsplit('/').next().unwrap_or_default();
            let problem =
                format!("the role's own `{name}` at {place} comes first. To replace it, move this to roles/{file}");
            return Some((Severity::Error, problem));
        }
        if script_index.reaches(name, arity) {
            return None;
        }
        let steps = || hooks.steps.iter().map(|step| step.id).collect();
        let actions = content.actions.iter();
        let (prefix, rest) = name.split_once('_').unwrap_or_default();
        let is_shared = function.role.is_none();
        let (what, known, fits, form): (_, Vec<Id>, _, _) = match prefix {
            "check" if rest == "deal" && arity == 0 && is_shared => return None,
            "audit" if arity == 0 && is_shared => return None,
            "before" | "step" => ("step", steps(), false, "takes no arguments and stands in a shared script"),
            "at" => ("step", steps(), false, "takes `me` and stands in a role's script"),
            "commit" => ("effect", script_index.effects.clone(), arity == 2, "takes `target, effect`"),
            "chose" => ("action", actions.map(Labelled::id).collect(), false, "takes `me` and the action's arguments"),
            "metric" => (
                "metric",
                content.catalog.labels(Category::Metric).map(|label| label.id).collect(),
                false,
                "takes no arguments",
            ),
            "on" => {
                let known = REACTIONS.map(Id::from).into_iter().chain(script_index.triggers.iter().copied()).collect();
                let fits =
                    if REACTIONS.contains(&rest) { arity == 1 || (rest == "start" && arity == 0) } else { arity > 0 };
                (
                    "reaction",
                    known,
                    fits,
                    if REACTIONS.contains(&rest) { "takes the seat, and nothing else" } else { "takes the seat first" },
                )
            }
            "sensible" => {
                let known = actions.flat_map(|action| action.tags.iter().copied().chain([action.id()])).collect();
                ("action or action tag", known, arity == 2, "takes `me, options`")
            }
            _ => {
                let is_in_reach = |other: &&Function| function.is_private || !other.is_private;
                let earlier = self.scripts.callable().filter(is_in_reach).filter(|other| other.layer < function.layer);
                let others = earlier.filter(|other| other.def.name != name);
                let meant = self.scripts.named(name).find(|other| other.layer < function.layer);
                let near = spelling::nearest(name, others.map(|other| other.def.name.as_str()));
                let place = |other: &Function| self.scripts.lines.place(other.position());
                return Some(match (meant.and_then(place), near) {
                    (Some(place), _) => (
                        Severity::Error,
                        format!(
                            "this replaces nothing. To replace {place}, use the same parameters, and the same file name if it is a role's"
                        ),
                    ),
                    (_, Some(near)) => (
                        Severity::Error,
                        format!("nothing calls `{name}`, and it replaces nothing. Did you mean `{near}`?"),
                    ),
                    _ => (Severity::Warning, format!("nothing calls `{name}`")),
                });
            }
        };
        let known: Vec<String> = known.iter().map(|id| script_name("", id)).collect();
        let problem = match known.iter().any(|id| id == rest) {
            true if fits => return None,
            true => format!("`{name}` would never be called: such a function {form}"),
            false => format!("`{name}` would never be called: {}", spelling::unknown(what, rest, known)),
        };
        Some((Severity::Error, problem))
    }
}

/// Names from a hash map, in an order that makes suggestions the same on every run.
fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names
}
