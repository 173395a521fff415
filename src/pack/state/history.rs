//! What players remember of earlier choices.

use super::SeatId;
use crate::Id;

/// How many votes and picks are kept. Older ones are forgotten.
const REMEMBERED: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// Who stood voting against whom, in the open, as each phase closed. The oldest is first.
    pub votes: Vec<[SeatId; 2]>,
    /// Whom the players aimed their roles' actions at. Each knows only their own.
    pub picks: Vec<Pick>,
    /// Who has used a power in front of everyone, with the name of the function that it ran.
    pub open_deeds: Vec<(SeatId, Id)>,
    /// The round of the first phase in which the table could talk.
    pub first_day: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub by: SeatId,
    pub action: Id,
    pub target: SeatId,
    pub round: i64,
}

impl History {
    pub fn forget_the_oldest(&mut self) {
        self.votes.drain(..self.votes.len().saturating_sub(REMEMBERED));
        self.picks.drain(..self.picks.len().saturating_sub(REMEMBERED));
    }
}
