//! Compares two games that began alike, by what matters to their players.

use engine::game::Game;
use engine::world::{Eye, GAME};
use pack::state::{Audience, Change, Event, LogEntry, Record, SeatId};
use pack::{Labelled, Text, msg};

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
pub fn difference(one: &Game, other: &Game, mark: usize, which: Events) -> Option<Text> {
    let (a, b, content) = (one.state(), other.state(), one.content());
    let name = |seat| Text::each(|lang| one.words(lang).seat(seat));
    if a.present != b.present || a.seats.len() != b.seats.len() {
        return Some(msg!("other seats are at the table", "hay otros asientos en la mesa"));
    }
    if let Some(seat) = ((a.living - b.living) | (b.living - a.living)).first() {
        return Some(msg!(
            "{who} lives in one and is dead in the other",
            "{who} vive en una y ha muerto en la otra",
            who = name(seat)
        ));
    }
    let shown = |game: &Game, seat: SeatId| (game.state().seat(seat).role, game.state().seat(seat).shown);
    if let Some(seat) = a.present.iter().find(|&seat| shown(one, seat) != shown(other, seat)) {
        return Some(msg!("{who} has or shows another role", "{who} tiene o muestra otro rol", who = name(seat)));
    }
    for (ix, property) in content.properties.enumerate() {
        if a.columns[usize::from(ix)] == b.columns[usize::from(ix)] {
            continue;
        }
        for seat in if property.on_game { GAME.into() } else { a.present } {
            let values = [one, other].map(|game| game.sight(Eye::All).get(ix, seat));
            if values[0] != values[1] {
                let (id, owner) =
                    (property.id(), if property.on_game { msg!("the game", "la partida") } else { name(seat) });
                let [first, second] =
                    values.map(|value| Text::each(|lang| one.words(lang).typed(&value, &property.ty)));
                return Some(msg!(
                    "`{id}` of {owner} is \"{first}\" in one and \"{second}\" in the other",
                    "`{id}` de {owner} vale «{first}» en una y «{second}» en la otra",
                    owner = owner,
                    first = first,
                    second = second
                ));
            }
        }
    }
    if a.winners != b.winners {
        return Some(msg!("the winners differ", "los ganadores son distintos"));
    }
    let moment = |game: &Game| (game.state().frame().phase, game.state().frame().called, game.state().round);
    if !one.is_over() && moment(one) != moment(other) {
        return Some(msg!(
            "one goes on to `{}` and the other to `{}`",
            "una sigue con `{}` y la otra con `{}`",
            one.phase().id(),
            other.phase().id()
        ));
    }
    let (first, second) = (told(one, mark, which), told(other, mark, which));
    if let Some(at) = (0..first.len().max(second.len())).find(|&at| first.get(at) != second.get(at)) {
        let (game, event) = first.get(at).map(|event| (one, event)).or(second.get(at).map(|event| (other, event)))?;
        let audience = match event.audience {
            Audience::Only(seats) => Text::each(|lang| game.words(lang).seats(seats)),
            _ => msg!("everyone", "todos"),
        };
        let said = Text::each(|lang| game.words(lang).event(event.id, &event.fields));
        return Some(msg!(
            "only one tells {audience} at that point: \"{said}\"",
            "solo una dice a {audience} en ese momento: «{said}»",
            audience = audience,
            said = said
        ));
    }
    let is_same = |x: &Record, y: &Record| (x.kind, x.by, x.target, &x.fields) == (y.kind, y.by, y.target, &y.fields);
    [(a, b), (b, a)].into_iter().find_map(|(here, there)| {
        let lone = here.records.standing().find(|x| !there.records.standing().any(|y| is_same(x, y)))?;
        Some(msg!("a `{}` is left pending in only one", "un `{}` queda pendiente solo en una", lone.kind))
    })
}
