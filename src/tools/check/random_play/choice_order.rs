//! Whether a phase comes out the same when its players make the same choices in another order.

use super::outcome::{self, Events};
use super::{Check, Finding, Played};
use engine::game::{Game, Move};
use pack::state::{Rng, SeatId};
use pack::{Action, Labelled, msg};

/// If the order mattered, a warning and its key for removing duplicates.
pub fn probe(played: &[Played], dice: &mut Rng) -> Option<(String, Finding)> {
    let (start, _) = played.first()?;
    // An instant or a shared action is meant to depend on what came before it, so it is left out of both orders.
    let is_orderless = |action: &Action| !action.instant && !action.is_shared;
    let standing = played.iter().filter_map(|(_, change)| match change {
        Move::Choose { seat, action, .. } if is_orderless(&start.content().actions[*action]) => Some((*seat, change)),
        _ => None,
    });
    let mut standing: Vec<(SeatId, &Move)> = standing.collect();
    // A seat that changed its mind does so in both orders, so its choices stay together.
    let seats: Vec<SeatId> = standing.iter().map(|(seat, _)| *seat).collect();
    standing.sort_by_key(|(seat, _)| seats.iter().position(|first| first == seat));
    let mut turns: Vec<&[(SeatId, &Move)]> = standing.chunk_by(|a, b| a.0 == b.0).collect();
    if turns.len() < 2 {
        return None;
    }
    let one = close(start, &turns)?;
    if dice.below(2) == 0 {
        turns.reverse()
    } else {
        dice.shuffle(&mut turns)
    }
    let other = close(start, &turns)?;

    let difference = outcome::difference(&one, &other, start.state().log.len(), Events::FromSteps)?;
    let phase = start.phase();
    let id = phase.id();
    let message = msg!(
        "the result of `{id}` depends on who chooses first. With the same choices in two orders, {difference}",
        "el resultado de `{id}` depende de quién elige primero. Con las mismas elecciones en dos órdenes, {difference}",
        difference = difference
    );
    Some((phase.id().to_string(), Finding::warning(Check::ChoiceOrder, Some(&phase.label.place), message)))
}

/// The game after these choices and the end of the phase, unless one is refused or closes the phase early.
fn close(start: &Game, turns: &[&[(SeatId, &Move)]]) -> Option<Game> {
    let (mut game, opening) = (start.clone(), start.state().openings);
    for (_, change) in turns.iter().copied().flatten() {
        if !game.is_at(opening) || game.apply_or_spoil(change).is_err() {
            return None;
        }
    }
    if game.is_at(opening) {
        game.apply_or_spoil(&Move::Next).ok()?;
    }
    Some(game)
}
