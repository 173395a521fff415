//! Running an act or a function together with the reactions that it sets off.

use super::{Hook, Rules};
use pack::state::{Cause, CauseKind, Reaction, RecordId, SeatId, State, Value};
use pack::{Error, Labelled, Result, Text, limits, msg};
use smallvec::SmallVec;
use std::{collections::VecDeque, rc::Rc};

/// How many of the latest reactions are named in the error about an endless chain of them.
const LINKS_SHOWN: usize = 6;

impl Rules {
    /// Spends a use of an act's action and calls its function.
    pub fn run_act(&self, game: &mut Rc<State>, id: RecordId) -> Result<()> {
        let state = Rc::make_mut(game);
        let Some(act) = state.records.get_mut(id) else { return Ok(()) };
        let (Some(ix), Some(seat)) = (act.action, act.by) else { return Ok(()) };
        let (action, hook) = (&self.content.actions[ix], self.hooks().action(ix).run.as_ref());
        act.ran = true;
        let args = hook.map(|_| {
            [Value::Seat(seat)].into_iter().chain(action.args.iter().map(|arg| act.arg(arg.name, arg.is_target)))
        });
        let mut args: SmallVec<[Value; 3]> = args.into_iter().flatten().collect();
        if let Some(settings) = &self.hooks().action(ix).settings {
            args.push(settings.clone());
        }
        let is_deed = action.testify.is_none() && !action.takes_text();
        if let Some(act) = state.records.get(id).filter(|_| state.log.traced && is_deed).cloned() {
            self.note_act(state, &act, hook);
        }
        let round = state.round;
        if action.uses.is_some() || action.cooldown > 0 || !state.seat(seat).usage.is_empty() {
            state
                .seat_mut(seat)
                .change_usage(action.id(), |usage| (usage.spent, usage.last_round) = (usage.spent + 1, Some(round)));
        }
        hook.map_or(Ok(()), |hook| self.run(game, hook, Some(Cause::record(seat, action.id())), &args))
    }

    /// Calls a script function, then the reactions that it sets off. Nothing runs once the game is over.
    #[inline]
    pub fn run(&self, state: &mut Rc<State>, hook: &Hook, cause: Option<Cause>, args: &[Value]) -> Result<()> {
        if state.winners.is_some() {
            return Ok(());
        }
        self.perform(state, hook, cause, args)?;
        if state.reactions.is_empty() { Ok(()) } else { self.react(state) }
    }

    /// Runs the reactions that are waiting, and those that they set off.
    pub fn react(&self, state: &mut Rc<State>) -> Result<()> {
        let mut latest: VecDeque<(&Hook, SeatId)> = VecDeque::new();
        let mut count = 0;
        while let Some(Reaction { name, seat, mut args }) = Rc::make_mut(state).reactions.pop_front() {
            let homes = self.content.script_homes(state.seat(seat).role).map(Some).chain([None]);
            let hooks: SmallVec<[_; 2]> =
                homes.filter_map(|home| self.hooks().reaction(name, home, args.len() + 1)).collect();
            if !hooks.is_empty() {
                args.insert(0, Value::Seat(seat));
            }
            for hook in hooks {
                count += 1;
                if count > limits::REACTIONS + 1 - LINKS_SHOWN {
                    latest.push_back((hook, seat));
                }
                if count > limits::REACTIONS {
                    return Err(self.endless_reactions(state, &latest));
                }
                self.perform(state, hook, Some(Cause { seat, kind: CauseKind::Reaction(name) }), &args)?;
            }
        }
        Ok(())
    }

    fn endless_reactions(&self, state: &State, latest: &VecDeque<(&Hook, SeatId)>) -> Error {
        let chain = Text::each(|lang| {
            let links = latest.iter().map(|(hook, seat)| {
                let place = self.place_of(hook).map_or(String::new(), |place| place.to_string());
                format!("{}({}) {} {place}", hook.name(), state.seat(*seat).name, lang.pick("at", "en"))
            });
            links.collect::<Vec<_>>().join(" -> ")
        });
        let limit = limits::REACTIONS;
        Error::script(msg!(
            "reactions set each other off past the limit of {limit}: {chain} -> ...",
            "las reacciones se disparan unas a otras más del límite de {limit}: {chain} -> ...",
            chain = chain
        ))
    }
}
