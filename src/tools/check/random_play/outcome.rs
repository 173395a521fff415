//! How a game came out, as facts that can be compared with another game's.
//!
//! Facts go by names and ids, and hold no indexes, so they compare across seatings and across sets of rules.

use super::copies::original;
use engine::game::Game;
use engine::world::Eye;
use pack::state::{Audience, Change, Event, Fields, LogEntry, Note, Origin, SeatId, Value, mix};
use pack::{Labelled, Text, msg};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::{BuildHasher, Hash};

/// Which events count, and whether order does.
#[derive(Clone, Copy, PartialEq)]
pub enum Events {
    All,
    /// Leaves out those told as a choice is made, which come in the order of the choices.
    FromSteps,
    /// All of them, in any order. Neither does the order of a list count, nor whom an interrupt calls first, nor which
    /// blow left its mark on a body.
    AnyOrder,
}

pub struct Fact {
    /// Two facts are the same if their keys are.
    pub key: u64,
    pub sort: Sort,
    /// The lines of script that it comes from, the nearest first.
    pub origins: Vec<Origin>,
}

pub enum Sort {
    /// Two games that differ in this may rightly differ in anything.
    Premise,
    /// It must be the same in both. The text is a clause that states it.
    Result(Text),
    /// A step on the way. It proves nothing, and shows where two games parted.
    Trace,
}

/// One game's facts. Most pairs agree, so words and traces are only gathered on a second look.
#[derive(Default)]
pub struct Facts {
    list: Vec<Fact>,
    pub is_second_look: bool,
}

impl Facts {
    pub fn add(&mut self, key: impl Hash, sort: Sort) -> &mut Fact {
        self.list.push_mut(Fact { key: hash(key), sort, origins: Vec::new() })
    }

    pub fn result(&mut self, key: impl Hash, clause: impl FnOnce() -> Text) -> &mut Fact {
        self.add(key, Sort::Result(if self.is_second_look { clause() } else { Text::default() }))
    }
}

/// The facts that only one of two games has, the earliest first. Each then says which game that is.
pub fn lone(games: [&Game; 2], gather: impl Fn(&Game, &mut Facts)) -> Vec<Fact> {
    let look = |is_second_look| {
        games.map(|game| {
            let mut facts = Facts { is_second_look, ..Facts::default() };
            gather(game, &mut facts);
            facts.list
        })
    };
    let [one, other] = look(false).map(|facts| sum(facts.iter().map(|fact| fact.key)));
    if one == other {
        return Vec::new();
    }
    let (games, mut surplus, mut found) = (look(true), FxHashMap::<u64, i64>::default(), Vec::new());
    for (facts, sign) in games.iter().zip([1, -1]) {
        facts.iter().for_each(|fact| *surplus.entry(fact.key).or_default() += sign);
    }
    let openings = [
        msg!("only in the first game,", "solo en la primera partida,"),
        msg!("only in the second game,", "solo en la segunda partida,"),
    ];
    for ((facts, sign), opening) in games.into_iter().zip([1, -1]).zip(openings) {
        let (traces, rest): (Vec<_>, Vec<_>) = facts.into_iter().partition(|fact| matches!(fact.sort, Sort::Trace));
        for (at, mut fact) in [traces, rest].into_iter().flat_map(|facts| facts.into_iter().enumerate().rev()) {
            let Some(left) = surplus.get_mut(&fact.key).filter(|left| **left * sign > 0) else { continue };
            *left -= sign;
            if let Sort::Result(clause) = &mut fact.sort {
                *clause = opening.clone().then(clause.clone());
            }
            found.push((at, Fact { key: hash((fact.key, sign)), ..fact }));
        }
    }
    found.sort_by_key(|(at, _)| *at);
    found.into_iter().map(|(_, fact)| fact).collect()
}

pub fn first_result(facts: &[Fact]) -> Option<Text> {
    facts.iter().find_map(|fact| if let Sort::Result(clause) = &fact.sort { Some(clause.clone()) } else { None })
}

/// The first difference, in words. Events count from when the log was `mark` long.
pub fn difference(one: &Game, other: &Game, mark: usize, which: Events) -> Option<Text> {
    first_result(&lone([one, other], |game, facts| Reader { game, which }.results(mark, facts)))
}

pub fn notes(game: &Game, mark: usize) -> impl Iterator<Item = &Note> {
    let entries = game.state().log.since(mark).into_iter();
    entries.filter_map(|entry| if let LogEntry::Note(note) = entry { Some(&**note) } else { None })
}

pub fn told(note: &Note) -> Option<&Event> {
    if let Change::Told(event) = &note.change { Some(event) } else { None }
}

fn hash(key: impl Hash) -> u64 {
    mix(FxBuildHasher.hash_one(key), 0)
}

/// A key for some things in any order.
fn sum(keys: impl Iterator<Item = u64>) -> u64 {
    keys.fold(0, u64::wrapping_add)
}

/// Reads the facts of one game.
pub struct Reader<'a> {
    pub game: &'a Game,
    pub which: Events,
}

impl Reader<'_> {
    /// What matters to the players: lives, winners, the next phase, roles, events, properties and what is left pending.
    pub fn results(&self, mark: usize, facts: &mut Facts) {
        let (game, state, content) = (self.game, self.game.state(), self.game.content());
        let name = |seat| &state.seat(seat).name;
        for seat in state.present - state.living {
            facts.result(name(seat), || msg!("{} is dead", "{} ha muerto", name(seat)));
        }
        let (phase, round) = (game.phase().id(), state.round);
        let called = state.frame().called.filter(|_| self.which != Events::AnyOrder);
        match state.winners {
            None => facts.result((phase, round, called), || msg!("`{phase}` comes next", "sigue `{phase}`")),
            Some(winners) => facts.result(self.seats(winners), || {
                let end = Text::each(|lang| game.words(lang).outcome(winners));
                msg!("the end is \"{end}\"", "el final es «{end}»", end = end)
            }),
        };
        let events = state.log.since(mark).into_iter().filter_map(|entry| match (entry, self.which) {
            (LogEntry::Event(event), Events::All | Events::AnyOrder) => Some(event),
            (LogEntry::Note(note), Events::FromSteps) if note.step.is_some() => told(note),
            _ => None,
        });
        for (at, event) in events.enumerate() {
            facts.result(((self.which != Events::AnyOrder).then_some(at), self.event(event)), || self.telling(event));
        }
        for seat in state.present {
            let (who, held, side) = (name(seat), state.seat(seat), content.sides[game.side_of(seat)].id());
            let (role, shown) = (content.roles[held.role].id(), held.shown.map_or("", |shown| shown.word.as_str()));
            facts.result((who, original(&role), side, original(shown)), || {
                msg!("{who} is `{role}` ({side}) and shows `{shown}`", "{who} es `{role}` ({side}) y muestra `{shown}`")
            });
        }
        let holders = if self.which == Events::AnyOrder { state.living } else { state.present };
        for ((ix, property), column) in content.properties.enumerate().zip(&state.columns) {
            for seat in column.written.iter().filter(|&seat| property.on_game || holders.contains(seat)) {
                let (id, value) = (property.id(), game.sight(Eye::All).get(ix, seat));
                let owner = if property.on_game { "game" } else { name(seat) };
                if value != *property.for_role(state.seat(seat).role) {
                    facts.result((owner, id, self.value(&value)), || {
                        let value = Text::each(|lang| game.words(lang).typed(&value, &property.ty));
                        msg!("`{owner}.{id}` is \"{value}\"", "`{owner}.{id}` vale «{value}»", value = value)
                    });
                }
            }
        }
        for record in state.records.standing() {
            let key = (record.kind, self.seats(record.by), self.seats(record.target), self.fields(&record.fields));
            facts.result(key, || msg!("a `{}` is left pending", "queda pendiente un `{}`", record.kind));
        }
    }

    /// Each change that the scripts made. It comes from its own line, and from the act or effect that was running.
    pub fn traces(&self, facts: &mut Facts) {
        let (mut running, mut last_step) = (None::<&Note>, None);
        let mut notes: Vec<&Note> = notes(self.game, 0).collect();
        // A total that is built up in seat order takes other values on the way, so only a step's last write counts.
        let (mut totals, mut written) = (FxHashSet::default(), FxHashMap::default());
        notes.reverse();
        notes.retain(|note| match &note.change {
            Change::Set(seat, id, Value::Int(_) | Value::Seats(_) | Value::List(_)) => {
                totals.insert((note.step, seat, id))
            }
            _ => true,
        });
        for note @ Note { change, step, cause, origin } in notes.into_iter().rev() {
            // With a mark before each step and each event, a change that only one game makes comes before what the
            // other does or says next.
            let is_new_step = std::mem::replace(&mut last_step, *step) != *step;
            if is_new_step || told(note).is_some() {
                facts.add(step, Sort::Trace);
            }
            running = if let Change::Ran(_) = change { Some(note) } else { running.filter(|_| !is_new_step) };
            let detail = match change {
                // With the value that it replaces, two writes differ from the same two in the other order.
                Change::Set(seat, id, value) => {
                    hash((id, self.value(value), written.insert((seat, id), self.value(value))))
                }
                Change::Altered(_, id, value) => hash((id, self.value(value))),
                _ => told(note).map_or(0, |event| self.event(event)),
            };
            let seats = self.seats(self.game.state().present.filter(|seat| change.involves(seat)));
            let subject = change.subject().map(|it| (it.kind, self.seats(it.by), self.fields(&it.fields)));
            let caller = running.filter(|_| cause.is_some()).and_then(|it| it.origin.as_ref());
            let key = (std::mem::discriminant(change), seats, subject, detail);
            facts.add(key, Sort::Trace).origins.extend(origin.iter().chain(caller).cloned());
        }
    }

    /// A clause that says who hears an event, and what.
    pub fn telling(&self, event: &Event) -> Text {
        let audience = match event.audience {
            Audience::Only(seats) => Text::each(|lang| self.game.words(lang).seats(seats)),
            Audience::Everyone => msg!("everyone", "todos"),
        };
        let said = Text::each(|lang| self.game.words(lang).event(event.id, &event.fields));
        msg!("\"{said}\" is told to {audience}", "se dice «{said}» a {audience}", said = said, audience = audience)
    }

    pub fn event(&self, event: &Event) -> u64 {
        let hearers = if let Audience::Only(seats) = event.audience { Some(self.seats(seats)) } else { None };
        hash((event.id, hearers, self.fields(&event.fields)))
    }

    fn fields(&self, fields: &Fields) -> u64 {
        sum(fields.0.iter().map(|(name, value)| hash((name, self.value(value)))))
    }

    fn seats(&self, seats: impl IntoIterator<Item = SeatId>) -> u64 {
        sum(seats.into_iter().map(|seat| hash(&self.game.state().seat(seat).name)))
    }

    fn value(&self, value: &Value) -> u64 {
        let place = |at: usize| (self.which != Events::AnyOrder).then_some(at);
        match value {
            Value::Nothing | Value::Record(_) => 0,
            Value::Bool(flag) => hash(flag),
            Value::Int(number) => hash(number),
            Value::Text(text) => hash(original(text)),
            Value::Seat(_) | Value::Seats(_) => self.seats(value.seats()),
            Value::List(items) => sum(items.iter().enumerate().map(|(at, item)| hash((place(at), self.value(item))))),
            Value::Map(map) => sum(map.iter().map(|(key, item)| hash((original(key), self.value(item))))),
            Value::Tally(tally) => sum(tally.0.iter().map(|&(seat, votes)| hash((self.seats([seat]), votes)))),
        }
    }
}
