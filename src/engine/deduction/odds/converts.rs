//! The chance that a seat has changed sides unseen. The odds are over roles, and a convert keeps theirs.

use super::facts::PublicFacts;
use super::links::Reading;
use super::model::Odds;
use super::prior::Prior;
use crate::world::Sight;
use pack::state::{RoleIx, SeatId, SeatSet};
use pack::{Category, Problem, ResultField, ResultForm, Says, Selector, Type};

/// How often a night's chance to convert someone comes off.
const SUCCESS: f32 = 0.8;
/// The most that evidence makes of the chance that a seat is a convert.
const SUREST: f32 = 0.99;

/// A role that wins players over to its side.
#[derive(Clone)]
pub struct Conversion {
    pub by: RoleIx,
    /// The chance that it has done so to any one outsider.
    pub chance: f32,
    /// The seats that the eye has learnt are on that side.
    pub learnt: SeatSet,
}

/// What a result about sides says of one [`Conversion`].
#[derive(Clone, Copy)]
pub struct Bearing {
    by: RoleIx,
    /// The chance beforehand that a target was such a convert by then.
    pub before: f32,
    /// Whether such a convert would bear the result out. If not, it would belie it.
    pub is_for: bool,
}

impl Prior {
    /// The conversions up to a night, given each seat's chance of having a role.
    pub fn conversions(&self, facts: &PublicFacts, night: i64, has: impl Fn(SeatId, RoleIx) -> f32) -> Vec<Conversion> {
        let (roles, content) = (&self.roles, &self.roles.content);
        let listed = roles.converters.iter().filter(|(role, _)| self.expected[usize::from(*role)] > 0.0);
        let chances = listed.map(|&(by, action)| {
            let (action, side) = (&content.actions[action], content.roles[by].side);
            let tries = facts.seats.iter().enumerate().map(|(at, seat)| {
                let nights = (1..=seat.died_in.unwrap_or(i64::MAX).min(night)).filter(|&it| action.is_for_round(it));
                let tries = nights.step_by(action.cooldown.max(1) as usize).count() as i64;
                has(SeatId::new(at), by) * tries.min(action.uses.unwrap_or(tries)) as f32
            });
            // Only a team knows whom it need not try.
            let tried = if content.sides[side].meets { &roles.outside[usize::from(side)] } else { &roles.all };
            let outsiders = self.share(tried) * self.seats() as f32;
            let chance = (SUCCESS * tries.sum::<f32>() / outsiders.max(1.0)).min(SUCCESS);
            Conversion { by, chance, learnt: SeatSet::EMPTY }
        });
        chances.filter(|it| it.chance > 0.0).collect()
    }

    /// A result is taken to be about sides if it names no role, and splits no side.
    pub fn bearing_of(&self, facts: &PublicFacts, form: &ResultForm, night: i64, reading: &Reading) -> Option<Bearing> {
        let (content, said) = (&self.roles.content, &reading.said);
        let all = self.conversions(facts, night, |_, role| self.expected[usize::from(role)] / self.seats() as f32);
        let bearing = |it: &Conversion| {
            let is_for = said.contains(it.by) && *reading.counts.start() > 0;
            let is_against = !reading.counts.contains(&usize::from(said.contains(it.by))) && reading.seats.len() == 1;
            (is_for || is_against).then_some(Bearing { by: it.by, before: it.chance, is_for })
        };
        let found = all.iter().filter_map(bearing).min_by_key(|it| !it.is_for)?;
        let names_roles = |field: &ResultField| {
            field.ty != Type::Entry(Category::Side) && field.clues.iter().any(|it| matches!(it.says, Says::Named))
        };
        let is_split = content
            .declared_roles()
            .any(|(ix, role)| !said.contains(ix) && said.iter().any(|other| content.roles[other].side == role.side));
        (!is_split && !form.fields.iter().any(names_roles)).then_some(found)
    }
}

impl Odds {
    /// Each conversion that may have won a seat over, with the chance that it has.
    pub(super) fn conversions_of(&self, seat: SeatId) -> impl Iterator<Item = (&Conversion, f32)> {
        self.conversions.iter().filter(move |_| !self.in_sight.contains(seat)).map(move |it| {
            let (mut most, mut cleared) = (0.0_f32, 0.0_f32);
            for link in &self.links {
                let Some(Bearing { before, is_for, .. }) = link.bearing.filter(|found| found.by == it.by) else {
                    continue;
                };
                let Some(end) = link.targets.iter().find(|end| end.seat == seat) else { continue };
                let [misses, fits, ..] = end.factors;
                match is_for {
                    true if fits > misses => most = most.max(before * fits / misses),
                    true => {}
                    // It says nothing of the nights since.
                    false => cleared = cleared.max(before * (1.0 - fits.min(misses) / fits.max(misses))),
                }
            }
            let chance = if it.learnt.contains(seat) { SUREST } else { (it.chance - cleared).max(0.0) };
            (it, chance.max(most).min(SUREST))
        })
    }

    /// A seat's percentage chance of fitting a selector, given the roles that fit and their chance if it is no convert.
    pub(super) fn allow_for_converts(
        &self,
        sight: Sight,
        seat: SeatId,
        selector: &Selector,
        (dealt, as_dealt): (&[f32], i64),
    ) -> Result<i64, Problem> {
        let (roles, mut percent) = (&self.prior.roles, as_dealt);
        for (it, chance) in self.conversions_of(seat) {
            let fitting = roles.fitting_on(sight, seat, selector, Some(roles.content.roles[it.by].side))?;
            let if_so = self.rough_percent(seat, &fitting);
            if *fitting != *dealt {
                percent = (percent + (chance * (if_so - percent) as f32).round() as i64).clamp(1, 99);
            }
        }
        Ok(percent)
    }
}
