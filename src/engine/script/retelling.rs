//! Keeps what a script tells a mistaken player to what that player believes.
//!
//! A script runs by the truth, so `for one in seats("mafia")` comes to a traitor who does not know that she is Mafia.
//! Such a call is run again on a copy, with her taken at her word. What she hears and learns comes from that run, and
//! everything else from the first.

use super::doubts::Doubts;
use super::selected::Address;
use super::{Hook, Rules, budget::Budget, convert::Val, host::Access};
use crate::world::{self, Sight};
use pack::Result;
use pack::state::{Audience, Change, Event, Insight, Log, LogEntry, SeatId, SeatSet, State};
use smallvec::SmallVec;
use std::rc::Rc;

impl Rules {
    /// As [`Rules::invoke_once`], in a pack whose players can be mistaken.
    #[inline(never)]
    pub(super) fn invoke_and_retell(&self, hook: &Hook, args: &mut [Val]) -> Result<Val> {
        let host = &self.host;
        // Keeping the state costs a copy of it, so that is done only if someone is mistaken, or may be by the end.
        let is_mistaken = || !Sight::all(&self.content, &host.state.borrow()).mistaken().is_empty();
        if host.access.get() != Access::Change || host.doubts.is_pretending() || !(host.recasts || is_mistaken()) {
            return self.invoke_once(hook, args);
        }
        let (start, given) = (host.state.borrow().clone(), SmallVec::<[Val; 3]>::from(&*args));
        let (result, doubts) = host.doubts.during(Doubts::default(), || self.invoke_once(hook, args));
        let result = result?;
        for address in Address::ALL.into_iter().filter(|&it| it == Address::Tell || !host.channels.is_empty()) {
            for seat in doubts.misjudged(address) {
                let believed = self.pretend(&start, Doubts::pretending(seat, address), hook, &mut given.clone())?;
                let mut state = host.state.borrow_mut();
                if has_the_same_fate(seat, &state, &believed) {
                    let state = Rc::make_mut(&mut state);
                    match address {
                        Address::Tell => retell(seat, state, &believed, start.log.len()),
                        Address::Chat => self.rechannel(seat, state, &believed, hook),
                    }
                }
            }
        }
        Ok(result)
    }

    /// The game after a second run. If that fails, it counts as far as it got.
    fn pretend(&self, start: &Rc<State>, doubts: Doubts, hook: &Hook, args: &mut [Val]) -> Result<Rc<State>> {
        let (host, budget) = (&self.host, Budget::clone(&self.host.budget));
        let events = host.events.replace(0);
        let run = || self.invoke_once(hook, args).map(drop).or_else(|error| self.forgive(budget.clone(), error));
        let (result, believed) = self.lend(start.clone(), Access::Change, || host.doubts.during(doubts, run).0);
        host.events.set(events);
        result.map(|()| host.budget.restore(budget)).map(|()| believed)
    }

    /// Puts a seat in the chats that it would be in.
    fn rechannel(&self, seat: SeatId, state: &mut State, believed: &State, hook: &Hook) {
        for &ix in &self.host.channels {
            let value = Sight::all(&self.content, believed).get(ix, seat);
            if value != Sight::all(&self.content, state).get(ix, seat) {
                world::store(&self.content, state, ix, seat, &value);
                let id = self.content.properties[ix].label.id;
                self.host.note(state, hook.position, || Change::Set(Some(seat), id, value));
            }
        }
    }
}

/// False if the truth has killed or changed the seat, or its belief would have, or the game is over. What it is told
/// then is a result, and stands.
fn has_the_same_fate(seat: SeatId, state: &State, believed: &State) -> bool {
    let fate = |state: &State| state.seats.get(seat.index()).map(|it| (it.role, it.side, state.living.contains(seat)));
    state.winners.is_none() && fate(state) == fate(believed)
}

/// Gives a seat what it would have been told since `mark`, and would have learnt, in place of what it has.
fn retell(seat: SeatId, state: &mut State, believed: &State, mark: usize) {
    let is_its_own = |it: &&Insight| it.knower == seat;
    if state.insights.iter().filter(is_its_own).ne(believed.insights.iter().filter(is_its_own)) {
        state.insights.retain(|it| it.knower != seat);
        state.insights.extend(believed.insights.iter().filter(is_its_own).cloned());
    }

    let is_heard = |entry: &&LogEntry| event_in(entry).is_some_and(|event| event.audience.includes(seat));
    let mut due: Vec<&LogEntry> = believed.log.since(mark).into_iter().filter(is_heard).collect();
    let tell = |log: &mut Log, entries: &[&LogEntry]| {
        for entry in entries.iter().filter(|it| event_in(it).is_some_and(|it| it.audience != Audience::Everyone)) {
            push_to(log, entry, |_| seat.into());
        }
    };
    // What both runs tell it stays as it is, and gives the rest their places.
    for entry in state.log.take_since(mark) {
        if !is_heard(&&entry) {
            state.log.push(entry);
        } else if let Some(at) = due.iter().position(|other| says_the_same(&entry, other)) {
            tell(&mut state.log, &due[..at]);
            due.drain(..=at);
            state.log.push(entry);
        } else {
            push_to(&mut state.log, &entry, |hearers| hearers - seat.into());
        }
    }
    tell(&mut state.log, &due);
}

/// The event that an entry is, or is the note of.
fn event_in(entry: &LogEntry) -> Option<&Event> {
    match entry {
        LogEntry::Event(event) => Some(event),
        LogEntry::Note(note) if let Change::Told(event) = &note.change => Some(event),
        _ => None,
    }
}

fn says_the_same(a: &LogEntry, b: &LogEntry) -> bool {
    let said = |entry| event_in(entry).map(|event| (std::mem::discriminant(entry), event.id, &event.fields));
    said(a) == said(b)
}

/// Logs an entry. A private event gets other hearers, and with none it is left out.
fn push_to(log: &mut Log, entry: &LogEntry, hearers: impl Fn(SeatSet) -> SeatSet) {
    let mut entry = entry.clone();
    let event = match &mut entry {
        LogEntry::Event(event) => Some(event),
        LogEntry::Note(note) => {
            if let Change::Told(event) = &mut note.change {
                Some(event)
            } else {
                None
            }
        }
        _ => None,
    };
    if let Some(Event { audience: Audience::Only(seats), .. }) = event {
        *seats = hearers(*seats);
        if seats.is_empty() {
            return;
        }
    }
    log.push(entry);
}
