//! Finds misspelt names in scripts without running them.

use super::api::{self, Signatures};
use super::compile::{COMMON_LAYER, Function, Scripts};
use super::hooks::Hooks;
use super::host::Host;
use super::index::{self, CallSite, Named};
use super::replacing::written_name;
use pack::spelling::{self, id_of, script_name};
use pack::state::{RoleIx, Str, Value};
use pack::{Category, Faults, Id, Place, Problem, Sentence, Severity, Text, Type, join, msg};
use rhai::{ASTNode, Engine, Expr, Position};
use rustc_hash::{FxHashMap, FxHashSet};

/// Calls that Rhai's evaluator handles itself. Scripts cannot write `curry`, but a capturing closure compiles to it.
const KEYWORDS: [&str; 10] =
    ["Fn", "call", "curry", "type_of", "is_def_fn", "is_def_var", "is_shared", "print", "debug", "contains"];

const FUNCTION: [&str; 2] = ["function", "la función"];

pub struct Linter<'a> {
    pub host: &'a Host,
    pub scripts: &'a Scripts,
    signatures: &'a Signatures,
    /// Rhai's own functions, with the numbers of arguments that each takes.
    standard: FxHashMap<Str, Vec<usize>>,
}

type Complain<'a> = &'a mut dyn FnMut(Position, Text);

impl<'a> Linter<'a> {
    pub fn new(engine: &Engine, host: &'a Host, scripts: &'a Scripts, signatures: &'a Signatures) -> Linter<'a> {
        let mut standard: FxHashMap<Str, Vec<usize>> = FxHashMap::default();
        let describe = |info: rhai::FuncInfo| Some((Str::from(info.metadata.name.as_str()), info.metadata.num_params));
        let mut all = engine.collect_fn_metadata(None, describe, true);
        for ours in engine.collect_fn_metadata(None, describe, false) {
            if let Some(at) = all.iter().position(|other| *other == ours) {
                all.swap_remove(at);
            }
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
                    let warnings = pack::unclear_negations(text, &self.host.content);
                    warnings.into_iter().for_each(|warning| report(Severity::Warning, *position, warning));
                }
            });
            let mut error = |position, problem| report(Severity::Error, position, problem);
            index::walk(&function.def, &mut |node| self.check_node(node, function.role, &mut error));
            if let Some(problem) = self.hides_api(function) {
                error(function.position(), problem);
                continue;
            }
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

    /// What is wrong with a function that would take the calls to one of the API's, or to one of Rhai's.
    fn hides_api(&self, function: &Function) -> Option<Text> {
        let name = &function.def.name;
        let mut ours = self.signatures.get(name).into_iter().flatten();
        let problem = match ours.find(|it| it.is_called_with(function.def.params.len())) {
            Some(api::Signature { text: form, .. }) => {
                msg!(
                    "`{name}` would hide Moonrule's own `{form}`.",
                    "`{name}` taparía la función `{form}` de Moonrule."
                )
            }
            None => {
                let call = self.standard_call_taken_by(function)?;
                msg!(
                    "`{name}` would hide Rhai's own `{name}`, which is called at {call}.",
                    "`{name}` taparía la función `{name}` de Rhai, a la que se llama en {call}."
                )
            }
        };
        let problem = problem
            .then(msg!("Rename it, to `my_{name}` for example.", "Cámbiale el nombre, por ejemplo a `mi_{name}`."));
        let is_run = self.host.content.actions.iter().any(|it| it.run.as_ref().is_some_and(|run| run.id == name[..]));
        let advice =
            msg!("Its action then needs `run = \"my_{name}\"`.", "Su acción necesitará `run = \"mi_{name}\"`.");
        Some(if is_run { problem.then(advice) } else { problem })
    }

    /// A call that is meant for Rhai's function of this name, and would go to this one: a call in an earlier pack, or
    /// one after a dot if this function has no use for `this`.
    fn standard_call_taken_by(&self, function: &Function) -> Option<Place> {
        let (name, params) = (&function.def.name, function.def.params.len());
        let arities = self.standard.get(name)?;
        let is_twin = |it: &&Function| it.def.name == *name && it.def.params.len() == params;
        let first_layer =
            self.scripts.named(name).chain(&self.scripts.replaced).filter(is_twin).map(|it| it.layer).min()?;
        let (mut has_this, mut taken) = (false, None);
        index::walk(&function.def, &mut |node| has_this |= matches!(node, ASTNode::Expr(Expr::ThisPtr(_))));
        // A role's function takes the calls in its own file, and in the shared functions that those lead to.
        let mut callers = Vec::from_iter(self.scripts.functions.iter().filter(|it| it.role == function.role));
        let mut seen: FxHashSet<usize> = callers.iter().map(|it| it.index).collect();
        while let Some(caller) = callers.pop() {
            index::walk(&caller.def, &mut |node| {
                let Some(site) = CallSite::of(node) else { return };
                let called = self.scripts.find(function.role, &site.call.name, site.call.args.len());
                callers.extend(called.filter(|it| seen.insert(it.index)));
                let is_for_rhai = caller.layer < first_layer || (site.is_method && !has_this);
                if called.is_some_and(|it| it.index == function.index) && is_for_rhai && arities.contains(&site.arity())
                {
                    taken = Some(site.position);
                }
            });
        }
        self.scripts.lines.place(taken?)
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
                msg!(
                    "a closure cannot reach `game`. Copy what it needs first: `let round = game.round;`",
                    "una clausura no llega a `game`. Copia antes lo que necesite: `let round = game.round;`"
                ),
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
        let getter = Str::from(format!("get${name}"));
        if self.host.knows_field(name) || self.signatures.contains_key(&getter) || self.standard.contains_key(&getter) {
            return;
        }
        let (id, known) = (id_of(name), sorted(self.signatures.keys().filter_map(|it| it.strip_prefix("get$"))));
        let advice = if self.host.content.roles.iter().flat_map(|role| &role.tags).any(|tag| *tag == id) {
            msg!("It is a tag: write `has(\"{id}\")`.", "Es una etiqueta: escribe `has(\"{id}\")`.")
        } else if self.signatures.contains_key(name) {
            msg!("It is a function: write `{name}(...)`.", "Es una función: escribe `{name}(...)`.")
        } else if ["length", "size"].contains(&name) {
            msg!("For how many there are, write `len`.", "Para saber cuántos hay, escribe `len`.")
        } else {
            msg!("A new one is declared in TOML: [property.{id}]", "Una nueva se declara en TOML: [property.{id}]")
        };
        report(position, spelling::unknown(["property", "la propiedad"], name, known).then(advice));
    }

    fn check_call(&self, site: &CallSite, role: Option<RoleIx>, report: Complain) {
        let (name, arity) = (site.call.name.as_str(), site.arity());
        let is_a_scripts = self.scripts.find(role, name, site.call.args.len()).is_some();
        if (is_a_scripts && !site.is_method) || self.standard.get(name).is_some_and(|it| it.contains(&arity)) {
            return;
        }
        let ours = self.signatures.get(name).into_iter().flatten();
        let overloads: Vec<_> = ours.clone().filter(|signature| signature.checks.len() == arity).collect();
        if overloads.is_empty() {
            if !is_a_scripts {
                report(site.position, self.no_such_function(site, role, ours.map(|it| it.text.clone()).collect()));
            }
            return;
        }
        for (at, (text, position)) in (0..arity).filter_map(|at| Some((at, site.literal(at)?))) {
            let mut verdicts = overloads.iter().filter_map(|signature| Some(signature.checks[at]?(self.host, text)));
            if let Some(Err(problem)) =
                verdicts.next().filter(|first| first.is_err() && verdicts.all(|other| other.is_err()))
            {
                report(position, *problem);
            }
        }
        match site.named() {
            Some((Named::Event, at)) => self.check_fields(site, at, report),
            Some((Named::Function, at)) => self.check_function_name(site, at, report),
            _ => self.misspelt_word(site).into_iter().for_each(|(position, problem)| report(position, *problem)),
        }
    }

    /// The fault of a literal argument whose type does not say what it names.
    fn misspelt_word(&self, site: &CallSite) -> Option<(Position, Problem)> {
        let (content, last) = (&self.host.content, site.arg(site.arity().checked_sub(1)?)?);
        let word = || index::literal(last).map(|(text, _)| text);
        let problem = match (site.call.name.as_str(), site.arity()) {
            ("bot_habit", _) => api::habit(content, word()?).err(),
            ("content", 3) => api::check_field(content, site.literal(0)?.0, word()?).err(),
            ("copy_differs_beyond", _) => {
                api::named_properties(content, &super::from_script(&last.get_literal_value(None)?).ok()?).err()
            }
            _ => None,
        };
        Some((last.position(), problem?))
    }

    fn no_such_function(&self, site: &CallSite, role: Option<RoleIx>, mut forms: Vec<String>) -> Text {
        let name = site.call.name.as_str();
        let (reachable, private): (Vec<_>, Vec<_>) =
            self.scripts.named(name).partition(|function| function.role.is_none() || function.role == role);
        forms.extend(reachable.iter().map(|function| format!("{name}({})", join(&function.def.params))));
        forms.dedup();
        if !forms.is_empty() {
            let forms = Text::each(|lang| forms.join(lang.pick(" or ", " o ")));
            return msg!(
                "this call does not fit `{name}`, which is written: {forms}",
                "esta llamada no encaja con `{name}`, que se escribe: {forms}",
                forms = forms
            );
        }
        if let Some(place) = private.first().and_then(|function| self.scripts.place_of(function)) {
            return msg!(
                "`{name}` is private to {place}. Move it to a shared script to use it here",
                "`{name}` es solo de {place}. Pásala a un script compartido para usarla aquí"
            );
        }
        let scripts = self.scripts.callable().map(|function| written_name(&function.def.name));
        let natives =
            self.signatures.keys().chain(self.standard.keys()).map(Str::as_str).filter(|name| !name.contains('$'));
        spelling::unknown(FUNCTION, name, scripts.chain(sorted(natives)))
    }

    fn check_function_name(&self, site: &CallSite, at: usize, report: Complain) {
        let Some((name, position)) = site.literal(at) else { return };
        let (name, arity) = (script_name("", name), site.arity() - 1);
        let fits = |function: &&Function| function.def.params.len() == arity;
        if self.scripts.named(&name).any(|function| fits(&function)) {
            return;
        }
        let problem = match self.scripts.named(&name).next() {
            Some(function) => {
                let params = join(&function.def.params);
                let seat = if at == 1 { msg!(", counting the seat", ", contando el asiento") } else { Text::default() };
                msg!(
                    "this call gives `{name}` {arity} argument(s){seat}, and it is written: {name}({params})",
                    "esta llamada da a `{name}` {arity} argumento(s){seat}, y se escribe: {name}({params})",
                    seat = seat
                )
            }
            None => {
                let names = self.scripts.callable().map(|function| function.def.name.as_str());
                let own = self.scripts.callable().filter(|function| function.layer != COMMON_LAYER);
                let fitting = own.filter(fits).map(|function| function.def.name.as_str());
                spelling::unknown(
                    FUNCTION,
                    &name,
                    spelling::nearest(&name, names).map_or(fitting.collect(), |it| vec![it]),
                )
            }
        };
        report(position, problem);
    }

    /// An event must be given each field that its sentences show.
    fn check_fields(&self, site: &CallSite, at: usize, report: Complain) {
        let Some((id, position)) = site.literal(at) else { return };
        let Some(event) = self.host.content.events.get(id) else { return };
        let Some(given) = site.arg(at + 1).map_or(Some(Vec::new()), index::map_keys) else { return };
        let is_given = |field: &Id| given.iter().any(|key| id_of(key) == field.as_str());
        if let Some(field) = event.wording.all().flat_map(Sentence::fields).find(|field| !is_given(field)) {
            report(
                position,
                msg!(
                    "the sentence at {} shows `{{{field}}}`, and this call gives no `{field}`",
                    "la frase de {} muestra `{{{field}}}`, y esta llamada no da `{field}`",
                    event.label.place
                ),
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
                // A seat's `role` never has its modifiers.
                "role" => {
                    return content.catalog.require(Category::Role, text).map_or_else(|it| report(position, it), drop);
                }
                "side" => Some(Type::Entry(Category::Side)),
                "phase" => Some(Type::Entry(Category::Phase)),
                _ => None,
            },
            Expr::FnCall(call, _) if call.name == "option" => {
                let id = call.args.first().and_then(index::literal);
                id.and_then(|(id, _)| content.options.get(id)).map(|option| option.ty.clone())
            }
            _ => None,
        };
        if let Some(Err(problem)) = ty.map(|ty| ty.conform(Value::Text(text.clone()), &content.catalog)) {
            report(position, problem);
        }
    }
}

/// Names from a hash map, in an order that makes suggestions the same on every run.
fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names
}
