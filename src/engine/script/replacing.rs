//! What happens when one pack's function replaces another's: `base(...)`, and the faults of leaving it out.
//!
//! Rhai has no such call. So `base(` is rewritten to call a name of its own, which is first defined as a function that
//! does nothing, and is later given the body of the function that was replaced.

use super::HookKind;
use super::compile::{Function, Scripts, module_of};
use super::index::{walk, walk_ast};
use pack::state::{RoleIx, Str};
use pack::{Ancestry, Content, Faults, Sources, Text, limits, msg, spelling::has_phrase};
use rhai::{AST, ASTNode, Expr, Position, Stmt};
use std::collections::BTreeSet;
use std::rc::Rc;

const BASE: &str = "base";

/// The comment by which a hook says that it means to drop its base's work.
const ON_PURPOSE: &str = "no base";

/// The name that `base` stands for inside a function of some layer and role.
fn alias(name: &str, (layer, role): (usize, Option<RoleIx>)) -> String {
    format!("{BASE}{}__{name}", module_of(role) * (limits::PACK_DEPTH + 2) + layer)
}

/// For such a name, the function's own.
pub fn aliased(name: &str) -> Option<&str> {
    let (layer, own) = name.strip_prefix(BASE)?.split_once("__")?;
    layer.parse::<usize>().is_ok().then_some(own)
}

/// A function's name as its author wrote it.
pub fn written_name(name: &str) -> &str {
    let name = aliased(name).unwrap_or(name);
    let ordered =
        name.rsplit_once("__").filter(|(own, layer)| HookKind::Order.has(own) && layer.parse::<usize>().is_ok());
    // The upgrade of a save gives this ending to one of two functions with a name.
    ordered.map_or(name, |(own, _)| own).trim_end_matches("__own")
}

fn is_hook(name: &str) -> bool {
    HookKind::of(name).is_some_and(|(kind, _)| kind.adds())
}

/// A script with its calls to `base` rewritten, or none if it has no such call. Its lines keep their numbers.
pub fn rewrite(
    text: &str,
    written: &AST,
    home: (usize, Option<RoleIx>),
    mut report: impl FnMut(Position, Text),
) -> Option<String> {
    if !text.contains(BASE) {
        return None;
    }
    if let Some(own) = written.iter_fn_def().find(|def| def.name == BASE) {
        let problem = msg!(
            "`base` calls the function that another replaces, so no function can be called that. Rename this one",
            "`base` llama a la función a la que otra sustituye, así que ninguna puede llamarse así. Cámbiale el nombre"
        );
        report(own.body.start_position(), problem);
        return None;
    }
    let mut calls = BTreeSet::new();
    walk_ast(written, &mut |node| match node {
        ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at)) if call.name == BASE => {
            calls.insert((*at, call.args.len()));
        }
        _ => {}
    });
    let (mut lines, mut stubs): (Vec<String>, _) = (text.split('\n').map(Into::into).collect(), BTreeSet::new());
    // From the end, so that no change moves a call that is still to come.
    for (at, given) in calls.into_iter().rev() {
        let named = written.iter_fn_def().filter(|def| rhai::is_valid_function_name(&def.name));
        let def = named.filter(|def| def.body.start_position() <= at).max_by_key(|def| def.body.start_position())?;
        let (name, params) = (alias(&def.name, home), def.params.join(", "));
        if given != def.params.len() {
            let own = &def.name;
            report(
                at,
                msg!(
                    "`base` takes what `{own}` takes: `base({params})`",
                    "`base` lleva lo mismo que `{own}`: `base({params})`"
                ),
            );
        }
        let line = lines.get_mut(at.line()? - 1)?;
        let (start, _) = line.char_indices().nth(at.position()? - 1).filter(|(at, _)| line[*at..].starts_with(BASE))?;
        line.replace_range(start..start + BASE.len(), &name);
        // It fits the call, right or wrong, so that a wrong one is reported only above.
        let given = Vec::from_iter((0..given).map(|at| format!("arg{at}"))).join(", ");
        stubs.insert(format!("fn {name}({given}) {{}}"));
    }
    let stubs = Vec::from_iter(stubs).join(" ");
    (!stubs.is_empty()).then(|| format!("{}\n{stubs}", lines.join("\n").trim_end()))
}

impl Scripts {
    /// Every definition of a function, the latest first.
    fn versions<'a>(&'a self, latest: &'a Function) -> impl Iterator<Item = &'a Function> + Clone {
        let is_same = move |old: &&Function| {
            (old.role, &old.def.name, old.def.params.len()) == (latest.role, &latest.def.name, latest.def.params.len())
        };
        [latest].into_iter().chain(self.replaced.iter().rev().filter(is_same))
    }

    /// The function that a version's calls to `base` go to, if it has any.
    fn base_stub(&self, version: &Function) -> Option<&Function> {
        self.own(version.role, &alias(&version.def.name, (version.layer, version.role)), version.def.params.len())
    }

    /// Points each `base` at the function that was replaced, and reports the versions that a later one drops.
    pub(super) fn link_bases(&mut self, sources: &Sources, content: &Content, faults: &Faults) {
        let (ancestry, mut links) = (Ancestry::of(sources), Vec::new());
        for latest in self.functions.iter().filter(|it| !it.is_closure() && aliased(&it.def.name).is_none()) {
            let (name, mut versions) = (&latest.def.name, self.versions(latest));
            while let Some(version) = versions.next() {
                let Some(stub) = self.base_stub(version) else {
                    self.check_dropped(version, versions, &ancestry, faults);
                    break;
                };
                // A role's function stands in for the shared one, unless both are run.
                let shared = self.own(None, name, version.def.params.len());
                let stands_in = version.role.is_some() && !HookKind::On.has(name);
                let mut lent = version.role.into_iter().flat_map(|role| self.models_functions(content, role));
                let model = lent.find(|it| it.def.name == *name && it.def.params.len() == version.def.params.len());
                match versions.clone().next().or(model).or(shared.filter(|_| stands_in)) {
                    Some(replaced) => links.push((stub.index, replaced.clone())),
                    None if is_hook(name) => {}
                    None => {
                        let problem = msg!(
                            "`{name}` replaces no function, so it has no `base` to call",
                            "`{name}` no sustituye a ninguna función, así que no tiene `base` a la que llamar"
                        );
                        faults.add(pack::Severity::Error, self.place_of(version).as_ref(), problem);
                    }
                }
            }
        }
        self.check_orders(&ancestry, faults);
        for (index, mut replaced) in links {
            let stub = &mut self.functions[index];
            Rc::make_mut(&mut replaced.def).name = stub.def.name.clone();
            *stub = Function { role: stub.role, index, ..replaced };
        }
    }

    /// An `order_` function with no parameter starts the list again, and so drops what other packs did to it.
    fn check_orders(&self, ancestry: &Ancestry, faults: &Faults) {
        for (at, (name, function)) in self.orders.iter().enumerate() {
            let starts_again = |(other, it): &(Str, Function)| other == name && it.def.params.is_empty();
            let is_last_start = starts_again(&self.orders[at]) && !self.orders[at + 1..].iter().any(starts_again);
            let earlier = self.orders[..at].iter().filter(|(other, _)| other == name).map(|(_, it)| it);
            let remedy =
                msg!("Change the list with `{name}(steps)` in this one", "Cambia la lista con `{name}(steps)` en esta");
            if is_last_start {
                self.report_clash(function, earlier, &remedy, ancestry, faults);
            }
        }
    }

    /// Reports a version that drops the work of a pack that its own does not build on. Gives whether it does.
    fn report_clash<'a>(
        &self,
        version: &Function,
        mut dropped: impl Iterator<Item = &'a Function>,
        remedy: &Text,
        ancestry: &Ancestry,
        faults: &Faults,
    ) -> bool {
        let other = dropped.find(|it| !ancestry.builds_on(version.layer, it.layer));
        let other = other.and_then(|other| self.place_of(other));
        let Some((own, other)) = self.place_of(version).zip(other) else { return false };
        let (name, top) = (written_name(&version.def.name), ancestry.sources.id());
        let problem = msg!(
            "two packs clash: `{name}` is also defined at {other}. {remedy}, or define it again in `{top}`",
            "dos paquetes chocan: `{name}` también está definida en {other}. {remedy}, o defínela otra vez en `{top}`",
            remedy = remedy
        );
        faults.error(&own, problem);
        true
    }

    /// `version` does not call `base`, so the `earlier` ones never run.
    fn check_dropped<'a>(
        &self,
        version: &Function,
        earlier: impl Iterator<Item = &'a Function> + Clone,
        ancestry: &Ancestry,
        faults: &Faults,
    ) {
        let Some(replaced) = earlier.clone().next() else { return };
        let (name, params) = (written_name(&version.def.name), version.def.params.join(", "));
        let remedy = msg!(
            "Call `base({params})` in this one, rename one of them",
            "Llama a `base({params})` en esta, cambia el nombre de una de las dos"
        );
        if !self.report_clash(version, earlier, &remedy, ancestry, faults)
            && let Some((own, other)) = self.place_of(version).zip(self.place_of(replaced))
            && is_hook(name)
            && version.layer + 1 == ancestry.sources.layers.len()
            && !self.drops_on_purpose(version, replaced)
        {
            let advice = msg!(
                "To keep it, call `base({params})`. To drop it, add the comment `// {ON_PURPOSE}`",
                "Para conservarla, llama a `base({params})`. Para quitarla, añade el comentario `// {ON_PURPOSE}`"
            );
            let problem = msg!("this turns off the `{name}` at {other}.", "esto anula la `{name}` de {other}.");
            faults.warn(&own, problem.then(advice));
        }
    }

    /// Whether a hook is empty, has the comment that says so, or has every line of the one that it replaces.
    fn drops_on_purpose(&self, version: &Function, replaced: &Function) -> bool {
        // From the line above the function, to the one on which it ends.
        let source = |function: &Function| -> Vec<String> {
            let ends = self.lines.origin(function.position()).zip(self.lines.origin(function.def.body.end_position()));
            let Some((first, last)) = ends else { return Vec::new() };
            let lines = first.file.text.lines().take(last.line).skip(first.line.saturating_sub(2));
            lines.map(|line| line.trim().to_owned()).collect()
        };
        let (new, old) = (source(version), source(replaced));
        let mut work = old.iter().skip_while(|line| !line.contains("fn ")).filter(|line| !line.starts_with("//"));
        let says_so = |line: &String| {
            line.split_once("//").or(line.split_once("/*")).is_some_and(|(_, it)| has_phrase(it, ON_PURPOSE))
        };
        let mut is_empty = true;
        walk(&version.def, &mut |_| is_empty = false);
        is_empty || new.iter().any(says_so) || work.all(|line| line.is_empty() || new.contains(line))
    }
}
