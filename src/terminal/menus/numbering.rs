//! Keeps the numbers of a game's menus steady: an item keeps the number that it first had, and leaves a gap while it is
//! not on offer.

use super::{Menu, Terminal};
use engine::game::{SeatView, View};
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use table::room::Chooser;

/// Which menu it is, from one showing to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Topic {
    /// All that a seat can do in a phase.
    Turn { phase: String },
    /// The choices that are due in a phase. The table may see this menu, so its gaps must not tell of a private turn's.
    Due { phase: String },
    /// An action's question. Each earlier answer that is not a seat or a number, such as a spell, has its own menu.
    Question { action: String, position: usize, after: Vec<String> },
    /// The front end's own question about a seat.
    Seats,
}

/// Which item it is, from one showing to the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tag {
    Action(String),
    Withdraw(String),
    Word(String),
    /// By its number at the table.
    Seat(usize),
    /// Passing, finishing, or leaving an answer out.
    Finish,
    /// The front end's own item.
    Extra,
}

/// The numbers given so far in one menu.
#[derive(Serialize, Deserialize)]
pub(crate) struct Numbering {
    /// The index of the seat whose menu it is. None for a cast, which one person plays, and for the table's menus.
    owner: Option<usize>,
    topic: Topic,
    /// In the order of their numbers.
    tags: Vec<Tag>,
}

impl Terminal {
    /// Gives a menu's items their steady numbers. Piped answers are written without seeing the menus, so for them the
    /// items stay numbered from 1 with no gaps.
    pub(crate) fn steady<T: Clone>(&mut self, menu: &mut Menu<T>, chooser: Option<Chooser>, topic: Topic, view: &View) {
        if !self.console.is_terminal() {
            return;
        }
        let is_cast = self.room.is_cast();
        let owner = match chooser {
            Some(Chooser::Seat(seat)) if !is_cast => Some(seat.index()),
            _ => None,
        };
        let all = &mut self.reading.numberings;
        let at = all.iter().position(|it| it.owner == owner && it.topic == topic).unwrap_or_else(|| {
            all.push(Numbering { owner, topic, tags: Vec::new() });
            all.len() - 1
        });
        let (tags, shown) = (&mut all[at].tags, menu.tags());
        let has_news = shown.iter().any(|tag| !tags.contains(tag));
        if has_news && (tags.is_empty() || is_new_side(tags, &shown, view)) {
            *tags = seat_order(&shown, view, is_cast);
        }
        for tag in shown {
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        menu.number_by(tags);
        self.room.has_changed |= has_news;
    }

    /// Adds the numbers to the notes that the front end saves with the game.
    pub(crate) fn note_numbers(&mut self) {
        if !self.reading.numberings.is_empty() {
            let mut notes: Map<_, _> = self.room.notes().unwrap_or_default();
            notes.insert("numberings".into(), json!(self.reading.numberings));
            self.room.note(&notes);
        }
    }
}

fn seats_among<'a>(tags: &'a [Tag], view: &'a View) -> impl Iterator<Item = &'a SeatView> {
    tags.iter().filter_map(|tag| view.seats.iter().find(|seat| *tag == Tag::Seat(seat.number)))
}

fn side(seat: &SeatView) -> Option<&'static str> {
    seat.side.as_ref().map(|side| side.id)
}

/// Whether numbered seats have left the table and a whole side is new to the menu, as when another battle begins.
fn is_new_side(numbered: &[Tag], shown: &[Tag], view: &View) -> bool {
    let stayed: Vec<_> = seats_among(numbered, view).collect();
    stayed.len() < numbered.iter().filter(|tag| matches!(tag, Tag::Seat(_))).count()
        && seats_among(shown, view).any(|seat| stayed.iter().all(|old| side(old) != side(seat)))
}

/// The first numbers of a menu of seats. Seats that are not on offer hold places too, so that a seat has the same number
/// in every menu: all the players, or in a cast the dead of the sides on offer. Those that the pack lists first stay so.
fn seat_order(shown: &[Tag], view: &View, is_cast: bool) -> Vec<Tag> {
    let offered: Vec<_> = seats_among(shown, view).collect();
    let Some(leading) = offered.chunk_by(|a, b| a.number < b.number).next() else { return Vec::new() };
    let is_ally =
        |seat: &SeatView, of: &[&SeatView]| side(seat).is_some() && of.iter().any(|other| side(other) == side(seat));
    let holds_place = |seat: &&SeatView| !is_cast || offered.contains(seat) || (!seat.alive && is_ally(seat, &offered));
    let mut seats: Vec<_> = view.seats.iter().filter(holds_place).collect();
    if leading.len() < offered.len() {
        seats
            .sort_by_key(|seat| if offered.contains(seat) { !leading.contains(seat) } else { !is_ally(seat, leading) });
    }
    seats.into_iter().map(|seat| Tag::Seat(seat.number)).collect()
}
