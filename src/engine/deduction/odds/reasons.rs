//! Why a seat's odds are what they are: how far each piece of evidence moves them.

use super::links::LinkKind;
use super::model::Odds;
use super::weights::{Row, scale_quarters, share_of};
use crate::world::{Eye, Sight};
use pack::state::{Ground, Reason, RoleIx, SeatId};

/// Evidence that changes the odds by less than this factor is not worth a word.
const NOTABLE: f32 = 1.2;

impl Odds {
    /// What makes a seat more or less of a threat, strongest first.
    pub fn reasons(&self, sight: Sight, seat: SeatId) -> Vec<Reason> {
        if self.knowledge[seat.index()].is_role() {
            return Vec::new();
        }
        let (prior, testimony) = (&self.prior, &sight.state.testimony);
        let (roles, claim) = (&prior.roles, testimony.claim(seat).map(|claim| claim.role));
        let mut found: Vec<(f32, Reason)> = Vec::new();
        let mut note = |shift: f32, grounds: [Ground; 2], other| {
            let ground = grounds[usize::from(shift < 0.0)];
            found.push((shift.abs(), Reason { about: seat, ground, claim, other }));
        };
        if let Some(role) = claim.and_then(|id| roles.content.roles.position(&id)).map(|it| prior.gist_of(it)) {
            let (against, rival) = self.against_claim(sight, seat, role);
            note(self.claim_shift(sight, seat, role), [against, Ground::Fits], rival);
        }
        if prior.is_inconsistent(testimony, seat) {
            note(self.shift(seat, |weights| prior.weigh_inconsistency(weights)), [Ground::Changed; 2], None);
        }
        let viewer = if let Eye::Seat(me) = sight.eye { Some(me) } else { None };
        for link in &self.links {
            let Some(end) = link.ends().find(|end| end.seat == seat) else { continue };
            let shift = self.shift(seat, |weights| scale_quarters(weights, &end.roles, &roles.team, end.factors));
            let only_target = (link.targets.len() == 1).then(|| link.targets[0].seat);
            // A spare card is no one to name.
            let only_target = only_target.filter(|target| target.index() < sight.state.seats.len());
            // A known liar's charge helps its target, but cannot be cited as speaking for them.
            let is_as_said = link.is_against == (shift > 0.0);
            match (link.speaker.as_ref().map(|speaker| speaker.seat).or(viewer), link.kind) {
                (speaker, LinkKind::Result) if speaker != Some(seat) && (is_as_said || link.targets.len() > 1) => {
                    note(shift, [Ground::Exposed, Ground::Cleared], speaker)
                }
                (speaker, LinkKind::Word) if speaker != Some(seat) && is_as_said => {
                    note(shift, [Ground::Accused, Ground::Backed], speaker)
                }
                (speaker, _) if speaker != Some(seat) => {}
                (_, LinkKind::Result) => note(shift, [Ground::Disproved, Ground::BorneOut], only_target),
                (_, LinkKind::Word) => note(shift, [Ground::Misjudged, Ground::BorneOut], only_target),
            }
        }
        found.retain(|(shift, _)| *shift >= libm::logf(NOTABLE));
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut reasons: Vec<Reason> = found.into_iter().map(|(_, reason)| reason).collect();
        reasons.dedup();
        reasons
    }

    /// The logarithm of what a piece of evidence multiplies the seat's odds of being a threat by.
    fn shift(&self, seat: SeatId, weigh: impl Fn(&mut [f32])) -> f32 {
        let roles = &self.prior.roles;
        let mut factors = Row::from_elem(1.0, roles.width);
        weigh(&mut factors);
        let mut without = Row::from_slice(&self.evidence[seat.index()]);
        without.iter_mut().zip(&factors).for_each(|(weight, by)| *weight /= by.max(1e-9));
        log_odds(self.share(seat, &roles.threat))
            - log_odds(share_of(&without, &self.room[seat.index()], &roles.threat))
    }

    /// As [`Odds::shift`] for a claim, but relative to the average living seat. Making no claim would be a poor
    /// baseline, since other seats' claims make silence look bad.
    fn claim_shift(&self, sight: Sight, seat: SeatId, role: RoleIx) -> f32 {
        let (roles, living) = (&self.prior.roles, sight.state.living);
        let mut weights = Row::from_slice(&roles.all);
        self.prior.weigh_claim(&mut weights, role);
        let usual = living.iter().map(|seat| self.share(seat, &roles.threat)).sum::<f32>() / living.len().max(1) as f32;
        log_odds(share_of(&weights, &self.room[seat.index()], &roles.threat)) - log_odds(usual)
    }

    /// What to say against a claim that is not believed.
    pub fn against_claim(&self, sight: Sight, seat: SeatId, role: RoleIx) -> (Ground, Option<SeatId>) {
        let (state, roles) = (sight.state, &self.prior.roles);
        let id = roles.content.roles[role].label.id;
        let others = state.present - seat.into();
        let shows_it = |other: &SeatId| {
            state
                .seat(*other)
                .shown
                .is_some_and(|shown| shown.role.is_some_and(|it| roles.content.would_claim(it, role)))
        };
        let claims_it = |other: &SeatId| state.testimony.claim(*other).is_some_and(|claim| claim.role == id);
        let is_common = self.prior.expected_claimants(role) > 1.5;
        match ((others - state.living).iter().find(shows_it), (others & state.living).iter().find(claims_it)) {
            _ if roles.threat[usize::from(role)] == 1.0 => (Ground::Confessed, None),
            _ if roles.claimants[usize::from(role)].is_empty() => (Ground::NoRoom, None),
            (Some(dead), _) if self.prior.single.contains(role) => (Ground::Taken, Some(dead)),
            (_, Some(rival)) if !is_common => (Ground::Rival, Some(rival)),
            _ => (Ground::NoRoom, None),
        }
    }
}

fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(1e-5, 1.0 - 1e-5);
    libm::logf(chance / (1.0 - chance))
}
