//! What players have said, as evidence: their claims, their reports and their bare words.

use super::facts::PublicFacts;
use super::links::{Link, LinkKind, Source};
use super::model::Odds;
use super::prior::Prior;
use super::weights::dot;
use pack::state::{RoleIx, SeatId, Testimony};
use smallvec::SmallVec;

/// How often an honest player lies about their role, and how often a liar tells the truth about theirs.
const HONEST_LIE: f32 = 0.01;
const CONFESSION: f32 = 0.1;
/// How much less often an honest player's story changes or fails to add up than a liar's.
const INCONSISTENCY: f32 = 0.2;
/// How often the holder of a role says nothing while others take up all the room for it.
const SILENCE: f32 = 0.25;
/// How much more readily a stooge claims a power than a threat does.
const STOOGE: f32 = 5.0;

impl Odds {
    pub(super) fn hear(&mut self, facts: &PublicFacts, testimony: &Testimony) {
        let prior = self.prior.clone();
        let (roles, content) = (&prior.roles, &prior.roles.content);
        let mut claims = vec![None; facts.seats.len()];
        for (seat, claim) in testimony.claims() {
            let Some(role) = content.roles.position(&claim.role).map(|it| prior.gist_of(it)) else { continue };
            claims[seat.index()] = Some(role);
            prior.weigh_claim(&mut self.evidence[seat.index()], role);
            if prior.is_inconsistent(testimony, *seat) {
                prior.weigh_inconsistency(&mut self.evidence[seat.index()]);
            }
        }
        let is_full = |role: RoleIx| {
            let made = claims.iter().flatten().filter(|&&it| it == role).count() as f32;
            prior.single.contains(role)
                || (roles.ranks[usize::from(role)] > 0
                    && made > 1.0
                    && made >= prior.expected_claimants(role)
                    && prior.lists.len() == 1)
        };
        let contested: Vec<RoleIx> = claims.iter().flatten().copied().filter(|&role| is_full(role)).collect();
        for (at, seat) in facts.seats.iter().enumerate().filter(|(at, _)| claims[*at].is_none()) {
            let row = &mut self.evidence[at];
            let result =
                testimony.reports_by(SeatId::new(at)).find_map(|it| content.evidence.results.position(&it.event));
            match result {
                // To report is to claim some role that gets such results.
                Some(result) => prior.weigh_assertion(row, &prior.sources(result)[0]),
                None if seat.is_alive => contested
                    .iter()
                    .flat_map(|&it| &roles.claimants[usize::from(it)])
                    .for_each(|&role| row[role] = SILENCE),
                None => {}
            }
        }
        for (seat, _) in testimony.claims() {
            prior.weigh_limits(&mut self.evidence[seat.index()], testimony, *seat);
        }
        for (speaker, report) in testimony.reports() {
            Link::of_result(&prior, facts, Source::Speaker(*speaker), report, &mut self.links);
        }
        let results = self.links.len();
        for (target, seat) in facts.seats.iter().enumerate().map(|(at, seat)| (SeatId::new(at), seat)) {
            for (speaker, is_against) in [(seat.accuser, true), (seat.backer, false)] {
                let has_reported = |speaker: &SeatId| {
                    let is_about = |link: &&Link| link.kind == LinkKind::Result && link.targets[0].seat == target;
                    self.links[..results]
                        .iter()
                        .filter(is_about)
                        .flat_map(|it| &it.speaker)
                        .any(|it| it.seat == *speaker)
                };
                let speaker = speaker.filter(|speaker| !has_reported(speaker));
                self.links.extend(speaker.map(|speaker| Link::word(&prior, speaker, target, is_against)));
            }
        }
    }
}

impl Prior {
    /// How much a claim of a role matters. A name that only one seat can have counts as a power, since it clears that seat.
    pub fn rank(&self, role: RoleIx) -> usize {
        let clears = self.roles.content.evidence.has_claims && self.single.contains(role);
        let is_knowable = !self.roles.claimants[usize::from(role)].is_empty();
        if is_knowable { self.roles.ranks[usize::from(role)].max(clears.into()) } else { 0 }
    }

    /// Multiplies a seat's weights by the chance that it would claim this role.
    pub fn weigh_claim(&self, weights: &mut [f32], role: RoleIx) {
        let (at, honest) = (usize::from(role), &self.roles.honest);
        let if_true = |&own: &usize| (own, weights[own] * if honest[at] == 1.0 { 1.0 } else { CONFESSION });
        let truthful: SmallVec<[(usize, f32); 2]> = self.roles.claimants[at].iter().map(if_true).collect();
        let boldness = if self.rank(role) > 0 { STOOGE - 1.0 } else { 0.0 };
        for ((weight, honest), stooge) in weights.iter_mut().zip(&**honest).zip(&*self.roles.stooges) {
            *weight *= (self.lies[at] * (1.0 - honest * (1.0 - HONEST_LIE) + stooge * boldness)).min(1.0);
        }
        truthful.into_iter().for_each(|(own, weight)| weights[own] = weight);
    }

    /// As [`Prior::weigh_claim`], for a seat that only implies that it has one of these roles.
    fn weigh_assertion(&self, weights: &mut [f32], roles: &[f32]) {
        let lie = dot(&self.lies, roles).min(1.0);
        for ((weight, honest), fits) in weights.iter_mut().zip(&*self.roles.honest).zip(roles) {
            *weight *= if honest * fits == 1.0 { 1.0 } else { lie * (1.0 - honest * (1.0 - HONEST_LIE)) };
        }
    }

    /// Lowers the weight of each role whose limits would not have let it get all that a seat has reported.
    fn weigh_limits(&self, weights: &mut [f32], testimony: &Testimony, seat: SeatId) {
        let content = &self.roles.content;
        let forms = content.evidence.results.iter().zip(&self.roles.rationed).enumerate();
        for (_, (form, rationed)) in forms.filter(|&(at, (_, it))| !it.is_empty() && !self.may_be_given(at)) {
            let mut rounds: Vec<i64> =
                testimony.reports_by(seat).filter(|it| it.event == form.label.id).map(|it| it.round).collect();
            rounds.sort_unstable();
            for &(role, action) in rationed {
                let action = &content.actions[action];
                let is_possible = action.uses.is_none_or(|uses| rounds.len() as i64 <= uses)
                    && rounds.iter().all(|&round| action.is_for_round(round))
                    && rounds.windows(2).all(|pair| pair[1] - pair[0] >= action.cooldown);
                weights[usize::from(role)] *= if is_possible { 1.0 } else { HONEST_LIE };
            }
        }
    }

    pub fn weigh_inconsistency(&self, weights: &mut [f32]) {
        weights
            .iter_mut()
            .zip(&*self.roles.honest)
            .for_each(|(weight, honest)| *weight *= 1.0 - honest * (1.0 - INCONSISTENCY));
    }

    /// Whether a seat has changed its claim, or reports what its claimed role never learns, with no change of role
    /// to explain it.
    pub fn is_inconsistent(&self, testimony: &Testimony, seat: SeatId) -> bool {
        let content = &self.roles.content;
        let Some(claim) = testimony.claim(seat) else { return false };
        let role = |id: &pack::Id| content.roles.position(id);
        let has_changed = claim.earlier.iter().filter_map(role).any(|old| !self.changeable.contains(old));
        let mut results =
            testimony.reports_by(seat).filter_map(|report| content.evidence.results.position(&report.event));
        let could_get = |result: usize| {
            let mut claimed = claim.earlier.iter().chain([&claim.role]).filter_map(role);
            claimed.any(|role| self.sources(result)[0][usize::from(role)] == 1.0)
        };
        has_changed || !results.all(could_get)
    }
}
