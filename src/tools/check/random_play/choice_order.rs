//! Whether a phase comes out the same when its players make the same choices in another order.

use super::outcome::{self, Events};
use super::rerun::Rerun;
use super::{Check, Finding};
use pack::state::{Rng, SeatId};
use pack::{Labelled, msg};

/// If the order mattered, a warning and its key for removing duplicates.
pub fn probe(played: &Rerun, dice: &mut Rng) -> Option<(String, Finding)> {
    // An instant or a shared action is meant to depend on what came before it, so it is left out of both orders.
    let mut standing = played.choices.clone();
    standing.retain(|choice| played.action(choice).is_some_and(|action| !action.instant && !action.is_shared));
    let mut seats = Vec::from_iter(standing.iter().map(|choice| choice.seat).collect::<indexmap::IndexSet<_>>());
    if seats.len() < 2 {
        return None;
    }
    // A seat that changed its mind does so in both orders, so its choices stay together.
    let mut close = |seats: &[SeatId]| {
        standing.sort_by_key(|choice| seats.iter().position(|seat| *seat == choice.seat));
        Rerun { start: played.start.clone(), choices: standing.clone() }.play(0).ok()
    };
    let one = close(&seats)?;
    if dice.below(2) == 0 {
        seats.reverse()
    } else {
        dice.shuffle(&mut seats)
    }
    let difference = outcome::difference(&one, &close(&seats)?, 0, Events::FromSteps)?;
    let phase = played.start.phase();
    let id = phase.id();
    let message = msg!(
        "the result of `{id}` depends on who chooses first. With the same choices in two orders, {difference}",
        "el resultado de `{id}` depende de quién elige primero. Con las mismas elecciones en dos órdenes, {difference}",
        difference = difference
    );
    Some((id.to_string(), Finding::warning(Check::ChoiceOrder, Some(&phase.label.place), message)))
}
