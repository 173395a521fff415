//! The chance that a seat has changed sides unseen. The odds are over roles, and a convert keeps theirs.

use super::facts::PublicFacts;
use super::model::Odds;
use crate::world::{Eye, Sight};
use pack::state::{SeatId, SideIx};
use pack::{Problem, Selector};

/// How often a night's chance to convert someone comes off.
const SUCCESS: f32 = 0.8;

impl Odds {
    pub(super) fn conversions(&self, facts: &PublicFacts) -> Vec<(SideIx, f32)> {
        let (roles, content) = (&self.prior.roles, &self.prior.roles.content);
        let listed = roles.converters.iter().filter(|(role, _)| self.prior.expected[usize::from(*role)] > 0.0);
        let chances = listed.map(|&(role, action)| {
            let (action, side) = (&content.actions[action], content.roles[role].side);
            let tries = facts.seats.iter().enumerate().map(|(at, seat)| {
                let nights =
                    (1..=seat.died_in.unwrap_or(i64::MAX).min(facts.last_night)).filter(|&it| action.is_for_round(it));
                let tries = nights.step_by(action.cooldown.max(1) as usize).count() as i64;
                self.chance_of_role(SeatId::new(at), role) * tries.min(action.uses.unwrap_or(tries)) as f32
            });
            let outsiders = self.prior.share(&roles.outside[usize::from(side)]) * self.prior.seats() as f32;
            (side, (SUCCESS * tries.sum::<f32>() / outsiders.max(1.0)).min(SUCCESS))
        });
        chances.collect()
    }

    /// A seat's percentage chance of fitting a selector, given what it is if nobody has been converted.
    pub(super) fn allow_for_converts(
        &self,
        sight: Sight,
        seat: SeatId,
        selector: &Selector,
        as_dealt: i64,
    ) -> Result<i64, Problem> {
        let mut percent = as_dealt;
        for &(side, chance) in self.conversions.iter().filter(|(_, chance)| *chance > 0.0 && !sight.knows_role(seat)) {
            // A team meets its converts.
            if !matches!(sight.eye, Eye::Seat(me) if sight.sure_team(me) == Some(side)) {
                let roles = self.prior.roles.fitting_on(sight, seat, selector, Some(side))?;
                percent += (chance * (self.rough_percent(seat, &roles) - percent) as f32).round() as i64;
            }
        }
        Ok(percent)
    }
}
