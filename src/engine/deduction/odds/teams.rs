//! Evidence from teams that the table sends out: who backed them, and how they fared.
//!
//! It is about whole sets of seats, so it is weighed on a list of the ways to pick the threats from the table.

use super::links::Reading;
use super::model::Odds;
use pack::Habits;
use pack::state::{Rng, SeatId, SeatSet};
use std::rc::Rc;

/// With more ways than this, so many are drawn by lot.
const MOST_WAYS: usize = 2_000;
/// How often threats who are too few to spoil a mission leave it alone.
const RESTRAINT: f32 = 0.9;

/// Something that the whole table has seen.
#[derive(Clone, Debug)]
pub enum Sign {
    /// These seats spoke for a team, or against it.
    Stand { seats: SeatSet, is_for: bool },
    /// So many of the team worked against it, in this round.
    Spoiled { by: usize, round: i64 },
}

/// Each set of seats that may be the threats, with its weight.
#[derive(Clone, Default)]
pub struct Ways(pub Vec<(SeatSet, f32)>);

impl Ways {
    /// The ways to pick so many of these seats, weighed by what the table has seen.
    pub fn new(seats: usize, threats: usize, signs: &[Reading], habits: &Habits) -> Ways {
        let mut ways = Ways(subsets(seats, threats).into_iter().map(|set| (set, 1.0)).collect());
        for reading in signs {
            ways.0.iter_mut().for_each(|(set, weight)| *weight *= likelihood(reading, *set, habits));
            let most = ways.0.iter().map(|way| way.1).fold(f32::MIN_POSITIVE, f32::max);
            ways.0.iter_mut().for_each(|way| way.1 /= most);
        }
        ways
    }

    /// The same, with each way's weight multiplied by a factor for each of its seats. Those that come to nothing go.
    pub fn times(&self, factors: &[f32]) -> Ways {
        let weigh = |&(set, weight): &(SeatSet, f32)| {
            (set, set.iter().filter_map(|it| factors.get(it.index())).fold(weight, |all, factor| all * factor))
        };
        Ways(self.0.iter().map(weigh).filter(|way| way.1 > 0.0).collect())
    }

    /// The chance that the threats are such a set.
    pub fn chance(&self, holds: impl Fn(SeatSet) -> bool) -> f32 {
        let (inside, all) = self.0.iter().fold((0.0, 0.0), |(inside, all), &(set, weight)| {
            (if holds(set) { inside + weight } else { inside }, all + weight)
        });
        inside / f32::max(all, f32::MIN_POSITIVE)
    }

    /// Each seat's chance of being a threat.
    pub fn by_seat(&self, seats: usize) -> Vec<f32> {
        let (mut shares, total) =
            (vec![0.0; seats], self.0.iter().map(|way| way.1).sum::<f32>().max(f32::MIN_POSITIVE));
        for (set, weight) in &self.0 {
            set.iter().take_while(|seat| seat.index() < seats).for_each(|seat| shares[seat.index()] += weight / total);
        }
        shares
    }
}

fn subsets(seats: usize, size: usize) -> Vec<SeatSet> {
    let mut sets = vec![SeatSet::EMPTY];
    for _ in 0..size {
        let after = |set: SeatSet| set.iter().last().map_or(0, |last| last.index() + 1);
        sets = sets.iter().flat_map(|&set| (after(set)..seats).map(move |at| set | SeatId::new(at).into())).collect();
        if sets.len() > 10 * MOST_WAYS {
            let (mut dice, mut all) = (Rng::new(0), Vec::from_iter((0..seats).map(SeatId::new)));
            let mut draw = |_| (dice.shuffle(&mut all), all[..size].iter().copied().collect()).1;
            return (0..MOST_WAYS).map(&mut draw).collect();
        }
    }
    sets
}

/// How likely a sign is, if these are the threats.
fn likelihood(reading: &Reading, threats: SeatSet, habits: &Habits) -> f32 {
    let aboard = (reading.seats & threats).len();
    match reading.sign {
        Some(Sign::Stand { seats, is_for }) => {
            let suits_the_honest = is_for == (aboard < reading.enough);
            let serving_their_side = if suits_the_honest { seats - threats } else { seats & threats };
            habits.vote_odds().powi(serving_their_side.len() as i32)
        }
        Some(Sign::Spoiled { by, .. }) if by > aboard => 0.0,
        Some(Sign::Spoiled { by, round }) => {
            let passes = if aboard < reading.enough { RESTRAINT } else { habits.hide / round.max(1) as f32 };
            // Those who know each other spoil it no more than they must.
            let spare = by.saturating_sub(reading.enough) as i32;
            match (aboard, by) {
                (0, _) => 1.0,
                (_, 0) => passes.max(0.02),
                _ => (1.0 - passes).max(0.02) * 0.5_f32.powi(spare),
            }
        }
        None => 1.0,
    }
}

impl Odds {
    /// Weighs the table's ways by what this eye knows of roles, and brings each seat's odds into line with them.
    pub(super) fn weigh_teams(&mut self, table: &Ways) {
        let (threat, seats) = (self.prior.roles.threat.clone(), self.prior.seats());
        let before: Vec<f32> =
            (0..seats).map(|at| self.share(SeatId::new(at), &threat).clamp(1e-6, 1.0 - 1e-6)).collect();
        let factors: Vec<f32> =
            before.iter().map(|it| if *it < 1e-4 { 0.0 } else { (it / (1.0 - it)).min(1e6) }).collect();
        let mut ways = table.times(&factors);
        ways.0.retain(|(set, _)| self.groups.iter().all(|(group, threats)| (*set & *group).len() == *threats));
        for ((room, before), after) in
            self.room.iter_mut().zip(before).zip(ways.by_seat(seats)).filter(|_| !ways.0.is_empty())
        {
            let after = after.clamp(1e-7, 1.0 - 1e-7);
            let factors = [(1.0 - after) / (1.0 - before), after / before];
            room.iter_mut().zip(&*threat).for_each(|(room, is_threat)| *room *= factors[*is_threat as usize]);
        }
        self.ways = Some(Rc::new(ways));
    }

    /// How well a seat has judged the teams so far, as the logarithm of the odds that it knows these to be the threats.
    pub fn foresight(&self, seat: SeatId, threats: SeatSet) -> f32 {
        let is_right = |it: &&Reading| matches!(it.sign, Some(Sign::Stand { seats, is_for }) if seats.contains(seat) && is_for == ((it.seats & threats).len() < it.enough));
        let right = self.table_ways.iter().flat_map(|table| &table.0).filter(is_right).count();
        right as f32 * libm::logf(self.prior.roles.content.evidence.habits.vote_odds())
    }

    /// The ways to pick the threats as this eye weighs them, in a game whose results are about teams.
    pub fn ways(&self) -> Option<&Ways> {
        self.ways.as_deref()
    }
}
