//! What players know of each other as the game begins, which on paper the narrator has to show them.

use super::Table;
use super::typeset::Paragraph;
use engine::game::{KNOWN_FACT, SeatView};
use engine::world::Eye;
use pack::state::{SeatId, State};
use pack::{Labelled, Result, Type, join};

/// A line for each card whose holder has allies, has learnt of others, or has been assigned someone.
pub fn secrets(table: &Table) -> Result<Vec<Paragraph>> {
    let (content, lang, mut state) = (table.content(), table.lang, State::clone(table.game.state()));
    for (at, seat) in state.seats.iter_mut().enumerate() {
        (seat.name, seat.copy) = (format!("{} {}", lang.pick("card", "carta"), at + 1).into(), None);
    }
    let (game, mut lines) = (table.game.with_state(state), Vec::new());
    let is_of_seats = |id: &str| content.properties.get(id).is_some_and(|it| matches!(it.ty, Type::Seat | Type::Seats));
    for (at, &role) in table.roles.iter().enumerate() {
        let view = game.view(Eye::Seat(SeatId::new(at)), lang)?;
        let (own, others): (Vec<&SeatView>, Vec<&SeatView>) = view.seats.iter().partition(|it| it.number == at + 1);
        let allies = Some(join(others.iter().filter(|it| it.ally).map(|it| &it.name))).filter(|it| !it.is_empty());
        let allies = allies.map(|names| format!("{}: {names}", lang.pick("allies", "aliados")));
        let learnt = others.iter().flat_map(|other| {
            let facts = other.facts.iter().filter(|fact| fact.id == KNOWN_FACT);
            facts.map(|fact| format!("{}: {}", other.name, fact.text.split_once(": ").map_or(&*fact.text, |it| it.1)))
        });
        let assigned = own.iter().flat_map(|it| &it.facts).filter(|fact| is_of_seats(fact.id));
        let known: Vec<String> = allies.into_iter().chain(learnt).chain(assigned.map(|it| it.text.clone())).collect();
        let holder = format!("{} {} ({})", lang.pick("Card", "Carta"), at + 1, content.roles[role].name(lang));
        if !known.is_empty() {
            lines.push(Paragraph::entry(&holder, &known.join(" · ")));
        }
    }
    Ok(lines)
}
