//! Players' choices: what is open to each seat, and taking or withdrawing one.

use super::Game;
use crate::script::Options;
use crate::world::{self, Sight};
use pack::state::{ActionIx, Cause, Progress, Record, SeatId, SeatSet, Value};
use pack::{Error, Id, Labelled, MAIN_SLOT, Result, Testify, msg};
use smallvec::SmallVec;
use std::mem;

/// An action's arguments, in order.
pub type Args = SmallVec<[Value; 2]>;

impl Game {
    /// Every action that a seat has, in any phase.
    pub fn actions_of(&self, seat: SeatId) -> &[ActionIx] {
        world::actions_of(self.content(), &self.state, seat)
    }

    /// Whether choices can be made now.
    pub fn is_waiting(&self) -> bool {
        !self.is_over() && self.state.frame().progress == Progress::Waiting
    }

    /// The actions that a seat can take now.
    pub fn available(&self, seat: SeatId) -> Result<Vec<ActionIx>> {
        let mut available = Vec::new();
        for &action in self.rules.repertoire(&self.state, seat).offered.iter().filter(|_| self.is_waiting()) {
            let it = &self.content().actions[action];
            let is_listed = || available.iter().any(|&other| self.content().actions[other].id() == it.id());
            if it.testify != Some(Testify::Argue) && !is_listed() && self.is_open(seat, action)? {
                available.push(action);
            }
        }
        Ok(available)
    }

    /// Whether nothing keeps a seat from an action, and there is something to aim it at.
    pub(crate) fn is_open(&self, seat: SeatId, action: ActionIx) -> Result<bool> {
        if self.rules.obstacle(&self.state, seat, action)?.is_some() {
            return Ok(false);
        }
        let needs_first = self.content().actions[action].args.first().is_some_and(|arg| !arg.optional);
        Ok(!needs_first || self.options(seat, action, &[])?.is_some_and(|options| options.has_any()))
    }

    /// The legal values of the argument after `earlier`, or none if the action has no more.
    pub fn options(&self, seat: SeatId, action: ActionIx, earlier: &[Value]) -> Result<Option<Options>> {
        self.rules.options(&self.state, seat, action, earlier)
    }

    /// The choice that a seat holds in a slot.
    pub fn choice_in(&self, seat: SeatId, slot: Id) -> Option<&Record> {
        let (actions, depth) = (&self.content().actions, self.state.frames.len());
        let is_held = |act: &&Record| act.by == Some(seat) && !act.ran && act.depth == depth;
        self.state
            .records
            .standing()
            .filter(is_held)
            .find(|act| act.action.is_some_and(|action| actions[action].slot == slot))
    }

    /// Whether a seat has chosen, passed or acted in a slot during this phase.
    pub fn has_decided(&self, seat: SeatId, slot: Id) -> bool {
        let frame = self.state.frame();
        frame.done.contains(seat) || frame.passed(slot).contains(seat) || self.choice_in(seat, slot).is_some()
    }

    /// The seats that have yet to choose something.
    pub fn undecided(&self) -> Result<SeatSet> {
        let mut undecided = SeatSet::EMPTY;
        for seat in self.state.present.iter().filter(|_| self.is_waiting()) {
            for &ix in &self.rules.repertoire(&self.state, seat).offered {
                let action = &self.content().actions[ix];
                if !action.optional
                    && !action.automatic
                    && !self.has_decided(seat, action.slot)
                    && self.is_open(seat, ix)?
                {
                    undecided.insert(seat);
                    break;
                }
            }
        }
        Ok(undecided)
    }

    pub(crate) fn require_waiting(&self) -> Result<()> {
        self.require_playing()?;
        match self.is_waiting() {
            true => Ok(()),
            false => Err(Error::refused(msg!(
                "choices are closed: this phase is part-way through its steps. Use `step`, `next` or `undo`.",
                "ya no se puede elegir: la fase va por la mitad de sus pasos. Usa `step`, `next` o `undo`.",
            ))),
        }
    }

    /// Takes a choice that is known to be legal, and moves on if that ends the wait.
    pub(crate) fn make_choice(&mut self, seat: SeatId, ix: ActionIx, args: &[Value]) -> Result<()> {
        self.take_choice(seat, ix, args)?;
        self.settle()
    }

    pub(crate) fn take_choice(&mut self, seat: SeatId, ix: ActionIx, args: &[Value]) -> Result<()> {
        let rules = self.rules.clone();
        let action = &rules.content.actions[ix];
        if !action.instant {
            self.withdraw(seat, action.slot);
        }
        let act = world::new_act(&rules.content, &self.state, seat, ix, args);
        let chose =
            if act.is_sham { rules.own_hook(ix, |it| &it.chose) } else { rules.hooks().action(ix).chose.as_ref() };
        let id = self.state_mut().records.add(act);
        if let Some(chose) = chose {
            let padded = args.iter().cloned().chain(std::iter::repeat(Value::Nothing)).take(action.args.len());
            let args: SmallVec<[Value; 3]> = [Value::Seat(seat)].into_iter().chain(padded).collect();
            self.run(chose, Some(Cause::record(seat, action.label.id)), &args)?;
        }
        if action.is_ruling {
            self.note_ruling(seat, ix, args);
        }
        if action.instant {
            self.run_act(id)?;
            if let Some(kind) = action.testify {
                self.testify(seat, kind, args);
            }
            let is_exchange = self.phase().exchange;
            let state = self.state_mut();
            if is_exchange && !state.frame().talk.contains(&(action.label.id, seat)) {
                state.frame_mut().talk.push((action.label.id, seat));
            }
            state.records.retain(|record| record.id != id);
            if !action.optional {
                state.frame_mut().pass(seat, action.slot);
            }
        }
        Ok(())
    }

    fn withdraw(&mut self, seat: SeatId, slot: Id) {
        if let Some(old) = self.choice_in(seat, slot).map(|old| old.id) {
            self.state_mut().records.retain(|record| record.id != old);
        }
    }

    /// With no slot named: the main one if the seat can use it now, so that withdrawing a vote keeps a day ability.
    pub(crate) fn pass(&mut self, seat: SeatId, slot: Option<Id>) -> Result<()> {
        self.require_waiting()?;
        let rules = self.rules.clone();
        let mut open = self.available(seat)?;
        open.retain(|&action| !rules.content.actions[action].is_free());
        let slot_of = |action: &ActionIx| rules.content.actions[*action].slot;
        let only = slot.or(open.iter().map(slot_of).find(|slot| *slot == MAIN_SLOT));
        for action in open.iter().filter(|action| only.is_none_or(|only| only == slot_of(action))) {
            if rules.content.actions[*action].is_required {
                return Err(self.cannot_pass(seat, *action));
            }
            self.withdraw(seat, slot_of(action));
            self.state_mut().frame_mut().pass(seat, slot_of(action));
        }
        if slot.is_none() { self.finish_choosing(seat) } else { self.settle() }
    }

    pub(crate) fn finish_choosing(&mut self, seat: SeatId) -> Result<()> {
        self.require_waiting()?;
        self.require_nothing_owed(seat)?;
        self.state_mut().frame_mut().done.insert(seat);
        self.settle()
    }

    /// Drops the choices that a death, or a change of role, side or actions, has made illegal.
    #[inline]
    pub(crate) fn drop_stale_choices(&mut self) {
        if self.state.needs_recheck.is_empty()
            || self.state.frames.iter().any(|frame| frame.progress == Progress::Closing)
        {
            return;
        }
        let needs_recheck = mem::take(&mut self.state_mut().needs_recheck);
        let content = self.content();
        let is_stale = |act: &&Record| {
            let (Some(ix), Some(by)) = (act.action, act.by) else { return false };
            let action = &content.actions[ix];
            let believed = self.rules.menu_state(&self.state, by, action);
            let sight = Sight::all(content, believed.as_ref().unwrap_or(&self.state));
            let cannot = || !self.actions_of(by).contains(&ix) || !sight.fits(&action.who, Some(by), by);
            let is_lost = |arg: &pack::Arg| {
                let changed = act.arg(arg.name, arg.is_target).seats() & needs_recheck;
                let eyed = |selector| Sight { eye: self.sight(sight.eye).eye_for(by, ix, selector), ..sight };
                arg.selector().is_some_and(|selector| eyed(selector).narrow(selector, Some(by), changed) != changed)
            };
            act.is_open_choice() && ((needs_recheck.contains(by) && cannot()) || action.args.iter().any(is_lost))
        };
        let stale: Vec<_> = self.state.records.standing().filter(is_stale).map(|act| act.id).collect();
        if !stale.is_empty() {
            self.state_mut().records.retain(|record| !stale.contains(&record.id));
        }
    }
}
