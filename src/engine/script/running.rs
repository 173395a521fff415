//! Running an act or a function together with the reactions that it sets off.

use super::{Hook, Rules, hooks::ActionHooks};
use pack::state::{ActionIx, Cause, CauseKind, Reaction, RecordId, RoleIx, SeatId, State, Value};
use pack::{Action, Atom, Error, Labelled, Quirk, Result, Text, limits, msg};
use smallvec::SmallVec;
use std::{collections::VecDeque, rc::Rc};

/// How many of the latest reactions are named in the error about an endless chain of them.
const LINKS_SHOWN: usize = 6;

impl Rules {
    /// Spends a use of an act's action and calls its function.
    pub fn run_act(&self, game: &mut Rc<State>, id: RecordId) -> Result<()> {
        let state = State::unshared(game);
        let Some(act) = state.records.get_mut(id) else { return Ok(()) };
        let (Some(ix), Some(seat)) = (act.action, act.by) else { return Ok(()) };
        let (action, is_sham) = (&self.content.actions[ix], act.is_sham);
        let hook = if is_sham { self.own_hook(ix, |it| &it.run) } else { self.hooks().action(ix).run.as_ref() };
        act.ran = true;
        let given = action.args.iter().map(|arg| act.arg(arg.name, arg.is_target));
        let mut args: SmallVec<[Value; 3]> =
            hook.map(|_| [Value::Seat(seat)].into_iter().chain(given).collect()).unwrap_or_default();
        if let Some(settings) = &self.hooks().action(ix).settings {
            args.push(settings.clone());
        }
        let is_noted = state.log.traced && action.testify.is_none() && !action.takes_text();
        if is_noted && let Some(act) = state.records.get(id).cloned() {
            self.note_act(state, &act, hook);
        }
        if let Some(deed) = action.open_deed().map(|it| (seat, it)).filter(|it| !state.history.open_deeds.contains(it))
        {
            Rc::make_mut(&mut state.history).open_deeds.push(deed);
        }
        self.spend(state, seat, ix);
        hook.map_or(Ok(()), |hook| self.run(game, hook, Some(Cause::record(seat, action.id())), &args))
    }

    /// The function that an impostor's role has for an action in place of the real team's, if it has one.
    pub fn own_hook(&self, ix: ActionIx, of: impl Fn(&ActionHooks) -> &Option<Hook>) -> Option<&Hook> {
        let action = &self.content.actions[ix];
        let real = self.content.action_of(self.content.roles[action.owner?].seems, &action.id())?;
        let index =
            |action| of(self.hooks().action(action)).as_ref().map(|hook| self.scripts.functions[hook.index].position());
        of(self.hooks().action(ix)).as_ref().filter(|_| index(ix) != index(real))
    }

    /// The actions that a seat is taking now which were granted to it. Their scripts serve it meanwhile.
    pub fn gifts_in_use(&self, state: &State, seat: SeatId) -> SmallVec<[&Action; 1]> {
        let held = state.seat(seat);
        if held.actions.is_none() || self.content.keeps(Quirk::BluntGrants) {
            return SmallVec::new();
        }
        let taken = state.records.standing().filter(|act| act.by == Some(seat)).filter_map(|act| act.action);
        let gifts = taken.filter(|ix| !self.content.roles[held.role].actions.contains(ix));
        gifts.map(|ix| &self.content.actions[ix]).collect()
    }

    /// Whose reactions serve a seat for its gifts: the parts in use, and whoever owns a gift that a reaction must call.
    fn lenders(&self, state: &State, seat: SeatId) -> SmallVec<[RoleIx; 2]> {
        let held = state.seat(seat).actions.as_deref().filter(|_| !self.content.keeps(Quirk::BluntGrants));
        let held = held.into_iter().flatten().map(|&ix| &self.content.actions[ix]);
        let waiting = held.filter(|action| action.who.atoms().any(|atom| matches!(atom, Atom::Called)));
        let waiting = waiting.filter_map(|action| self.part_home(action).or(action.owner));
        self.gifts_in_use(state, seat).into_iter().filter_map(|it| self.part_home(it)).chain(waiting).collect()
    }

    /// The entry that holds the script of the part that an action does.
    pub fn part_home(&self, action: &Action) -> Option<RoleIx> {
        self.content.parts.get(&action.does.as_ref()?.part)?.home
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
        while let Some(Reaction { name, seat, mut args }) = State::unshared(state).reactions.pop_front() {
            if !self.hooks().has_reaction(name) {
                continue;
            }
            let in_home = |home| self.hooks().reaction(name, home, args.len() + 1);
            let mut hooks = SmallVec::<[&Hook; 2]>::new();
            for home in self.content.script_homes(state.seat(seat).role) {
                in_home(Some(home)).into_iter().for_each(|it| hooks.push(it));
            }
            if state.seat(seat).actions.is_some() {
                for lent in self.lenders(state, seat).into_iter().rev().filter_map(|home| in_home(Some(home))) {
                    if hooks.iter().all(|it| it.position != lent.position) {
                        hooks.insert(0, lent);
                    }
                }
            }
            in_home(None).into_iter().for_each(|it| hooks.push(it));
            let imagined = self.imagined_reactions(state, seat, name, args.len() + 1);
            if !hooks.is_empty() || !imagined.is_empty() {
                args.insert(0, Value::Seat(seat));
            }
            let cause = Cause { seat, kind: CauseKind::Reaction(name) };
            imagined.into_iter().try_for_each(|hook| self.imagine(state, hook, cause, &args))?;
            for hook in hooks {
                count += 1;
                if count > limits::REACTIONS + 1 - LINKS_SHOWN {
                    latest.push_back((hook, seat));
                }
                if count > limits::REACTIONS {
                    return Err(self.endless_reactions(state, &latest));
                }
                self.perform(state, hook, Some(cause), &args)?;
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
            pack::join_by(" -> ", links)
        });
        let limit = limits::REACTIONS;
        Error::script(msg!(
            "reactions set each other off past the limit of {limit}: {chain} -> ...",
            "las reacciones se disparan unas a otras más del límite de {limit}: {chain} -> ...",
            chain = chain
        ))
    }
}
