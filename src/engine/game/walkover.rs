//! Walkovers: games that are over from the start, or that end in round 1 with nobody dead.

use super::{Game, Move};
use pack::{Text, msg};

/// The most phases of round 1 to play through. A longer round is taken to be no walkover.
const PHASES_TRIED: usize = 100;

impl Game {
    /// Whether the game has ended as a walkover.
    pub fn is_walkover(&self) -> bool {
        self.is_over() && (self.is_unopened() || self.is_bloodless_first_round())
    }

    /// For a game that has just begun, a warning if it would be a walkover when everyone passes.
    ///
    /// The warning depends on the secret roles, so show it only to someone who sees them all.
    pub fn walkover_warning(&self) -> Option<Text> {
        if self.is_over() && self.is_unopened() {
            return Some(msg!(
                "with this deal the game is over from the start.",
                "con este reparto la partida está terminada desde el principio."
            ));
        }
        let mut idle = self.clone();
        for _ in 0..PHASES_TRIED {
            if idle.is_over() || !idle.is_bloodless_first_round() {
                break;
            }
            // A script that fails here is reported when the real game gets there.
            idle.apply_or_spoil(&Move::Next).ok()?;
        }
        idle.is_walkover().then(|| {
            msg!(
                "with this deal, if nobody does anything, the game ends in round 1 with nobody dead.",
                "con este reparto, si nadie hace nada, la partida termina en la ronda 1 sin muertes."
            )
        })
    }

    /// Whether no phase has waited for a choice yet.
    fn is_unopened(&self) -> bool {
        self.state.openings == 0
    }

    /// Whether it is round 1, no phase need have come twice, and nobody has died. False in a pack that never starts a new round.
    fn is_bloodless_first_round(&self) -> bool {
        let has_rounds = || self.content().phases.iter().any(|phase| phase.new_round);
        // The dead may have been taken off the table.
        let is_whole =
            || self.state.living == self.state.present && self.state.seats.iter().all(|it| it.death.is_none());
        self.state.round == 1 && self.state.openings <= self.content().phases.len() as u64 && is_whole() && has_rounds()
    }
}
