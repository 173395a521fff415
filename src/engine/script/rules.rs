//! A pack, loaded and ready: its content, its compiled scripts, and the ways to call them.

use super::api::{self, Signatures};
use super::budget::{Budget, Limit};
use super::compile::{self, Scripts, module_of};
use super::convert::Val;
use super::fast::FastPath;
use super::hooks::{Hook, Hooks, StepOrder};
use super::host::{Access, Host};
use super::parsing::Parsed;
use super::{HookKind, index::ScriptIndex, lint::Linter, repertoire::Repertoires, sandbox};
use crate::deduction::Occasion;
use pack::spelling::{self, script_name};
use pack::state::{Cause, Change, Record, Rng, RoleIx, SeatId, State, Value};
use pack::{
    Content, Error, Fault, Faults, Id, Override, Platform, Quirk, Result, Severity, Sources, Text, msg, read_content,
};
use rhai::{Caches, Dynamic, Engine, EvalAltResult, EvalContext, GlobalRuntimeState, Module, Position, Scope};
use smallvec::SmallVec;
use std::{cell::OnceCell, cell::RefCell, mem, rc::Rc, sync::Arc};

/// How the names begin of the audits that a pack must pass to be played. The rest run only when asked for.
const LOAD_AUDITS: &str = "audit_load_";

/// One thread's copy of a pack's rules.
pub struct Rules {
    pub platform: &'static dyn Platform,
    pub sources: Arc<Sources>,
    pub overrides: Vec<Override>,
    pub content: Rc<Content>,
    pub(super) host: Rc<Host>,
    pub(super) scripts: Scripts,
    pub(super) engine: Engine,
    pub(super) signatures: Signatures,
    pub(super) fast: FastPath,
    pub(super) modules: Vec<Rc<Module>>,
    pub(super) kept: Kept,
}

/// What is worked out on first use, and then kept.
#[derive(Default)]
pub(super) struct Kept {
    /// Rhai's working memory for each module. Keeping it saves looking every function up on every call.
    idle: RefCell<Vec<Vec<Workspace>>>,
    pub(super) hooks: OnceCell<Hooks>,
    /// The words that the functions of actions by day can reach.
    pub(super) day_words: OnceCell<std::collections::BTreeSet<String>>,
    pub(super) repertoires: Repertoires,
}

struct Workspace {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Rules {
    pub fn load(platform: &'static dyn Platform, sources: Arc<Sources>, overrides: &[Override]) -> Result<Rc<Rules>> {
        let faults = Faults::default();
        let rules = Rules::check(platform, sources, overrides, &faults);
        // A save must open, whatever its rules' audits say.
        for rules in rules.iter().filter(|rules| !rules.sources.is_saved) {
            for fault in rules.run_audits(LOAD_AUDITS) {
                faults.add(fault.severity, fault.place.as_ref(), fault.message);
            }
        }
        rules.filter(|_| !faults.has_errors()).ok_or_else(|| faults.into_error())
    }

    /// Loads a pack and reports all its faults. Gives the rules if none is an error.
    pub fn check(
        platform: &'static dyn Platform,
        sources: Arc<Sources>,
        overrides: &[Override],
        faults: &Faults,
    ) -> Option<Rc<Rules>> {
        let mut engine = sandbox::engine();
        if !sources.quirks.contains(&Quirk::LaxCollections) {
            super::callbacks::install(&mut engine);
        }
        let parsed = Parsed::of(&engine, &sources, faults)?;
        let Some(content) = read_content(&sources, overrides, &parsed.words, faults).map(Rc::new) else {
            parsed.report_syntax_errors(faults);
            return None;
        };
        let mut scripts = Scripts::compile(&engine, parsed, &sources, &content, faults)?;
        let script_index = Rc::new(ScriptIndex::of(&scripts, &content));
        scripts.written = Vec::new();
        let modules = scripts.modules(content.roles.len());
        let rules = Rc::new_cyclic(|rules| {
            let host = Rc::new(Host::new(content.clone(), scripts.lines.clone(), script_index, rules.clone()));
            let signatures = api::install(&mut engine, &host);
            let (overrides, fast) = (overrides.to_vec(), FastPath::new(scripts.functions.len()));
            let kept = Kept { idle: RefCell::new(modules.iter().map(|_| Vec::new()).collect()), ..Kept::default() };
            Rules { platform, sources, overrides, content, host, scripts, engine, signatures, fast, modules, kept }
        });
        let errors = faults.errors();
        let orders = rules.read_orders(faults);
        // With a list of steps missing, everything that names one of its steps would look wrong.
        let (has_steps, muted) = (faults.errors() == errors, Faults::default());
        let index = || Hooks::index(&rules, &orders, if has_steps { faults } else { &muted });
        let hooks = rules.kept.hooks.get_or_init(index);
        if !rules.sources.is_saved {
            rules.linter().check_pack(has_steps.then_some(hooks), rules.sources.layers.len() - 1, faults);
        }
        (!faults.has_errors()).then_some(rules)
    }

    /// These rules with the modified roles that a role or a role list names, if they lack any.
    pub fn with_roles(self: &Rc<Rules>, text: &str) -> Result<Rc<Rules>> {
        let missing = self.content.missing_roles(text).into_iter().map(Override::Role);
        let overrides: Vec<Override> = self.overrides.iter().cloned().chain(missing).collect();
        if overrides == self.overrides {
            Ok(self.clone())
        } else {
            Rules::load(self.platform, self.sources.clone(), &overrides)
        }
    }

    pub(super) fn linter(&self) -> Linter<'_> {
        Linter::new(&self.engine, &self.host, &self.scripts, &self.signatures)
    }

    /// Runs each phase's `order_` functions, the base pack's first.
    fn read_orders(&self, faults: &Faults) -> Vec<StepOrder> {
        let names: Vec<_> = self.content.phases.ids().map(|id| HookKind::Order.name(id)).collect();
        let mut orders: Vec<_> = names.iter().map(|_| StepOrder::default()).collect();
        for (name, function) in &self.scripts.orders {
            let place = self.scripts.lines.place(function.position());
            let phase = names.iter().position(|known| known == name.as_str());
            let steps = match phase {
                Some(phase) => self.read_order(name, function, &orders[phase].steps),
                None if self.host.script_index.reaches(name, function.def.params.len()) => continue,
                None => Err(msg!("`{name}` orders no phase.", "`{name}` no ordena ninguna fase.")
                    .then(spelling::hint(name, &names))),
            };
            let steps = steps.map_err(|problem| faults.add(Severity::Error, place.as_ref(), problem));
            let (Some(order), Ok(steps)) = (phase.map(|phase| &mut orders[phase]), steps) else { continue };
            order.dropped.append(&mut order.steps);
            order.dropped.retain(|step| !steps.contains(step));
            (order.steps, order.place) = (steps, place);
        }
        orders
    }

    /// The steps that one `order_` function makes of those so far.
    fn read_order(&self, name: &str, function: &compile::Function, so_far: &[Id]) -> Result<Vec<Id>, Text> {
        let args = &[Value::List(so_far.iter().map(|&id| id.into()).collect())][..function.def.params.len()];
        let steps = match self.query(&Rc::default(), &function.into(), args)? {
            Value::List(steps) => steps.iter().map(|step| step.as_str().map(Id::from)).collect(),
            _ => None,
        };
        steps.ok_or(msg!(
            "`{name}` must end with the list of steps, each in quotes: [\"first\", \"second\"]",
            "`{name}` debe terminar con la lista de pasos, cada uno entre comillas: [\"primero\", \"segundo\"]"
        ))
    }

    pub fn hooks(&self) -> &Hooks {
        self.kept.hooks.get_or_init(Hooks::default)
    }

    /// The labels that `rig` accepts.
    pub fn dice_labels(&self) -> &[Id] {
        &self.host.script_index.dice
    }

    /// Whether any script or table has a field with this name.
    pub fn knows_field(&self, name: &str) -> bool {
        self.host.knows_field(&script_name("", name))
    }

    /// Whether any script has this word in a string.
    pub fn mentions(&self, word: &str) -> bool {
        self.host.script_index.mentions.contains(word)
    }

    /// The function in exactly this role's file, or with no role in a shared one.
    pub fn hook(&self, role: Option<RoleIx>, name: &str, arity: usize) -> Option<Hook> {
        self.scripts.own(role, name, arity).map(Hook::from)
    }

    /// Where a hook is written.
    pub fn place_of(&self, hook: &Hook) -> Option<pack::Place> {
        self.scripts.lines.place(hook.position)
    }

    /// What the pack's own `audit_` functions find.
    pub fn audit(&self) -> Vec<Fault> {
        self.run_audits(&HookKind::Audit.name(""))
    }

    fn run_audits(&self, prefix: &str) -> Vec<Fault> {
        let is_audit = |it: &&compile::Function| it.def.name.starts_with(prefix) && it.def.params.is_empty();
        for function in self.scripts.functions.iter().filter(is_audit) {
            if let Err(error) = self.query(&Rc::default(), &function.into(), &[]) {
                self.host.report(error.into(), None);
            }
        }
        self.host.audited.take()
    }

    /// Gives the scripts of one move their budget.
    pub fn begin_move(&self) {
        self.host.begin_move(self.platform, self.fast.is_on());
    }

    /// Names the step that notes are made in from now on.
    pub fn enter_step(&self, step: Option<Id>) {
        self.host.step.set(step);
    }

    /// Notes that an act is about to run.
    pub fn note_act(&self, state: &mut State, act: &Record, hook: Option<&Hook>) {
        self.host.cause.set(None);
        self.host.note(state, hook.map_or(Position::NONE, |hook| hook.position), || Change::Ran(act.subject()));
    }

    /// Calls a function that may change the game. After an error the state is partly changed.
    pub fn perform(&self, state: &mut Rc<State>, hook: &Hook, cause: Option<Cause>, args: &[Value]) -> Result<()> {
        self.change(state, hook, cause, args).map(drop)
    }

    /// As [`Rules::perform`], for a function that also gives an answer.
    pub fn resolve(&self, state: &mut Rc<State>, hook: &Hook, cause: Option<Cause>, args: &[Value]) -> Result<Value> {
        self.change(state, hook, cause, args)?.to_value().map_err(|problem| self.error_in(hook, problem))
    }

    #[inline]
    fn change(&self, state: &mut Rc<State>, hook: &Hook, cause: Option<Cause>, args: &[Value]) -> Result<Val> {
        mem::swap(state, &mut self.host.state.borrow_mut());
        self.host.access.set(Access::Change);
        self.host.cause.set(cause);
        let result = self.invoke(hook, &mut to_vals(args));
        self.host.access.set(Access::Read);
        mem::swap(state, &mut self.host.state.borrow_mut());
        result
    }

    /// Calls a function that only answers a question.
    pub fn query(&self, state: &Rc<State>, hook: &Hook, args: &[Value]) -> Result<Value> {
        self.answer(state, Access::Read, hook, args)
    }

    /// Calls a bot's function, which sees what its seat sees and rolls its own dice.
    pub fn decide(
        &self,
        state: &Rc<State>,
        hook: &Hook,
        seat: SeatId,
        options: Value,
        (dice, occasion): (&mut Rng, Occasion),
    ) -> Result<Value> {
        self.host.occasion.set(Some(occasion));
        self.host.knows_action.set(false);
        self.host.suspicions.take();
        self.host.bot_odds.take();
        mem::swap(dice, &mut self.host.bot_dice.borrow_mut());
        let decision = self.answer(state, Access::Bot(seat), hook, &[Value::Seat(seat), options]);
        mem::swap(dice, &mut self.host.bot_dice.borrow_mut());
        self.host.occasion.set(None);
        decision
    }

    fn answer(&self, state: &Rc<State>, access: Access, hook: &Hook, args: &[Value]) -> Result<Value> {
        let answer = self.lend(state.clone(), access, || self.invoke(hook, &mut to_vals(args))).0?;
        answer.to_value().map_err(|problem| self.error_in(hook, problem))
    }

    /// Lets scripts see a state for a while, and returns it as they left it.
    pub(super) fn lend<T>(&self, state: Rc<State>, access: Access, work: impl FnOnce() -> T) -> (T, Rc<State>) {
        let host = &self.host;
        // A question that no script asked has a budget of its own.
        let earlier = (host.level.get() == 0).then(|| Budget::clone(&host.budget));
        if earlier.is_some() {
            host.budget.renew(self.platform, self.fast.is_on());
        }
        let (before, access) = (host.state.replace(state), host.access.replace(access));
        let result = work();
        host.access.set(access);
        if let Some(earlier) = earlier {
            host.budget.restore(earlier);
        }
        (result, host.state.replace(before))
    }

    /// Calls a function, which takes the arguments, on the state that the host holds now.
    #[inline]
    pub(super) fn invoke(&self, hook: &Hook, args: &mut [Val]) -> Result<Val> {
        if self.content.has_beliefs { self.invoke_and_retell(hook, args) } else { self.invoke_once(hook, args) }
    }

    pub(super) fn invoke_once(&self, hook: &Hook, args: &mut [Val]) -> Result<Val> {
        let outer = self.host.script_of.replace(hook.role);
        let result = if self.fast.is_on() { self.invoke_fast(hook, args) } else { self.invoke_in_rhai(hook, args) };
        self.host.script_of.set(outer);
        result
    }

    pub(super) fn invoke_in_rhai(&self, hook: &Hook, args: &mut [Val]) -> Result<Val> {
        let mut args: SmallVec<[Dynamic; 4]> = args.iter_mut().map(|arg| mem::take(arg).into()).collect();
        let args = &mut args.iter_mut().collect::<SmallVec<[_; 4]>>();
        let result = self.in_context(hook.role, self.host.level.get(), |context| {
            context.call_fn_raw(&hook.name, false, false, args)
        });
        self.finish(result, Some(hook)).map(Val::from)
    }

    /// Lends Rhai's evaluator, with the shared functions and a role's in reach.
    pub(super) fn in_context<T, E>(
        &self,
        role: Option<RoleIx>,
        level: usize,
        work: impl FnOnce(&mut EvalContext) -> Result<T, E>,
    ) -> Result<T, E> {
        let module = module_of(role);
        let idle = self.kept.idle.borrow_mut()[module].pop();
        let mut workspace = idle.unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(self.modules[0].clone());
            if role.is_some() {
                global.lib.push(self.modules[module].clone());
            }
            Workspace { global, caches: Caches::new(), scope: Scope::new() }
        });
        let Workspace { global, caches, scope } = &mut workspace;
        global.level = level;
        let result = work(&mut EvalContext::new(&self.engine, global, caches, scope, None));
        if result.is_ok() {
            self.kept.idle.borrow_mut()[module].push(workspace);
        }
        result
    }

    pub(super) fn finish(&self, result: Result<Dynamic, Box<EvalAltResult>>, hook: Option<&Hook>) -> Result<Dynamic> {
        let ran_away = self.host.budget.is_spent();
        if !ran_away && let Ok(value) = result {
            return Ok(value);
        }
        if let Some(failure) = self.host.failure.take() {
            return Err(failure);
        }
        let mut position = hook.map_or(Position::NONE, |hook| hook.position);
        let mut name = hook.map(|hook| hook.name.to_string());
        let mut error = result.err().map_or(EvalAltResult::ErrorTooManyOperations(position), |error| *error);
        loop {
            position = error.position().or_else(position);
            let EvalAltResult::ErrorInFunctionCall(function, _, inner, _) = error else { break };
            name = Some(function).filter(|function| rhai::is_valid_function_name(function)).or(name);
            error = *inner;
        }
        let problem = match ran_away {
            true => self.host.budget.exceeded().unwrap_or(Limit::Operations).problem(),
            false => super::advice::explain(error.clear_position(), &self.engine),
        };
        Err(self.error_at(position, name.as_deref(), &problem))
    }

    /// Drops an error that was raised on a copy. What was only tried must not stop the game.
    pub(super) fn forgive(&self, budget_before: Budget, error: Error) -> Result<()> {
        // The fast path cannot tell a script's error from its own giving up, so it leaves both to Rhai.
        let is_harmless = error.kind() == pack::ErrorKind::Refused || !self.fast.is_on();
        if !is_harmless || self.host.budget.exceeded().is_some() {
            return Err(error);
        }
        self.host.failure.take();
        self.host.budget.restore(budget_before);
        Ok(())
    }

    /// An error about what a function did or returned.
    pub fn error_in(&self, hook: &Hook, problem: impl Into<Text>) -> Error {
        self.error_at(hook.position, Some(&hook.name), &problem.into())
    }

    fn error_at(&self, position: Position, function: Option<&str>, problem: &Text) -> Error {
        let error = match (self.scripts.lines.origin(position), function.map(super::replacing::written_name)) {
            (Some(origin), Some(function)) => Error::script(msg!(
                "{origin}: in `{function}`: {problem}",
                "{origin}: en `{function}`: {problem}",
                problem = problem
            )),
            (Some(origin), None) => Error::script(problem.clone()).at(origin),
            (None, _) => Error::input(problem.clone()),
        };
        error.with_places(self.scripts.lines.place(position).map(|place| place.with_problem(problem)))
    }
}

fn to_vals(args: &[Value]) -> SmallVec<[Val; 3]> {
    let mut vals = SmallVec::new();
    args.iter().for_each(|arg| vals.push(arg.clone().into()));
    vals
}
