//! Compares two games that began alike, by what matters to their players.

use crate::base::Lang;
use crate::game::Game;
use crate::pack::Labelled;
use crate::state::{Audience, Change, Event, LogEntry, Record, SeatId};
use crate::world::{Eye, GAME};

/// Which events count.
#[derive(Clone, Copy, PartialEq)]
pub enum Events {
    All,
    /// Leaves out those told as a choice is made, which come in the order of the choices.
    FromSteps,
}

fn told(game: &Game, mark: usize, which: Events) -> Vec<&Event> {
    let events =
        game.state().log.since(mark).into_iter().filter_map(|entry| match (entry, which) {
            (LogEntry::Event(event), Events::All) => Some(event),
            (LogEntry::Note(note), Events::FromSteps) if note.step.is_some() => {
                if let Change::Told(event) = &note.change { Some(event) } else { None }
            }
            _ => None,
        });
    events.collect()
}

/// The first difference, in words. Events count from when the log was `mark` long.
pub fn difference(one: &Game, other: &Game, mark: usize, which: Events) -> Option<String> {
    let (a, b, content, words) = (one.state(), other.state(), one.content(), one.words(Lang::En));
    if a.present != b.present || a.seats.len() != b.seats.len() {
        return Some("other seats are at the table".into());
    }
    if let Some(seat) = ((a.living - b.living) | (b.living - a.living)).first() {
        return Some(format!("{} lives in one and is dead in the other", words.seat(seat)));
    }
    let shown = |game: &Game, seat: SeatId| (game.state().seat(seat).role, game.state().seat(seat).shown);
    if let Some(seat) = a.present.iter().find(|&seat| shown(one, seat) != shown(other, seat)) {
        return Some(format!("{} has or shows another role", words.seat(seat)));
    }
    for (ix, property) in content.properties.enumerate() {
        if a.columns[usize::from(ix)] == b.columns[usize::from(ix)] {
            continue;
        }
        for seat in if property.on_game { GAME.into() } else { a.present } {
            let values = [one, other].map(|game| game.sight(Eye::All).get(ix, seat));
            if values[0] != values[1] {
                let owner = if property.on_game { "the game".into() } else { words.seat(seat) };
                let [first, second] = values.map(|value| words.typed(&value, &property.ty));
                return Some(format!(
                    "`{}` of {owner} is \"{first}\" in one and \"{second}\" in the other",
                    property.id()
                ));
            }
        }
    }
    if a.winners != b.winners {
        return Some("the winners differ".into());
    }
    let moment = |game: &Game| (game.state().frame().phase, game.state().frame().called, game.state().round);
    if !one.is_over() && moment(one) != moment(other) {
        return Some(format!("one goes on to `{}` and the other to `{}`", one.phase().id(), other.phase().id()));
    }
    let (first, second) = (told(one, mark, which), told(other, mark, which));
    if let Some(at) = (0..first.len().max(second.len())).find(|&at| first.get(at) != second.get(at)) {
        let (game, event) = first.get(at).map(|event| (one, event)).or(second.get(at).map(|event| (other, event)))?;
        let words = game.words(Lang::En);
        let audience = if let Audience::Only(seats) = event.audience { words.seats(seats) } else { "everyone".into() };
        return Some(format!("only one tells {audience} at that point: \"{}\"", words.event(event.id, &event.fields)));
    }
    let is_same = |x: &Record, y: &Record| (x.kind, x.by, x.target, &x.fields) == (y.kind, y.by, y.target, &y.fields);
    [(a, b), (b, a)].into_iter().find_map(|(here, there)| {
        let lone = here.records.standing().find(|x| !there.records.standing().any(|y| is_same(x, y)))?;
        Some(format!("a `{}` is left pending in only one", lone.kind))
    })
}
