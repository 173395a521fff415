//! The chance that a seat has changed sides unseen. The odds are over roles, and a convert keeps theirs.

use super::facts::PublicFacts;
use super::links::{Link, Reading};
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

    /// See [`Link::converter`]. A result is taken to be about sides if it names no role, and splits no side.
    pub fn converter_behind(
        &self,
        facts: &PublicFacts,
        form: &ResultForm,
        night: i64,
        reading: &Reading,
    ) -> Option<(RoleIx, f32)> {
        let (content, said) = (&self.roles.content, &reading.said);
        let all = self.conversions(facts, night, |_, role| self.expected[usize::from(role)] / self.seats() as f32);
        let found = all.into_iter().find(|it| said.contains(it.by) && *reading.counts.start() > 0)?;
        let names_roles = |field: &ResultField| {
            field.ty != Type::Entry(Category::Side) && field.clues.iter().any(|it| matches!(it.says, Says::Named))
        };
        let is_split = content
            .declared_roles()
            .any(|(ix, role)| !said.contains(ix) && said.iter().any(|other| content.roles[other].side == role.side));
        (!is_split && !form.fields.iter().any(names_roles)).then_some((found.by, found.chance))
    }
}

impl Odds {
    /// Each conversion that may have won a seat over, with the chance that it has.
    pub(super) fn conversions_of(&self, seat: SeatId) -> impl Iterator<Item = (&Conversion, f32)> {
        self.conversions.iter().filter(move |_| !self.in_sight.contains(seat)).map(move |it| {
            let by_result = |link: &Link| {
                let (_, before) = link.converter.filter(|(by, _)| *by == it.by)?;
                let [misses, fits, ..] = link.targets.iter().find(|end| end.seat == seat)?.factors;
                (fits > misses).then_some(before * fits / misses)
            };
            let chance = if it.learnt.contains(seat) { SUREST } else { it.chance };
            (it, self.links.iter().filter_map(by_result).fold(chance, f32::max).min(SUREST))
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
