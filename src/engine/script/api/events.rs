//! Telling players what happened, and reading what they were told.

use super::params::{EventId, Telling, Topic};
use super::{Api, ApiResult, Call};
use crate::script::convert::fields_to_map;
use crate::script::selected::{Address, Selected};
use pack::state::{Audience, Change, Event, Fields, LogEntry, SeatId, SeatSet, Value, text_of};
use pack::{Error, Quirk, limits, problem};
use rhai::{Array, Dynamic};

/// How many events `told` gave under [`Quirk::LaxCollections`].
const RECALLED: usize = 200;

pub fn define(api: &mut Api) {
    api.section("Events", "An event is an `[event.ID]` with values for its sentence. A key `a_b` is the field `a-b`.");
    api.about("Tells everyone");
    api.add("announce(event)", |c: &Call, event: EventId| tell(c, Audience::Everyone, event, Fields::default()));
    api.add("announce(event, fields)", |c: &Call, event: EventId, fields: Fields| {
        tell(c, Audience::Everyone, event, fields)
    });
    api.about("Tells only this seat, or these");
    api.add("seat.tell(event)", |c: &Call, seat: SeatId, event: EventId| {
        tell(c, Audience::Only(seat.into()), event, Fields::default())
    });
    api.add("seat.tell(event, fields)", |c: &Call, seat: SeatId, event: EventId, telling: Telling| {
        match c.host.doubts.so_far().singled_out.contains(seat) {
            true => tell_group(c, SeatSet::from(seat).into(), event, telling),
            false => tell(c, Audience::Only(seat.into()), event, telling.fields),
        }
    });
    api.add("seats.tell(event)", |c: &Call, seats: Selected, event: EventId| {
        tell_group(c, seats, event, Telling::default())
    });
    api.add("seats.tell(event, fields)", tell_group);
    api.about(
        "The events with this id or tag that it heard, oldest first: maps of their fields, with `event` and `round`",
    );
    api.add("seat.told(event)", |c: &Call, seat: SeatId, topic: Topic| told(c, seat, topic, i64::MIN));
    api.about("The same, from that round on");
    api.add("seat.told_since(event, round)", told);
    api.about("How many events with this id or tag there have been");
    api.add("times_told(event)", |c: &Call, Topic(ids)| {
        c.see(|sight| {
            let is_one = |event: &Event| ids.contains(&event.id) && sight.hears(&event.audience);
            sight.state.log.newest_first().filter(|entry| matches!(entry, LogEntry::Event(it) if is_one(it))).count()
        })
    });
    api.about("Stops the command with this sentence, and nothing changes");
    api.add("refuse(event)", |c: &Call, event: EventId| refuse(c, event, &Fields::default()));
    api.add("refuse(event, fields)", |c: &Call, event: EventId, fields: Fields| refuse(c, event, &fields));
}

fn told(c: &Call, seat: SeatId, Topic(ids): Topic, since: i64) -> ApiResult<Array> {
    c.require_own_seat(Some(seat))?;
    c.see(|sight| {
        let mut recall = c.host.recall.borrow_mut();
        let recent = recall.events(&sight.state.log, &ids).iter().rev().take_while(|event| event.round >= since);
        let heard = recent.filter(|event| event.audience.includes(seat));
        let most = if c.content().keeps(Quirk::LaxCollections) { RECALLED } else { limits::COLLECTION_ITEMS + 1 };
        let mut maps: Array = heard.take(most).map(describe).collect();
        maps.reverse();
        maps
    })
}

fn describe(event: &Event) -> Dynamic {
    let mut map = fields_to_map(&event.fields);
    map.insert("event".into(), text_of(event.id).into());
    map.insert("round".into(), event.round.into());
    map.into()
}

pub fn log(c: &Call, entry: LogEntry) -> ApiResult<()> {
    c.change(|state| {
        if c.host.events.replace(c.host.events.get() + 1) >= limits::EVENTS {
            return Err(problem!(
                "one move has made over the limit of {} events",
                "una sola jugada ha producido más del límite de {} sucesos",
                limits::EVENTS
            ));
        }
        match &entry {
            LogEntry::Event(event) => {
                c.charge_memory(state, 2, event.fields.weight());
                c.note(state, || Change::Told(event.clone()));
            }
            LogEntry::Print(line) => c.charge_memory(state, 1, line.len()),
            _ => {}
        }
        state.log.push(entry);
        Ok(())
    })?
}

fn tell_group(c: &Call, group: Selected, event: EventId, telling: Telling) -> ApiResult<()> {
    let (hearers, Telling { mut fields, selections }) = (group.addressed(Address::Tell), telling);
    for (name, named) in selections {
        fields.set(name, Value::Seats(c.see(|sight| named.named_to(sight, hearers))?));
    }
    tell(c, Audience::Only(hearers), event, fields)
}

fn tell(c: &Call, audience: Audience, EventId(id): EventId, fields: Fields) -> ApiResult<()> {
    if audience == Audience::Only(SeatSet::EMPTY) {
        return Ok(());
    }
    let is_chat = || c.content().has_beliefs && c.content().events.get(&id).is_some_and(|event| event.chat);
    let (round, audience) = c.see(|sight| match (audience, c.host.cause.get()) {
        (Audience::Only(seats), Some(by)) if is_chat() => {
            (sight.state.round, Audience::Only(sight.hearers(seats, by.seat)))
        }
        _ => (sight.state.round, audience),
    })?;
    log(c, LogEntry::Event(Event { id, fields, audience, round }))
}

fn refuse(c: &Call, EventId(id): EventId, fields: &Fields) -> ApiResult<()> {
    let text = c.see(|sight| sight.content.text(|lang| sight.words(lang).event(id, fields)))?;
    Err(c.host.fail(Error::refused(text)))
}
