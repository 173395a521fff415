//! Runs phases and their steps until someone must choose.

use super::Game;
use crate::script::{Hook, Purpose, Step, StepIx};
use crate::world::{self, Eye};
use pack::state::{
    Audience, Cause, CauseKind, Frame, LogEntry, PhaseIx, Pick, Progress, Reaction, RecordId, SeatId, State, Value,
};
use pack::{Action, Error, Id, Labelled, Result, Waits, limits, msg};
use smallvec::SmallVec;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    Whole,
    /// Stop after one step of the closing phase.
    OneStep,
}

impl Game {
    /// A phase's steps, as this game orders them.
    fn steps(&self, phase: PhaseIx) -> Rc<[StepIx]> {
        let hooks = self.rules.hooks();
        if self.state.orders.is_empty() {
            return hooks.phase(phase).steps.clone();
        }
        super::step_ids(&self.rules, &self.state.orders, phase).iter().filter_map(|step| hooks.step(step)).collect()
    }

    /// The step that the `step` command would run.
    pub fn next_step(&self) -> Option<Id> {
        let frame = self.state.frame();
        self.steps(frame.phase).get(frame.steps_run).map(|&step| self.rules.hooks().steps[step].id)
    }

    /// After a change of rules, carries on from the step after the last that ran.
    pub(crate) fn keep_place_in_steps(&mut self, old: &Game) {
        for (at, frame) in old.state.frames.iter().enumerate().filter(|(_, frame)| frame.steps_run > 0) {
            let ran = old.steps(frame.phase)[..frame.steps_run]
                .iter()
                .map(|&step| old.rules.hooks().steps[step].id)
                .collect::<Vec<_>>();
            let steps = self.steps(self.state.frames[at].phase);
            let position = |id: &Id| steps.iter().position(|&step| self.rules.hooks().steps[step].id == *id);
            let last = ran.iter().rev().find_map(position);
            self.state_mut().frames[at].steps_run = last.map_or(0, |last| last + 1);
        }
    }

    /// Runs the pack's start and opens its first phase.
    pub fn begin(&mut self, is_dealt: bool) -> Result<()> {
        let rules = self.rules.clone();
        rules.begin_move();
        if let Some(check) = rules.hook(None, "check_deal", 0).filter(|_| is_dealt) {
            self.run(&check, None, &[])?;
        }
        if let Some(start) = rules.hook(None, "on_start", 0) {
            self.run(&start, None, &[])?;
        }
        for seat in self.state.present {
            self.trigger("start".into(), seat)?;
        }
        for seat in self.state.present {
            world::learn_by_role(&rules.content, self.state_mut(), seat);
        }
        self.note_opening(Audience::Everyone);
        self.advance(Pace::Whole)
    }

    /// Stops waiting for choices and runs on.
    pub(crate) fn close(&mut self, pace: Pace) -> Result<()> {
        self.state_mut().frame_mut().must_close = true;
        self.advance(pace)
    }

    /// Advances the game after a move, in case the move ended the wait. A phase that is being stepped through stays
    /// put.
    pub(crate) fn settle(&mut self) -> Result<()> {
        self.drop_stale_choices();
        let frame = self.state.frame();
        let stays = match frame.progress {
            Progress::Closing => true,
            Progress::Waiting => !frame.must_close && self.phase().waits == Waits::Next,
            Progress::Opening => false,
        };
        if stays && frame.interrupts.is_empty() && !self.is_over() { Ok(()) } else { self.advance(Pace::Whole) }
    }

    #[inline]
    pub(super) fn is_wait_over(&self) -> Result<bool> {
        Ok(match self.phase().waits {
            _ if self.state.frame().must_close => true,
            Waits::Next => false,
            Waits::Choices => self.undecided()?.is_empty() && self.ruling()?.is_none(),
            Waits::Never => true,
        })
    }

    fn advance(&mut self, pace: Pace) -> Result<()> {
        let rules = self.rules.clone();
        let mut opened = 0;
        while !self.is_over() {
            if opened > limits::PHASES {
                return Err(self.endless_phases());
            }
            if !self.state.frame().interrupts.is_empty() {
                let state = self.state_mut();
                let interrupt = state.frame_mut().interrupts.pop_front();
                state.frames.extend(interrupt);
                self.hide_secret_interrupt();
                self.open();
                opened += 1;
                continue;
            }
            let Frame { phase, progress, steps_run, .. } = *self.state.frame();
            let steps = self.steps(phase);
            match progress {
                Progress::Opening => {
                    let wait_after = rules.hooks().phase(phase).wait_after;
                    match steps.get(steps_run..).filter(|rest| wait_after.is_some_and(|last| rest.contains(&last))) {
                        Some(rest) => self.run_step(&rules.hooks().steps[rest[0]], rest[0])?,
                        None => self.start_waiting(),
                    }
                }
                Progress::Waiting => {
                    if !self.is_wait_over()? {
                        return Ok(());
                    }
                    if rules.hooks().phase(phase).has_required
                        && let Some((seat, action)) = self.owed()?
                    {
                        self.fall_back(seat, action)?;
                        continue;
                    }
                    self.note_ballots();
                    self.remember_choices();
                    self.choose_automatic()?;
                    self.state_mut().frame_mut().progress = Progress::Closing;
                }
                Progress::Closing if steps_run < steps.len() => {
                    self.run_step(&rules.hooks().steps[steps[steps_run]], steps[steps_run])?;
                    let has_more = steps_run + 1 < steps.len() && self.state.frame().interrupts.is_empty();
                    if pace == Pace::OneStep && has_more && opened == 0 && !self.is_over() {
                        return Ok(());
                    }
                }
                Progress::Closing => {
                    self.end_phase()?;
                    opened += 1;
                }
            }
        }
        let state = self.state_mut();
        state.log.push(LogEntry::Ended { winners: state.winners.unwrap_or_default() });
        Ok(())
    }

    /// Adds the open votes and the picks of a phase that is closing to the game's history.
    fn remember_choices(&mut self) {
        let rules = self.rules.clone();
        let State { records, history, round, frames, .. } = self.state_mut();
        let acts = records.standing().filter(|act| act.is_open_choice() && act.depth == frames.len());
        let mut acts = acts.filter(|_| rules.content.evidence.is_deduction).peekable();
        let Some(history) = acts.peek().map(|_| Rc::make_mut(history)) else { return };
        history.forget_the_oldest();
        for act in acts {
            let Some(((ix, by), target)) = act.action.zip(act.by).zip(act.target) else { continue };
            let action = &rules.content.actions[ix];
            if action.is_open_ballot() && rules.hooks().action(ix).purpose == Some(Purpose::Vote) {
                history.votes.push([by, target]);
            } else if rules.hooks().action(ix).phases.contains(&frames[frames.len() - 1].phase) {
                history.picks.push(Pick { by, action: act.kind, target, round: *round });
            }
        }
    }

    fn start_waiting(&mut self) {
        let is_by_day = !self.phase().secret;
        let state = self.state_mut();
        if is_by_day && state.history.first_day.is_none() {
            Rc::make_mut(&mut state.history).first_day = Some(state.round);
        }
        state.frame_mut().progress = Progress::Waiting;
        state.openings += 1;
    }

    fn endless_phases(&self) -> Error {
        let (limit, phase) = (limits::PHASES, self.phase());
        Error::script(msg!(
            "{}: over {limit} phases passed and none waited for a choice; `{}` keeps coming back",
            "{}: pasaron más de {limit} fases y ninguna esperó una elección; `{}` vuelve una y otra vez",
            phase.label.place,
            phase.id()
        ))
    }

    /// Starts the phase in the top frame.
    fn open(&mut self) {
        let rules = self.rules.clone();
        let state = self.state_mut();
        let phase = state.frame().phase;
        state.round += i64::from(rules.content.phases[phase].new_round);
        world::forget(state, &rules.hooks().phase(phase).resets);
        self.note_opening(self.state.frame().audience);
        self.drop_stale_choices();
    }

    /// Keeps a secret phase that has just interrupted another from those who have nothing to choose in it.
    fn hide_secret_interrupt(&mut self) {
        if self.phase().secret {
            let actions = &self.content().actions;
            let takes_part = |seat| {
                let may_choose = |it: &Action| {
                    !it.automatic && self.sight(Eye::All).audience(&it.who, Some(seat), Some(seat)).contains(seat)
                };
                self.rules.repertoire(&self.state, seat).offered.iter().any(|&ix| may_choose(&actions[ix]))
            };
            let insiders = self.state.present.filter(takes_part);
            self.state_mut().frame_mut().audience = Audience::Only(insiders);
        }
    }

    fn note_opening(&mut self, audience: Audience) {
        let entry = LogEntry::Phase { phase: self.phase().id(), round: self.state.round, audience };
        self.state_mut().log.push(entry);
    }

    fn end_phase(&mut self) -> Result<()> {
        let rules = self.rules.clone();
        let hooks = rules.hooks();
        let state = self.state_mut();
        let Frame { phase, next, audience, .. } = *state.frame();
        let depth = state.frames.len();
        if rules.content.phases[phase].secret && depth == 1 {
            state.last_night = Some(state.round);
        }
        state.records.retain(|record| {
            let step = record.action.and_then(|action| hooks.action(action).step);
            let is_for_later = !record.ran && step.is_some_and(|step| hooks.steps[step].phase != phase);
            let stays = record.depth < depth || (!record.cancelled && (record.kept || is_for_later));
            record.depth = record.depth.min(depth - 1).max(1);
            stays
        });
        if depth > 1 {
            state.frames.pop();
            state.frame_mut().next = next.or(state.frame().next);
            if state.frame().progress == Progress::Waiting {
                self.start_waiting();
                // Only those who saw the phase stop see it go on.
                self.note_opening(if audience == Audience::Everyone { self.state.frame().audience } else { audience });
                self.drop_stale_choices();
            }
            return Ok(());
        }
        world::forget(state, &hooks.phase_long);
        let ended = &rules.content.phases[phase];
        let next = next.or(ended.next).ok_or_else(|| {
            Error::script(msg!(
                "{}: nothing follows the phase `{}`: give it a `next`, or call `go_to` or `finish`",
                "{}: nada sigue a la fase `{}`: dale un `next`, o llama a `go_to` o a `finish`",
                ended.label.place,
                ended.id()
            ))
        })?;
        *state.frame_mut() = Frame::new(next, None);
        self.open();
        Ok(())
    }

    fn run_step(&mut self, step: &Step, ix: StepIx) -> Result<()> {
        self.state_mut().frame_mut().steps_run += 1;
        if self.skipped == Some(ix) {
            return Ok(());
        }
        self.rules.enter_step(Some(step.id));
        if let Some(before) = &step.before {
            self.run(before, None, &[])?;
        }
        if step.has_actions {
            let hooks = self.rules.hooks();
            let is_due = |act: &&pack::state::Record| {
                !act.ran && act.action.is_some_and(|action| hooks.action(action).step == Some(ix))
            };
            let mut due = SmallVec::<[_; 16]>::new();
            self.state.records.standing().filter(is_due).for_each(|act| due.push((act.by, act.action, act.id)));
            pack::state::sort_by_seat(&mut due);
            due.iter().try_for_each(|&(.., act)| self.run_act(act))?;
        }
        if !step.at.is_empty() {
            for seat in self.state.living {
                let held = self.state.seat(seat);
                let own = &step.at[usize::from(held.role)];
                let believed = self.rules.imagined_role(&self.state, seat);
                if own.is_empty() && held.actions.is_none() && believed.is_none() {
                    continue;
                }
                let (rules, cause) = (self.rules.clone(), Cause { seat, kind: CauseKind::Passive });
                let believed =
                    believed.filter(|_| step.at[usize::from(rules.content.roles[held.role].plain)].is_empty());
                for passive in believed.into_iter().flat_map(|role| &step.at[usize::from(role)]) {
                    rules.imagine(&mut self.state, passive, cause, &[Value::Seat(seat)])?;
                }
                let lenders = rules.gifts_in_use(&self.state, seat).into_iter();
                let lent = lenders.filter_map(|action| rules.part_home(action).or(action.owner));
                let lent = lent.flat_map(|home| &step.at[usize::from(home)]).filter(|hook| !own.contains(hook));
                for passive in own.iter().chain(lent) {
                    self.run(passive, Some(cause), &[Value::Seat(seat)])?;
                }
            }
        }
        step.after.as_ref().map_or(Ok(()), |after| self.run(after, None, &[]))
    }

    pub(crate) fn run_act(&mut self, id: RecordId) -> Result<()> {
        self.rules.run_act(&mut self.state, id)
    }

    fn choose_automatic(&mut self) -> Result<()> {
        let rules = self.rules.clone();
        if !rules.hooks().phase(self.state.frame().phase).has_automatic {
            return Ok(());
        }
        for seat in self.state.present {
            for &ix in &rules.repertoire(&self.state, seat).offered {
                let action = &rules.content.actions[ix];
                if action.automatic
                    && self.choice_in(seat, action.slot).is_none()
                    && rules.obstacle(&self.state, seat, ix)?.is_none()
                {
                    let act = world::new_act(&rules.content, &self.state, seat, ix, &[]);
                    self.state_mut().records.add(act);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn run(&mut self, hook: &Hook, cause: Option<Cause>, args: &[Value]) -> Result<()> {
        self.rules.run(&mut self.state, hook, cause, args)
    }

    /// Sets off one of the host's own reactions.
    pub(crate) fn trigger(&mut self, name: Id, seat: SeatId) -> Result<()> {
        if self.rules.hooks().has_reaction(name) {
            self.state_mut().reactions.push_back(Reaction { name, seat, args: Vec::new() });
        }
        self.rules.react(&mut self.state)
    }
}
