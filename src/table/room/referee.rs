//! Who makes a choice: a seat's player, or the referee, who has no seat and sees everything.

use super::{Due, Room};
use engine::game::Move;
use engine::world::Eye;
use pack::state::SeatId;
use pack::{Lang, Result, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chooser {
    Seat(SeatId),
    Referee,
}

impl From<SeatId> for Chooser {
    fn from(seat: SeatId) -> Chooser {
        Chooser::Seat(seat)
    }
}

impl Chooser {
    pub fn eye(self) -> Eye {
        if let Chooser::Seat(seat) = self { Eye::Seat(seat) } else { Eye::All }
    }
}

impl Room {
    /// Whether a person referees, and has a ruling to make.
    pub fn awaits_referee(&self) -> bool {
        self.settings.referee && self.is_open() && self.game().is_ok_and(|game| matches!(game.ruling(), Ok(Some(_))))
    }

    /// That ruling.
    pub fn ruling_due(&self, lang: Lang) -> Result<Option<Due>> {
        let offer = self.game()?.ruling_offer(lang)?.filter(|_| self.awaits_referee());
        Ok(offer.map(|offer| Due { chooser: Chooser::Referee, offers: vec![offer] }))
    }

    /// Where no person referees, lets the rules make each ruling as soon as it is asked for, so that nobody waits.
    pub(super) fn rule_by_fallback(&mut self) -> Result<()> {
        for _ in 0..limits::PHASES {
            if self.settings.referee || self.game()?.ruling()?.is_none() {
                break;
            }
            self.session.play(Move::Fallback)?;
            self.has_changed = true;
        }
        Ok(())
    }
}
