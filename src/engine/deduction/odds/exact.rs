//! Exact odds for a small table, by adding up every deal.
//!
//! Where the meaning of a result depends on who got it, each report ties its two seats together several times over.
//! Belief propagation is then far off, and this is what lets a bot work out that it is, say, always wrong.

use super::model::Odds;
use super::weights::Rows;

/// The most whole and partial deals that are tried.
const MOST_DEALS: usize = 4_000;

struct Count<'a> {
    odds: &'a Odds,
    evidence: Rows,
    /// How many copies of each slot are still free.
    left: Vec<usize>,
    roles: Vec<usize>,
    /// For each seat and role, the weight of the deals that have it.
    found: Rows<f64>,
    tried: usize,
}

impl Odds {
    /// The chance of each seat and role, or none if there are too many deals.
    pub(super) fn enumerate(&self) -> Option<Rows> {
        let (seats, width) = (self.prior.seats(), self.prior.roles.width);
        let (evidence, found) = (self.unlinked(), Rows::new(seats, &vec![0.0; width]));
        let mut count = Count { odds: self, evidence, left: Vec::new(), roles: Vec::new(), found, tried: 0 };
        for list in &self.prior.lists {
            count.left.clone_from(&list.copies);
            count.deal(list.weight_of_a_seating())?;
        }
        let total = Some(count.found[0].iter().sum::<f64>()).filter(|total| *total > 0.0)?;
        let mut chances = Rows::new(seats, &vec![0.0; width]);
        for (chances, found) in chances.iter_mut().zip(count.found.iter()) {
            chances.iter_mut().zip(found).for_each(|(chance, found)| *chance = (found / total) as f32);
        }
        Some(chances)
    }
}

impl Count<'_> {
    /// Gives the next seat each slot and role in turn.
    fn deal(&mut self, weight: f64) -> Option<()> {
        let (odds, seat) = (self.odds, self.roles.len());
        self.tried += 1;
        if seat == odds.prior.seats() {
            let links = odds.links.iter().map(|link| f64::from(link.weight_of(&self.roles, &odds.prior.roles.team)));
            let weight = weight * links.product::<f64>();
            self.found.iter_mut().zip(&self.roles).for_each(|(found, &role)| found[role] += weight);
            return Some(());
        }
        for (slot, chances) in odds.prior.slots.iter().enumerate() {
            for (role, chance) in chances.iter().enumerate() {
                let fit = f64::from(chance * self.evidence[seat][role]);
                let is_twice = || odds.prior.unique.contains(&role.into()) && self.roles.contains(&role);
                if self.left[slot] > 0 && fit > 0.0 && !is_twice() {
                    self.left[slot] -= 1;
                    self.roles.push(role);
                    self.deal(weight * fit)?;
                    self.roles.pop();
                    self.left[slot] += 1;
                }
            }
        }
        (self.tried <= MOST_DEALS).then_some(())
    }
}
