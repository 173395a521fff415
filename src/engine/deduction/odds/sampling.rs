//! Corrects the odds where links form loops, in which belief propagation counts evidence twice.
//!
//! This is a Metropolis walk over deals. At each step two or three seats swap slots and draw new roles from their own
//! evidence, and the step is accepted by the ratio of the deals' weights. The seed is fixed, so the same facts give the
//! same odds.

use super::Care;
use super::links::Link;
use super::model::{Odds, STRAY};
use super::weights::{Rows, dot, normalize};
use pack::state::Rng;
use smallvec::SmallVec;
use std::rc::Rc;

const STEPS_PER_SEAT: usize = 8_000;
const FEWEST_STEPS: usize = 80_000;
/// The first `1 / WARM_UP` of the walk is discarded, since it depends on the starting deal.
const WARM_UP: usize = 10;
/// The weight of a deal that has a unique role twice. It is not 0, since the facts may contradict the list.
const TWICE: f32 = 1e-6;

struct Walk<'a> {
    odds: &'a Odds,
    /// For each seat and slot, the running total of the weights of the roles that it could have there.
    choices: Vec<Vec<Vec<(usize, f32)>>>,
    /// For each seat, the links that it is in.
    links: Vec<Vec<&'a Link>>,
    /// The list that the deal is from.
    list: usize,
    slots: Vec<usize>,
    roles: Vec<usize>,
    dice: Rng,
}

impl Odds {
    /// Whether seats depend on each other: the list has a unique role, or a link joins two seats of unknown role.
    fn has_ties(&self) -> bool {
        let open = |link: &Link| link.ends().filter(|end| !self.knowledge[end.seat.index()].is_role()).count();
        !self.prior.unique.is_empty() || self.links.iter().any(|link| open(link) > 1)
    }

    /// Each seat's own evidence, without what links and other seats have added to it.
    pub(super) fn unlinked(&self) -> Rows {
        let mut evidence = self.evidence.clone();
        self.links.iter().for_each(|link| link.undo(&mut evidence, &self.prior.roles.team));
        for (row, crowding) in evidence.iter_mut().zip(self.crowding.iter()) {
            self.prior.unique.iter().zip(crowding).for_each(|(&role, factor)| row[usize::from(role)] /= factor);
            normalize(row);
        }
        evidence
    }

    /// These odds, corrected if they need it and are asked for with full care.
    pub(super) fn finished(mut self: Rc<Odds>, care: Care) -> Rc<Odds> {
        let is_conditional = self.prior.seats() > 0 && self.links.iter().any(|link| link.is_conditional);
        if let Some(chances) = is_conditional.then(|| self.enumerate()).flatten() {
            Rc::make_mut(&mut self).correct(&chances, 1e-6);
        } else if care == Care::Full && self.prior.seats() > 0 && self.has_ties() {
            Rc::make_mut(&mut self).sample();
        }
        if let Some(table) = self.table_ways.clone() {
            Rc::make_mut(&mut self).weigh_teams(&table.1);
        }
        self
    }

    /// Sets each seat's room so that its odds are how often the walk finds it with each role.
    fn sample(&mut self) {
        let seats = self.prior.seats();
        let (mut walk, steps) = (Walk::new(self), (seats * STEPS_PER_SEAT).max(FEWEST_STEPS));
        let mut found = Rows::new(seats, &vec![0.0; self.prior.roles.width]);
        for step in 0..steps {
            walk.step();
            if self.prior.lists.len() > 1 {
                walk.change_list();
            }
            if step >= steps / WARM_UP && step % seats == 0 {
                found.iter_mut().zip(&walk.roles).for_each(|(counts, &role)| counts[role] += 1.0_f32);
            }
        }
        // The earlier estimate counts as one more sample, so that no role's room is 0.
        self.correct(&found, 1.0);
    }

    /// Sets each seat's room so that its odds are in proportion to `found`, plus `kept` times the odds so far.
    fn correct(&mut self, found: &Rows, kept: f32) {
        for ((room, evidence), found) in self.room.iter_mut().zip(self.evidence.iter()).zip(found.iter()) {
            let total = dot(evidence, room).max(f32::MIN_POSITIVE);
            for ((room, &evidence), found) in room.iter_mut().zip(evidence).zip(found) {
                *room = kept * *room / total + if evidence > 1e-30 { found / evidence } else { 0.0 };
            }
        }
    }
}

impl Walk<'_> {
    fn new(odds: &Odds) -> Walk<'_> {
        let (prior, unlinked) = (&odds.prior, odds.unlinked());
        let choices = |evidence: &[f32], slot: &[f32]| {
            let fit = dot(evidence, slot);
            // A seat that no role of the slot suits can still be put there, at a great cost.
            let weights =
                evidence.iter().zip(slot).map(|(weight, chance)| weight * if fit > STRAY { *chance } else { STRAY });
            let possible = weights.enumerate().filter(|(_, weight)| *weight > 0.0);
            possible
                .scan(0.0, |total, (role, weight)| Some((role, *total + weight)).inspect(|it| *total = it.1))
                .collect()
        };
        let is_in = |link: &Link, seat: usize| link.ends().any(|end| end.seat.index() == seat);
        let likeliest = |row: &[f32]| (0..row.len()).max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap_or(0);
        let mut walk = Walk {
            odds,
            choices: unlinked.iter().map(|own| prior.slots.iter().map(|slot| choices(own, slot)).collect()).collect(),
            links: (0..prior.seats())
                .map(|seat| odds.links.iter().filter(|link| is_in(link, seat)).collect())
                .collect(),
            list: 0,
            slots: prior.lists[0]
                .copies
                .iter()
                .enumerate()
                .flat_map(|(slot, &copies)| std::iter::repeat_n(slot, copies))
                .collect(),
            roles: unlinked.iter().map(likeliest).collect(),
            dice: Rng::new(0),
        };
        (0..prior.seats()).for_each(|seat| walk.draw_role(seat));
        walk
    }

    /// A number from 0 up to 1.
    fn fraction(&mut self) -> f32 {
        self.dice.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// How well a slot suits a seat, over all its roles.
    fn fit(&self, seat: usize, slot: usize) -> f64 {
        self.choices[seat][slot].last().map_or(f32::MIN_POSITIVE, |(_, total)| *total).into()
    }

    fn draw_role(&mut self, seat: usize) {
        let (fraction, choices) = (self.fraction(), &self.choices[seat][self.slots[seat]]);
        let Some(&(last, total)) = choices.last() else { return };
        self.roles[seat] = choices.iter().find(|(_, sum)| *sum > fraction * total).map_or(last, |(role, _)| *role);
    }

    /// The product of the factors of the deal's weight that depend on these seats.
    fn weight(&self, seats: &[usize]) -> f64 {
        let (prior, mut weight) = (&self.odds.prior, 1.0);
        for (at, &seat) in seats.iter().enumerate() {
            let is_new = |link: &&&Link| !link.ends().any(|end| seats[..at].contains(&end.seat.index()));
            let links = self.links[seat].iter().filter(is_new);
            weight *= self.fit(seat, self.slots[seat]);
            weight *= links.map(|link| f64::from(link.weight_of(&self.roles, &prior.roles.team))).product::<f64>();
        }
        let holders = |role: usize| self.roles.iter().filter(|&&held| held == role).count() as i32;
        prior
            .unique
            .iter()
            .fold(weight, |weight, &role| weight * f64::from(TWICE).powi((holders(role.into()) - 1).max(0)))
    }

    fn step(&mut self) {
        let mut seats: SmallVec<[usize; 3]> = SmallVec::new();
        for _ in 0..2 + self.dice.below(2) {
            let seat = self.dice.below(self.slots.len());
            if !seats.contains(&seat) {
                seats.push(seat);
            }
        }
        let next = seats.iter().cycle().skip(1).take(seats.len());
        let slots: SmallVec<[usize; 3]> = next.map(|&seat| self.slots[seat]).collect();
        self.try_slots(&seats, &slots, 1.0);
    }

    /// A step to another list, in which the slots that it lacks make way for those that it adds.
    fn change_list(&mut self) {
        let (lists, other) = (&self.odds.prior.lists, self.dice.below(self.odds.prior.lists.len()));
        let (mut seats, mut slots) = (Vec::new(), Vec::new());
        for (slot, (&had, &has)) in lists[self.list].copies.iter().zip(&lists[other].copies).enumerate() {
            let mut holders: Vec<usize> = (0..self.slots.len()).filter(|&seat| self.slots[seat] == slot).collect();
            self.dice.shuffle(&mut holders);
            seats.extend(holders.into_iter().skip(has));
            slots.extend(std::iter::repeat_n(slot, has.saturating_sub(had)));
        }
        self.dice.shuffle(&mut slots);
        if self.try_slots(&seats, &slots, lists[other].chance / lists[self.list].chance) {
            self.list = other;
        }
    }

    /// Gives some seats new slots and roles, and keeps them by the ratio of the deals' weights, times `odds`.
    fn try_slots(&mut self, seats: &[usize], slots: &[usize], odds: f64) -> bool {
        let old: SmallVec<[(usize, usize); 3]> =
            seats.iter().map(|&seat| (self.slots[seat], self.roles[seat])).collect();
        let before = self.weight(seats);
        for (&seat, &slot) in seats.iter().zip(slots) {
            self.slots[seat] = slot;
            self.draw_role(seat);
        }
        let is_kept = f64::from(self.fraction()) * before < self.weight(seats) * odds;
        if !is_kept {
            seats.iter().zip(old).for_each(|(&seat, held)| (self.slots[seat], self.roles[seat]) = held);
        }
        is_kept
    }
}
