//! Whom a narrator wakes in a secret phase, and in what order.

use super::Room;
use crate::base::{Lang, Result, join};
use crate::game::Game;
use crate::pack::{Action, Atom, Labelled, Selector};
use crate::state::{ActionIx, RoleIx, SeatSet};
use crate::world::Eye;

/// One "wake up" and its "go back to sleep".
pub struct WakeUp {
    /// Whom the table hears called.
    pub name: String,
    /// The seats that it means, alive or dead.
    pub seats: SeatSet,
    /// What they may be asked.
    pub actions: Vec<ActionIx>,
}

impl Room {
    /// The running phase's calls, if it is secret. They follow the roles that were dealt, so a death silences none.
    /// With `bluffs`, every role that the list could have dealt is called too.
    pub fn wake_ups(&self, bluffs: bool, lang: Lang) -> Result<Vec<WakeUp>> {
        self.game().map(|game| if game.phase().secret { calls(game, bluffs, lang) } else { Vec::new() })
    }
}

fn calls(game: &Game, bluffs: bool, lang: Lang) -> Vec<WakeUp> {
    let (content, state, wake) = (game.content(), game.state(), &game.phase().wake);
    let is_now = |&ix: &ActionIx| {
        let action = &content.actions[ix];
        game.is_of_this_phase(ix) && !action.automatic && !action.is_free() && action.rounds.contains(&state.round)
    };
    let holders = |roles: &[RoleIx]| state.present.filter(|seat| roles.contains(&state.seat(seat).role));
    let could_be_dealt = |role: RoleIx| match &*game.deal().slots {
        [] => content.roles[role].dealt,
        slots => slots.iter().any(|slot| slot.roles.contains(&role)),
    };
    let is_in_play = |&role: &RoleIx| {
        game.deal().roles.contains(&content.roles[role].id())
            || !holders(&[role]).is_empty()
            || (bluffs && could_be_dealt(role))
    };
    // A selector that fits no role calls whoever is in some state, for the actions that ask for that state.
    let is_state = |selector: &&Selector| !content.roles.enumerate().any(|(role, _)| selector.fits_role(role, content));
    let is_own = |ix: &ActionIx| !wake.iter().filter(is_state).any(|it| asks_for(&content.actions[*ix], it));
    let actions_of = |role: RoleIx| content.roles[role].actions.iter().copied().filter(is_now).filter(is_own);

    let mut left: Vec<RoleIx> = content.roles.enumerate().map(|(role, _)| role).filter(is_in_play).collect();
    let mut calls = Vec::new();
    for selector in wake.iter().map(Some).chain([None]) {
        if let Some(selector) = selector.filter(is_state) {
            let all = content.actions.enumerate().filter(|(_, action)| asks_for(action, selector));
            let seats = game.sight(Eye::All).select(selector, None);
            let actions = all.map(|(ix, _)| ix).filter(is_now).collect();
            let name = name(game, selector, lang);
            calls.extend((bluffs || !seats.is_empty()).then_some(WakeUp { name, seats, actions }));
            continue;
        }
        while let Some(&first) = left.iter().find(|&&role| selector.is_none_or(|it| it.fits_role(role, content))) {
            // Only a side whose members know each other wakes together.
            let side = content.side_of(first);
            let is_with = |role: &mut RoleIx| {
                let is_ally = side.meets && content.roles[*role].side == content.roles[first].side;
                *role == first || (is_ally && selector.is_none_or(|it| it.fits_role(*role, content)))
            };
            let roles: Vec<RoleIx> = left.extract_if(.., is_with).collect();
            let actions: Vec<ActionIx> = roles.iter().flat_map(|&role| actions_of(role)).collect();
            let is_one_role = selector.is_some_and(|it| content.roles.get(&it.text).is_some() && it.text != *side.id());
            let name = if side.meets && !is_one_role { side.name(lang) } else { content.roles[first].name(lang) };
            let meets_tonight = side.meets && state.round == 1 && selector.is_some();
            if !actions.is_empty() || meets_tonight {
                calls.push(WakeUp { name: name.to_owned(), seats: holders(&roles), actions });
            }
        }
    }
    calls
}

fn asks_for(action: &Action, state: &Selector) -> bool {
    state.words.iter().all(|word| action.who.words.iter().any(|own| own.text == word.text))
}

/// A state's name, from those of its properties.
fn name(game: &Game, state: &Selector, lang: Lang) -> String {
    let names = join(state.words.iter().flat_map(|word| &word.atoms).filter_map(|(_, atom)| match atom {
        Atom::Property(property) => Some(game.content().properties[*property].name(lang)),
        _ => None,
    }));
    if names.is_empty() { game.phase().name(lang).to_owned() } else { names }
}
