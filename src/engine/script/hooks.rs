//! The script functions that the host calls, found once at load so that play needs no search.

use super::compile::Function;
use super::finder::Finder;
use super::repertoire::Repertoire;
use super::{HookKind, Purpose, Rules};
use pack::spelling::{self, script_name};
use pack::state::{ActionIx, PhaseIx, PropertyIx, RoleIx, Str, Value};
use pack::{
    Action, Content, Faults, Id, Labelled, Lasts, Mode, Place, Role, Spanned, Testify, UsualGames, Waits, msg, naming,
};
use rhai::Position;
use rustc_hash::FxHashSet;
use std::{cell::RefCell, rc::Rc};

/// A script function that is known to exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Hook {
    pub(super) name: Str,
    pub(super) role: Option<RoleIx>,
    pub(super) position: Position,
    pub(super) index: usize,
}

impl Hook {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The role whose file it is in, or none for a shared one.
    pub fn role(&self) -> Option<RoleIx> {
        self.role
    }
}

impl From<&Function> for Hook {
    fn from(function: &Function) -> Hook {
        let Function { ref def, role, index, .. } = *function;
        Hook { name: def.name.clone(), role, position: function.position(), index }
    }
}

/// A position among a pack's steps.
pub type StepIx = usize;

#[derive(Debug)]
pub struct Step {
    pub id: Id,
    pub phase: PhaseIx,
    pub before: Option<Hook>,
    /// The passive abilities of each role and its modifiers, or empty if no role has one here.
    pub at: Vec<Vec<Hook>>,
    pub after: Option<Hook>,
    pub has_actions: bool,
}

#[derive(Debug, Default)]
pub struct ActionHooks {
    pub step: Option<StepIx>,
    /// Where it can be chosen. Empty if its step was dropped.
    pub phases: Vec<PhaseIx>,
    pub run: Option<Hook>,
    /// The settings of the part that it does, if its function takes them after the arguments.
    pub settings: Option<Value>,
    pub when: Option<Hook>,
    pub chose: Option<Hook>,
    pub fallback: Option<Hook>,
    pub votes_needed: Option<VotesNeeded>,
    pub purpose: Option<Purpose>,
    /// One of each for each argument.
    pub options: Vec<Option<Hook>>,
    pub sizes: Vec<Option<Hook>>,
    pub firsts: Vec<Option<Hook>>,
}

#[derive(Debug)]
pub enum VotesNeeded {
    /// More than half of the living.
    Majority,
    Function(Hook),
}

#[derive(Debug, Default)]
pub struct PhaseHooks {
    pub steps: Rc<[StepIx]>,
    pub wait_after: Option<StepIx>,
    /// One for each role.
    pub repertoires: Vec<Rc<Repertoire>>,
    /// The referee's actions.
    pub rulings: Vec<ActionIx>,
    pub has_required: bool,
    pub has_automatic: bool,
    /// Whether a `blind` bot could have anything to do in it.
    pub is_for_the_blind: bool,
    /// Whether all its actions are for the living.
    pub is_for_the_living: bool,
    /// A night's news is told here: it follows a secret phase, or else no phase with claims does.
    pub is_morning: bool,
    /// The properties forgotten when it opens.
    pub resets: Vec<PropertyIx>,
    /// Its last `order_` function.
    pub place: Option<Place>,
}

#[derive(Debug, Default)]
pub struct Hooks {
    pub steps: Vec<Step>,
    pub phases: Vec<PhaseHooks>,
    pub actions: Vec<ActionHooks>,
    /// The properties forgotten when any phase ends.
    pub phase_long: Vec<PropertyIx>,
    /// Says why a game ended.
    pub why_over: Option<Hook>,
    /// For each mode, the function that says how many games `sim` plays.
    pub usual_games: Vec<Option<Hook>>,
    /// The `commit_` functions of each kind of effect.
    pub commits: Vec<(Id, Hook)>,
    /// The `on_` functions of each reaction, with how many parameters each takes.
    reactions: ustr::UstrMap<Vec<(usize, Hook)>>,
    /// The positions of the functions that something above refers to.
    pub(super) used: FxHashSet<Position>,
}

/// A phase's steps as its `order_` functions gave them.
#[derive(Default)]
pub struct StepOrder {
    pub steps: Vec<Id>,
    /// Those that an earlier pack listed and a later one dropped.
    pub dropped: Vec<Id>,
    pub place: Option<Place>,
}

impl Hooks {
    pub(super) fn index(rules: &Rules, orders: &[StepOrder], faults: &Faults) -> Hooks {
        let (content, scripts) = (&*rules.content, &rules.scripts);
        let finder = Finder { content, scripts, faults, used: RefCell::default() };
        let mut hooks = Hooks::default();
        for (phase, order) in orders.iter().enumerate() {
            for &id in order.steps.iter().chain(&order.dropped) {
                hooks.add_step(content, &finder, id, phase.into(), order);
            }
        }
        hooks.actions =
            content.actions.iter().map(|action| hooks.index_action(content, &finder, action, orders)).collect();
        for step in hooks.actions.iter().filter_map(|action| action.step) {
            hooks.steps[step].has_actions = true;
        }
        let near_kills = Default::default();
        for ((ix, _), action) in
            content.actions.enumerate().zip(&mut hooks.actions).filter(|_| content.evidence.is_deduction)
        {
            let is_by_day = action.phases.iter().any(|&phase| !content.phases[phase].secret);
            action.purpose = rules.purpose(ix, action.run.as_ref(), is_by_day, &near_kills);
        }
        hooks.phases =
            (0..orders.len()).map(|phase| hooks.index_phase(content, &finder, phase.into(), &orders[phase])).collect();
        hooks.phase_long = lasting(content, Lasts::Phase);
        hooks.why_over = content.ending.why.as_ref().and_then(|why| finder.required(None, why, &[]));
        let usual_games = |mode: &Mode| match &mode.games {
            Some(UsualGames::Function(named)) => finder.required(None, named, &[]),
            _ => None,
        };
        hooks.usual_games = content.modes.iter().map(usual_games).collect();

        for build in content.modes.iter().filter_map(|mode| mode.build.as_ref()) {
            finder.required(None, build, &["players"]);
        }
        for metric in content.catalog.labels(pack::Category::Metric) {
            let named = Spanned { id: HookKind::Metric.name(&metric.id).into(), place: metric.place.clone() };
            finder.required(None, &named, &[]);
        }
        let is_undefined = |named: &&Spanned| scripts.named(&script_name("", &named.id)).next().is_none();
        for Spanned { id, place } in content.named_functions.iter().filter(is_undefined) {
            let shared = scripts.callable().filter(|it| it.role.is_none()).map(|it| it.def.name.as_str());
            faults.error(place, spelling::unknown(["function", "la función"], id, shared));
        }
        for function in &scripts.functions {
            let (id, arity) = (|name: &str| Id::from(&spelling::id_of(name)), function.def.params.len());
            match HookKind::of(&function.def.name) {
                Some((HookKind::Commit, kind)) if arity == 2 => hooks.commits.push((id(kind), function.into())),
                Some((HookKind::On, name)) => {
                    hooks.reactions.entry(id(name)).or_default().push((arity, function.into()))
                }
                _ => {}
            }
        }
        hooks.used = finder.used.into_inner();
        hooks
    }

    pub fn step(&self, id: &str) -> Option<StepIx> {
        self.steps.iter().position(|step| step.id == id)
    }

    /// The function that commits an effect: the one beside the script that recorded it, a shared one, or any role's.
    pub fn commit(&self, kind: Id, script_of: Option<RoleIx>) -> Option<&Hook> {
        let of_kind = self.commits.iter().filter(|(id, _)| *id == kind).map(|(_, hook)| hook);
        of_kind.min_by_key(|hook| (hook.role != script_of, hook.role.is_some()))
    }

    pub fn has_reaction(&self, name: Id) -> bool {
        self.reactions.contains_key(&name)
    }

    /// The function for a reaction in one role's or modifier's file, or with none in a shared one.
    pub fn reaction(&self, name: Id, home: Option<RoleIx>, arity: usize) -> Option<&Hook> {
        let mut all = self.reactions.get(&name)?.iter();
        all.find(|(params, hook)| hook.role == home && *params == arity).map(|(_, hook)| hook)
    }

    pub fn action(&self, action: ActionIx) -> &ActionHooks {
        &self.actions[usize::from(action)]
    }

    pub fn phase(&self, phase: PhaseIx) -> &PhaseHooks {
        &self.phases[usize::from(phase)]
    }

    fn add_step(&mut self, content: &Content, finder: &Finder, id: Id, phase: PhaseIx, order: &StepOrder) {
        if let Some(earlier) = self.step(&id) {
            let other = content.phases[self.steps[earlier].phase].id();
            let problem = msg!(
                "the step `{id}` is already in the phase `{other}`; each step needs a name of its own",
                "el paso `{id}` ya está en la fase `{other}`; cada paso necesita un nombre propio"
            );
            return finder.faults.add(pack::Severity::Error, order.place.as_ref(), problem);
        }
        let name = HookKind::At.name(&id);
        let own = |home| finder.scripts.own(Some(home), &name, 1).map(|function| finder.take(function));
        let roles = content.roles.enumerate().filter(|_| finder.scripts.named(&name).next().is_some());
        let at = roles.map(|(role, _)| content.script_homes(role).filter_map(own).collect()).collect();
        let [before, after] = [HookKind::Before, HookKind::Step].map(|kind| finder.optional(None, &kind.name(&id), 0));
        self.steps.push(Step { id, phase, before, at, after, has_actions: false });
    }

    fn find_step(&self, named: &Spanned, faults: &Faults) -> Option<StepIx> {
        let ids = || self.steps.iter().map(|step| step.id.as_str());
        let found = naming::look_up(&named.id, ids(), |id| id, |id, folded| spelling::fold(id) == folded);
        let found = naming::only(&named.id, found)
            .and_then(|id| id.ok_or_else(|| spelling::unknown(["step", "el paso"], &named.id, ids())));
        self.step(faults.or_report(&named.place, found)?)
    }

    fn index_action(&self, content: &Content, finder: &Finder, action: &Action, orders: &[StepOrder]) -> ActionHooks {
        let step = action.step.as_ref().and_then(|named| self.find_step(named, finder.faults));
        let is_aloud = action.testify.is_some_and(|it| it != Testify::InWill);
        let phases = match step.map(|step| &self.steps[step]) {
            Some(step) if is_aloud && content.phases[step.phase].secret => Vec::new(),
            Some(step) if orders[usize::from(step.phase)].dropped.contains(&step.id) => Vec::new(),
            Some(step) if action.phases.is_empty() => vec![step.phase],
            _ => action.phases.clone(),
        };
        let names: Vec<String> = action.args.iter().map(|arg| script_name("", &arg.name)).collect();
        let params: Vec<&str> = ["me"].into_iter().chain(names.iter().map(String::as_str)).collect();
        let required = |named: Option<&Spanned>, params: &[&str]| finder.required(action.owner, named?, params);
        let args = || action.args.iter().enumerate();
        let takes_settings = action.run.as_ref().is_some_and(|run| {
            finder.scripts.find(action.owner, &script_name("", &run.id), params.len() + 1).is_some()
        });
        let settings = action.does.as_ref().filter(|_| takes_settings).map(|does| does.settings.clone());
        let run_params: Vec<&str> = params.iter().copied().chain(settings.is_some().then_some("settings")).collect();
        ActionHooks {
            step: step.filter(|_| action.testify.is_none()),
            phases,
            run: required(action.run.as_ref(), &run_params),
            settings,
            when: required(action.when.as_ref(), &params[..1]),
            fallback: required(action.fallback.as_ref(), &params[..1]),
            sizes: action.args.iter().map(|arg| required(arg.size_function(), &params[..1])).collect(),
            votes_needed: finder.votes_needed(action),
            purpose: None,
            chose: finder.optional(action.owner, &HookKind::Chose.name(&action.id()), params.len()),
            firsts: args().map(|(at, arg)| required(arg.first.as_ref(), &params[..=at])).collect(),
            options: args().map(|(at, arg)| required(arg.options.as_ref(), &params[..=at])).collect(),
        }
    }

    fn index_phase(&self, content: &Content, finder: &Finder, ix: PhaseIx, order: &StepOrder) -> PhaseHooks {
        let phase = &content.phases[ix];
        let steps: Rc<[StepIx]> = order.steps.iter().filter_map(|id| self.step(id)).collect();
        let wait_after = phase.wait_after.as_ref().and_then(|named| {
            let step = self.find_step(named, finder.faults)?;
            if !steps.contains(&step) {
                finder.faults.error(
                    &named.place,
                    msg!("`{}` is not one of this phase's steps", "`{}` no es uno de los pasos de esta fase", named.id),
                );
            }
            Some(step)
        });
        let repertoire = |(at, role): (RoleIx, &Role)| {
            Repertoire::new(content, finder.scripts, self, at, self.of_phase(&role.actions, ix))
        };
        let repertoires: Vec<Rc<Repertoire>> = content.roles.enumerate().map(repertoire).map(Rc::new).collect();
        let scripts = repertoires.iter().flat_map(|it| &it.sensible).filter_map(|(_, script)| script.as_ref());
        finder.used.borrow_mut().extend(scripts.map(|script| script.position));
        let all: Vec<ActionIx> = content.actions.enumerate().map(|(action, _)| action).collect();
        let rulings: Vec<_> = self.of_phase(&all, ix).into_iter().filter(|&it| content.actions[it].is_ruling).collect();
        let actions = || repertoires.iter().flat_map(|it| &it.offered).chain(&rulings).map(|&it| &content.actions[it]);
        if let Some(action) = actions().find(|action| !action.automatic).filter(|_| phase.waits == Waits::Never) {
            finder.faults.error(
                &action.label.place,
                msg!(
                    "nobody could choose this: the phase `{}` never waits",
                    "nadie podría elegir esto: la fase `{}` nunca espera",
                    phase.id()
                ),
            );
        }
        let (has_automatic, has_required) = (actions().any(|it| it.automatic), actions().any(|it| it.is_required));
        let mornings = || content.phases.iter().filter(|phase| phase.secret).filter_map(|phase| phase.next);
        let spoken = || content.actions.iter().filter(|action| action.testify == Some(Testify::Aloud));
        let has_claims = |phase: PhaseIx| spoken().any(|action| action.phases.contains(&phase));
        PhaseHooks {
            is_morning: mornings().any(|morning| morning == ix) || !mornings().any(has_claims),
            steps,
            wait_after,
            has_automatic,
            has_required,
            is_for_the_living: self.of_phase(&all, ix).into_iter().all(|it| content.actions[it].who.needs_life()),
            is_for_the_blind: phase.waits == Waits::Choices
                || has_required
                || self.of_phase(&all, ix).into_iter().any(|it| content.actions[it].is_taken_blindly()),
            repertoires,
            rulings,
            resets: lasting(content, Lasts::Until(ix)),
            place: order.place.clone(),
        }
    }
}

fn lasting(content: &Content, lasts: Lasts) -> Vec<PropertyIx> {
    content.properties.enumerate().filter(|(_, property)| property.lasts == lasts).map(|(ix, _)| ix).collect()
}
