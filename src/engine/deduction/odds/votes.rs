//! Votes as evidence: a vote serves its voter's side a little more often than not.

use super::model::Odds;
use super::weights::scale_quarters;
use pack::state::SeatId;
use smallvec::SmallVec;

impl Odds {
    /// Weighs each seat by whom it voted against and who voted against it, given the odds of those others so far.
    /// `votes` are pairs of a voter and a target. The eye's own tell it nothing.
    pub(super) fn weigh_votes(&mut self, votes: &[[SeatId; 2]], me: Option<SeatId>) {
        let roles = self.prior.roles.clone();
        // Most votes follow others', so each says much less than a stand taken alone.
        let keen = libm::powf(roles.content.evidence.habits.vote_odds(), 0.2);
        let usual = self.prior.share(&roles.threat);
        // How readily an honest voter and a threat each vote against a seat with this chance of being a threat.
        let taste = |chance: f32| [1.0 + chance * (keen - 1.0), 1.0 + chance * (keen.recip() - 1.0)];
        let [honest_usually, threat_usually] = taste(usual);
        let weight = |voter: f32, target: f32| {
            let [honest, threat] = taste(target);
            (1.0 - voter) * honest / honest_usually + voter * threat / threat_usually
        };
        let chances: SmallVec<[f32; 16]> =
            (0..self.leans.len()).map(|at| self.share(SeatId::new(at), &roles.threat)).collect();
        let mut leans: SmallVec<[f32; 16]> = SmallVec::from_elem(1.0, chances.len());
        for [voter, target] in votes.iter().filter(|it| Some(it[0]) != me).map(|it| it.map(SeatId::index)) {
            leans[voter] *= weight(1.0, chances[target]) / weight(0.0, chances[target]);
            leans[target] *= weight(chances[voter], 1.0) / weight(chances[voter], 0.0);
        }
        for ((row, old), new) in self.evidence.iter_mut().zip(&mut self.leans).zip(leans) {
            let new = new.clamp(0.02, 50.0);
            let change = new / std::mem::replace(old, new);
            scale_quarters(row, &roles.threat, &roles.threat, [1.0, change, change, change]);
        }
    }
}
