//! One deal from a plan: which seat gets which role, and which cards are spare.

use super::Plan;
use crate::game::deal::Dealer;
use crate::game::decks::{self, Deck};
use pack::state::{Rng, RoleIx, mix};
use pack::{ErrorKind, Result};

/// How often the cards are dealt in search of spare ones that the pack can do without.
const SPARE_REDEALS: u64 = 50;

impl Plan {
    /// Each seat's role under a seed.
    pub fn deal(&self, seed: u64) -> Result<Vec<RoleIx>> {
        let mut cards = self.deal_cards(seed)?;
        cards.truncate(self.fixed.len());
        Ok(cards)
    }

    /// Each seat's role, and then the spare cards. If the pack refuses the roles that are left, the cards are dealt again.
    fn deal_cards(&self, seed: u64) -> Result<Vec<RoleIx>> {
        let mut cards = self.shuffle(seed)?;
        let may_refuse = self.setup.spare() > 0 && self.setup.rules.hook(None, "check_deal", 0).is_some();
        for again in (1..SPARE_REDEALS).filter(|_| may_refuse) {
            if !self.start(seed, &cards, false).is_err_and(|error| error.kind() == ErrorKind::Refused) {
                break;
            }
            cards = self.shuffle(mix(seed, again))?;
        }
        Ok(cards)
    }

    fn shuffle(&self, seed: u64) -> Result<Vec<RoleIx>> {
        let (content, mut lots) = (&self.setup.rules.content, Rng::labelled(seed, "the list"));
        let Some((deck, dealer)) = self.decks.get(decks::draw_by_chance(self.decks.iter().map(|it| &it.0), &mut lots))
        else {
            return Ok(self.fixed.iter().flatten().copied().collect());
        };
        if let Some(dealer) = dealer {
            return self.hand_out(seed, deck, dealer);
        }
        let (deck, dealer) = deck.draw_variant(content, &self.constraints(self.setup.mode()?), &mut lots)?;
        self.hand_out(seed, &deck, &dealer)
    }

    fn hand_out(&self, seed: u64, deck: &Deck, dealer: &Dealer) -> Result<Vec<RoleIx>> {
        let (content, mut dice) = (&self.setup.rules.content, Rng::labelled(seed, "the deal"));
        let by_slot = match self.unchanged.as_ref().filter(|_| self.decks.len() == 1) {
            Some(unchanged) => {
                let wished = unchanged.deal(content, &mut dice, &[])?;
                dealer.deal(content, &mut Rng::labelled(seed, "the included"), &wished)?
            }
            None => dealer.deal(content, &mut dice, &[])?,
        };
        let mut drawn = Vec::from_iter(by_slot.into_iter().zip(&deck.cards).filter(|(_, card)| card.seat.is_none()));
        let mut spare = Vec::new();
        // An included role is never spare.
        for _ in 0..self.setup.spare() {
            let free = Vec::from_iter((0..drawn.len()).filter(|&at| !drawn[at].1.is_taken));
            spare.extend(free.get(dice.below(free.len())).map(|&at| drawn.remove(at).0));
        }
        dice.shuffle(&mut drawn);
        Ok(self.fixed.iter().filter_map(|fixed| fixed.or_else(|| Some(drawn.pop()?.0))).chain(spare).collect())
    }

    /// The spare cards of a game whose seats have these roles: what the seed's deal has left without them.
    pub(super) fn left_over(&self, seed: u64, roles: &[RoleIx]) -> Result<Vec<RoleIx>> {
        let (content, mut left) = (&self.setup.rules.content, self.deal_cards(seed)?);
        let mut take = |role: &&RoleIx| left.iter().position(|it| it == *role).map(|at| left.remove(at)).is_none();
        // A role that the deal lacks takes the place of one of its side.
        for &role in Vec::from_iter(roles.iter().filter(&mut take)) {
            left.remove(left.iter().position(|&it| content.roles[it].side == content.roles[role].side).unwrap_or(0));
        }
        Ok(left)
    }
}
