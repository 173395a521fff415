//! The actions that a seat has in one phase, with the ways in which bots take them.

use super::compile::{COMMON_LAYER, Scripts};
use super::hooks::{Hook, Hooks};
use super::{HookKind, Purpose, Rules};
use crate::deduction::Way;
use pack::state::{ActionIx, PhaseIx, RoleIx, SeatId, State};
use pack::{Content, Id, Labelled};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, rc::Rc};

/// How many repertoires of seats with granted or revoked actions are kept.
const KEPT: usize = 1_000;

#[derive(Debug, Default)]
pub struct Repertoire {
    pub offered: Vec<ActionIx>,
    /// The same in groups, from each of which a bot that plays by chance takes one.
    pub random: Vec<Rivals>,
    /// Those that a `blind` bot takes.
    pub blind: Vec<Rivals>,
    /// Those that a `sensible` bot takes, each with its function if it has one.
    pub sensible: Vec<(ActionIx, Option<Hook>)>,
    /// The same at a table of bots, where nobody would read what `sensible_chats` writes.
    pub among_bots: Vec<(ActionIx, Option<Hook>)>,
    /// Whether all the actions in `sensible` are for the living.
    pub needs_life: bool,
    /// The same of `blind`.
    pub blind_needs_life: bool,
}

/// The actions of one slot. Each optional instant action, such as talk, counts as a slot of its own.
pub type Rivals = Vec<ActionIx>;

fn by_slot(content: &Content, actions: impl Iterator<Item = ActionIx>) -> Vec<Rivals> {
    let slot = |ix: ActionIx| Some(&content.actions[ix]).filter(|it| !it.is_free()).map(|it| it.slot).ok_or(ix);
    let mut groups = indexmap::IndexMap::<_, Rivals>::new();
    actions.for_each(|ix| groups.entry(slot(ix)).or_default().push(ix));
    groups.into_values().collect()
}

/// The repertoires of seats whose actions are not just their role's.
pub type Repertoires = RefCell<FxHashMap<(PhaseIx, RoleIx, Rc<[ActionIx]>), Rc<Repertoire>>>;

/// The function by which a `sensible` bot with this role takes an action.
fn bot_function(content: &Content, scripts: &Scripts, hooks: &Hooks, role: RoleIx, ix: ActionIx) -> Option<Hook> {
    let (action, believed) = (&content.actions[ix], content.believed_action(role, ix));
    let names = || [action.id()].into_iter().chain(content.actions[believed].tags.iter().copied());
    // A bot plays the role that it thinks it has, and another role's action as that role would.
    let lender =
        action.owner.filter(|&owner| !content.script_homes(role).any(|home| home == content.roles[owner].home));
    let role = lender.unwrap_or(content.roles[role].seems);
    let find = |name: &str| scripts.find(Some(role), &HookKind::Sensible.name(name), 2);
    let own = |name: Id| find(&name).filter(|function| function.layer != COMMON_LAYER);
    // A common function is for a tag or a purpose, and for no action of the pack's that just has its name.
    let common = || names().skip(usize::from(action.testify.is_none())).find_map(|name| find(&name));
    let way = || names().skip(1).filter(|tag| Way::tagged(tag).is_some()).find_map(|tag| find(&tag));
    let declared = own(action.id()).or_else(way).or_else(|| names().find_map(own)).or_else(common);
    declared.or_else(|| find(hooks.action(believed).purpose?.word())).map(Hook::from)
}

impl Repertoire {
    /// `here` are a role's actions in one phase.
    pub(super) fn new(
        content: &Content,
        scripts: &Scripts,
        hooks: &Hooks,
        role: RoleIx,
        here: Vec<ActionIx>,
    ) -> Repertoire {
        // A bot says what it has to say before it chooses anything.
        let (testimony, rest): (Vec<_>, Vec<_>) = here.iter().partition(|it| content.actions[**it].testify.is_some());
        let scripted =
            testimony.into_iter().chain(rest).map(|ix: ActionIx| (ix, bot_function(content, scripts, hooks, role, ix)));
        let is_taken = |(ix, script): &(ActionIx, Option<Hook>)| {
            let action = &content.actions[*ix];
            let may_be_learnt = action.is_a_power() && content.evidence.is_deduction;
            (script.is_some() && !action.automatic) || action.is_taken_blindly() || may_be_learnt
        };
        let sensible: Vec<_> = scripted.filter(is_taken).collect();
        let chats = HookKind::Sensible.name(Purpose::Chats.word());
        let is_for_people =
            |script: &Option<Hook>| scripts.named(&chats).any(|it| script.iter().any(|hook| hook.index == it.index));
        let blind = || here.iter().copied().filter(|&ix| content.actions[ix].is_taken_blindly());
        Repertoire {
            random: by_slot(content, here.iter().copied()),
            blind: by_slot(content, blind()),
            blind_needs_life: blind().all(|ix| content.actions[ix].who.needs_life()),
            needs_life: sensible.iter().all(|(ix, _)| content.actions[*ix].who.needs_life()),
            among_bots: sensible.iter().filter(|(_, script)| !is_for_people(script)).cloned().collect(),
            sensible,
            offered: here,
        }
    }
}

impl Hooks {
    /// Those of some actions that are chosen in a phase.
    pub(super) fn of_phase(&self, actions: &[ActionIx], phase: PhaseIx) -> Vec<ActionIx> {
        actions.iter().copied().filter(|&action| self.action(action).phases.contains(&phase)).collect()
    }
}

impl Rules {
    pub(crate) fn bot_function(&self, role: RoleIx, action: ActionIx) -> Option<Hook> {
        bot_function(&self.content, &self.scripts, self.hooks(), role, action)
    }

    /// The layer that a function is written in: 0 is common to all, 1 is the game, and the rest change the game.
    pub(crate) fn layer_of(&self, hook: &Hook) -> usize {
        self.scripts.functions[hook.index].layer
    }

    /// A seat's actions in the running phase.
    #[inline(always)]
    pub fn repertoire(&self, state: &State, seat: SeatId) -> Rc<Repertoire> {
        let (held, phase) = (state.seat(seat), state.frame().phase);
        match &held.actions {
            None => self.hooks().phase(phase).repertoires[usize::from(held.role)].clone(),
            Some(actions) => self.changed_repertoire(phase, held.role, actions),
        }
    }

    fn changed_repertoire(&self, phase: PhaseIx, role: RoleIx, actions: &Rc<[ActionIx]>) -> Rc<Repertoire> {
        let mut kept = self.kept.repertoires.borrow_mut();
        if kept.len() == KEPT {
            kept.clear();
        }
        let make = || {
            Repertoire::new(&self.content, &self.scripts, self.hooks(), role, self.hooks().of_phase(actions, phase))
                .into()
        };
        kept.entry((phase, role, actions.clone())).or_insert_with(make).clone()
    }

    /// The seat's action with this id. Of several, it is the first of the running phase that can be chosen and is
    /// within its limits.
    pub fn action_of(&self, state: &State, seat: SeatId, id: &str) -> Option<ActionIx> {
        let all = crate::world::actions_of(&self.content, state, seat).iter().copied();
        let is_elsewhere = |ix: ActionIx| !self.hooks().action(ix).phases.contains(&state.frame().phase);
        let unfitness = |ix: &ActionIx| {
            (is_elsewhere(*ix), self.content.actions[*ix].automatic, self.limit(state, seat, *ix).is_some())
        };
        all.filter(|&ix| self.content.actions[ix].id() == id).min_by_key(unfitness)
    }
}
