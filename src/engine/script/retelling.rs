//! Keeps what a script tells a mistaken player to what that player believes.
//!
//! A script runs by the truth, so `for one in seats("mafia")` comes to a traitor who does not know that she is Mafia.
//! Such a call is run again on a copy, with her taken at her word. What she alone hears comes from that run, as does
//! what her team hears of her. Everything else comes from the first.

use super::doubts::Doubts;
use super::selected::Address;
use super::{Hook, Rules, budget::Budget, convert::Val, host::Access};
use crate::world::{self, Retelling, Sight};
use pack::Result;
use pack::state::{Audience, Change, Event, SeatId, SeatSet, State};
use smallvec::SmallVec;
use std::rc::Rc;

impl Rules {
    /// As [`Rules::invoke_once`], in a pack whose players can be mistaken.
    #[inline(never)]
    pub(super) fn invoke_and_retell(&self, hook: &Hook, args: &mut [Val]) -> Result<Val> {
        let host = &self.host;
        // Keeping the state costs a copy of it, so that is done only if someone is mistaken, or may be by the end.
        let is_mistaken = || !Sight::all(&self.content, &host.state.borrow()).mistaken().is_empty();
        if host.access.get() != Access::Change || host.doubts.so_far().is_in_use || !(host.recasts || is_mistaken()) {
            return self.invoke_once(hook, args);
        }
        let (start, given) = (host.state.borrow().clone(), SmallVec::<[Val; 3]>::from(&*args));
        let (result, doubts) = host.doubts.during(None, || self.invoke_once(hook, args));
        let result = result?;
        for address in Address::ALL.into_iter().filter(|&it| it == Address::Tell || !host.channels.is_empty()) {
            for seat in doubts.misjudged[address as usize] {
                let (believed, has_failed) = self.pretend(&start, (seat, address), hook, &mut given.clone())?;
                let mut state = host.state.borrow_mut();
                let state = State::unshared(&mut state);
                let fate = |state: &State| world::fate(state, seat);
                // If the truth has killed or changed the seat, or ended the game, what it was told is a result.
                if state.winners.is_some() || ![fate(&start), fate(&believed)].contains(&fate(state)) {
                    continue;
                }
                let retelling = Retelling { believed: &believed, mark: start.log.len() };
                match address {
                    Address::Tell => self.retell(seat, state, retelling, &doubts, has_failed),
                    Address::Chat => self.rechannel(seat, state, &believed, hook),
                }
            }
        }
        Ok(result)
    }

    /// The game after a second run, and whether that failed or ran away. It then counts as far as it got.
    fn pretend(
        &self,
        start: &Rc<State>,
        who: (SeatId, Address),
        hook: &Hook,
        args: &mut [Val],
    ) -> Result<(Rc<State>, bool)> {
        let (host, budget) = (&self.host, Budget::clone(&self.host.budget));
        let events = host.events.replace(0);
        let run = || host.doubts.during(Some(who), || self.invoke_once(hook, args)).0;
        let (result, believed) = self.lend(start.clone(), Access::Change, run);
        host.events.set(events);
        host.budget.restore(budget.clone());
        let has_failed = result.is_err();
        result.map(drop).or_else(|error| self.forgive(budget, error)).map(|()| (believed, has_failed))
    }

    fn retell(&self, seat: SeatId, state: &mut State, retelling: Retelling, doubts: &Doubts, has_failed: bool) {
        let sight = Sight::all(&self.content, state);
        let is_speaker = self.host.cause.get().is_some_and(|cause| cause.seat == seat);
        // An impostor hears nothing of the real team's, and nobody hears of a death that came only on the copy.
        let may_hear = (is_speaker || !sight.is_impostor(seat))
            && world::fate(state, seat) == world::fate(retelling.believed, seat);
        let is_a_teammate = |it| sight.met_side(it) == Some(sight.true_side(seat)) && sight.met_side(seat).is_none();
        let team = doubts.singled_out.filter(is_a_teammate);

        // What a group is told goes by belief already, and what an outsider is told too is no secret from one
        // who would be told something of the kind.
        let (told, would_be_told) = (retelling.events_in(state), retelling.events_in(retelling.believed));
        let outsiders = state.present - doubts.singled_out - seat.into();
        let is_private = |event: &Event| event.audience == Audience::Only(seat.into());
        let is_secret = |event: &Event| {
            let is_due = has_failed || would_be_told.iter().any(|it| it.id == event.id && is_private(it));
            is_private(event)
                && !(is_due && told.iter().any(|it| it.says_the_same(event) && is_heard_by_any(it, outsiders)))
        };
        let is_contradicted = |it: &&Event| !would_be_told.iter().any(|other| other.says_the_same(it));
        let standing = told.iter().filter(|it| it.audience.includes(seat) && !is_secret(it)).filter(is_contradicted);
        let standing = Vec::from_iter(standing.map(|it| it.id));
        retelling.swap_events(seat, state, is_secret, |it| may_hear && is_private(it) && !standing.contains(&it.id));
        retelling.swap_insights(state, |it| it.knower == seat, may_hear);

        // What the team hears of a seat that the script has asked about is a result.
        for member in team.iter().filter(|_| !doubts.asked.contains(seat)) {
            let names_it = |event: &&Event| event.audience.includes(member) && names(event, seat);
            if would_be_told.iter().filter(names_it).count() < told.iter().filter(names_it).count() {
                let is_one_of_them = |event: &Event| told.iter().filter(names_it).any(|it| it.id == event.id);
                retelling.swap_events(member, state, is_one_of_them, is_one_of_them);
            }
            retelling.swap_insights(state, |it| (it.knower, it.about) == (member, seat), true);
        }
    }

    /// Puts a seat in the chats that it would be in.
    fn rechannel(&self, seat: SeatId, state: &mut State, believed: &State, hook: &Hook) {
        for &ix in self.host.channels.iter().filter(|_| world::fate(believed, seat).is_some()) {
            let value = Sight::all(&self.content, believed).get(ix, seat);
            if value != Sight::all(&self.content, state).get(ix, seat) {
                world::store(&self.content, state, ix, seat, &value);
                let id = self.content.properties[ix].label.id;
                self.host.note(state, hook.position, || Change::Set(Some(seat), id, value));
            }
        }
    }
}

fn is_heard_by_any(event: &Event, seats: SeatSet) -> bool {
    seats.iter().any(|seat| event.audience.includes(seat))
}

fn names(event: &Event, seat: SeatId) -> bool {
    event.fields.0.iter().any(|(_, value)| value.seats().contains(seat))
}
