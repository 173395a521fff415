//! Odds over hidden roles, from what one eye can know. It names no game: the pack says what evidence means.
//!
//! Each seat has a weight for each role. [`seating`] makes those weights agree with the role list, and [`links`] with
//! what one seat says of another. The two take turns (belief propagation), which is quick enough for bots.
//! For anyone else, [`sampling`] then corrects the result. The game's dice are never drawn.

mod certainty;
mod claims;
mod converts;
mod exact;
mod facts;
mod invent;
mod links;
mod model;
mod prior;
mod reasons;
mod sampling;
mod seating;
mod teams;
#[cfg(test)]
mod tests;
mod votes;
mod weights;

use crate::world::{Eye, Sight};
use facts::{PrivateFacts, PublicFacts};
use pack::state::{ActionIx, Audience, Report, RoleIx, SeatId, SeatSet};
use pack::{Content, Problem, RoleSet, Selector};
use prior::{Prior, Roles};
use std::rc::Rc;

pub use {model::Odds, teams::Ways};

/// What the odds need to know about a pack's scripts.
#[derive(Default)]
pub struct ScriptFacts {
    /// For each kind of result, the roles whose scripts produce it.
    pub receivers: Vec<RoleSet>,
    /// For each kind of result, the roles that may grant others an action that gives it.
    pub givers: Vec<RoleSet>,
    /// Whether roles may change, or be shown falsely, in ways that `[deal.odds]` does not list.
    pub has_surprises: bool,
    /// The roles that bring others over to their side, each with the action that does it.
    pub converters: Vec<(RoleIx, ActionIx)>,
    /// For each kind of result, the roles that get it from an action with limits, each with that action.
    pub rationed: Vec<Vec<(RoleIx, ActionIx)>>,
    pub killers: RoleSet,
    pub protectors: RoleSet,
}

/// How much work goes into the odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// For `odds` and for rules.
    Full,
    /// For bots, which ask hundreds of times in a game.
    Quick,
}

/// Works out odds, and caches them until the evidence changes.
pub struct Oddsmaker {
    roles: Rc<Roles>,
    prior: Option<Rc<Prior>>,
    /// One for each kind of [`Care`].
    tables: [Option<Known>; 2],
    /// A buffer for the current facts, which are compared with those of the cached odds.
    latest: PublicFacts,
}

struct Known {
    facts: PublicFacts,
    /// The public odds that each seat's odds start from, and those odds after [`Odds::finished`].
    public: Rc<Odds>,
    finished: Option<Rc<Odds>>,
    private: Vec<(PrivateFacts, Rc<Odds>)>,
}

impl Oddsmaker {
    pub fn new(content: &Rc<Content>, scripts: ScriptFacts) -> Oddsmaker {
        let roles = Rc::new(Roles::new(content, scripts));
        Oddsmaker { roles, prior: None, tables: Default::default(), latest: PublicFacts::default() }
    }

    /// Whether a seat's claimed role gets results, and a night has passed since its latest report.
    pub fn owes_result(&self, sight: Sight, seat: SeatId) -> bool {
        self.roles.owed_result(sight, seat).is_some()
    }

    /// The dead seat that such a result would be about, if that role learns of the dead.
    pub fn owed_spirit(&self, sight: Sight, seat: SeatId) -> Option<SeatSet> {
        self.roles.owed_spirit(sight, seat)
    }

    /// The roles whose own ability gives the result with this index.
    pub fn receivers(&self, result: usize) -> &RoleSet {
        &self.roles.results[result].receivers
    }

    /// The odds as an eye sees them, or as a `poser` makes out that it does. `results` are all the game's, each with
    /// who heard it.
    pub fn odds(
        &mut self,
        sight: Sight,
        results: &[(Audience, Rc<Report>)],
        care: Care,
        poser: Option<SeatId>,
    ) -> Rc<Odds> {
        self.latest.gather(Sight { eye: Eye::Public, ..sight }, results);
        let table = &mut self.tables[care as usize];
        table.take_if(|known| known.facts != self.latest);
        let known = table.get_or_insert_with(|| {
            self.prior.take_if(|prior| !prior.is_for(&self.latest));
            let prior = self.prior.get_or_insert_with(|| Rc::new(Prior::new(&self.roles, &self.latest)));
            let public = Rc::new(Odds::public(prior, &self.latest, care));
            Known { facts: self.latest.clone(), public, finished: None, private: Vec::new() }
        });
        let facts = match sight.eye {
            Eye::Seat(me) => Some(PrivateFacts::gather(sight, me, results)),
            _ => poser.and_then(|poser| PrivateFacts::posed(sight, poser)),
        };
        let Some(facts) = facts else {
            return known.finished.get_or_insert_with(|| known.public.clone().finished(care)).clone();
        };
        if let Some((_, odds)) = known.private.iter().find(|(kept, _)| *kept == facts) {
            return odds.clone();
        }
        let odds = Rc::new(known.public.private(&known.facts, &facts, care)).finished(care);
        known.private.retain(|(kept, _)| (kept.me, kept.is_posed) != (facts.me, facts.is_posed));
        known.private.push((facts, odds.clone()));
        odds
    }
}

/// Seats, each with a whole percentage.
pub type Chances = smallvec::SmallVec<[(SeatId, i64); 16]>;

impl Odds {
    /// The chance, from 0 to 1, that a seat is a threat, by its role or because evidence points to it as a convert.
    /// The chance that any seat is one is left out: it ranks nobody, and lets a bot's whims outweigh what it knows.
    pub fn threat(&self, seat: SeatId) -> f32 {
        let threats = &self.prior.roles.threat;
        self.conversions_of(seat).fold(self.share(seat, threats), |all, (it, chance)| {
            all + (chance - it.chance) / (1.0 - it.chance) * (threats[usize::from(it.by)] - all)
        })
    }

    /// The chance that a seat has a role, with any modifiers.
    pub fn chance_of_plain_role(&self, seat: SeatId, role: RoleIx) -> f32 {
        let roles = &self.prior.roles;
        self.share(seat, &roles.mask(&RoleSet::of(&roles.content, |_, it| it.plain == role)))
    }

    pub fn rank(&self, role: RoleIx) -> usize {
        self.prior.rank(role)
    }

    pub fn is_single(&self, role: RoleIx) -> bool {
        self.prior.single.contains(role)
    }

    pub fn expects_a_protector(&self, among: SeatSet) -> bool {
        among.iter().map(|seat| self.share(seat, &self.prior.roles.protectors)).sum::<f32>() > 0.3
    }

    /// How likely each seat is to fit a selector, or why that cannot be said. With `proves`, a chance that the role
    /// list makes certain is exactly 0 or 100. That is slow, and seldom matters when seats are only compared.
    pub fn chances(
        &self,
        sight: Sight,
        seats: SeatSet,
        selector: &Rc<Selector>,
        proves: bool,
    ) -> Result<Chances, Problem> {
        let (mut chances, mut common) = (Chances::new(), None);
        let is_alike = prior::is_alike_for_all(sight, selector);
        for seat in seats {
            let roles = common.take().map_or_else(|| self.prior.roles.fitting(sight, seat, selector), Ok)?;
            let as_dealt = if proves { self.percent(seat, &roles) } else { self.rough_percent(seat, &roles) };
            chances.push((seat, self.allow_for_converts(sight, seat, selector, (&roles, as_dealt))?));
            common = is_alike.then_some(roles);
        }
        Ok(chances)
    }
}

/// How likely one seat is to fit a selector, as [`Odds::chances`] gives it with `proves`.
pub fn chance(odds: &Odds, sight: Sight, seat: SeatId, selector: &Rc<Selector>) -> Result<i64, Problem> {
    Ok(odds.chances(sight, seat.into(), selector, true)?[0].1)
}
