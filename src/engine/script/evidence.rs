//! A game's odds and real results, and the facts about the scripts that the odds need.

use super::compile::{COMMON_LAYER, Function};
use super::{Hook, HookKind, Rules};
use crate::deduction::odds::{Care, Odds, Oddsmaker, ScriptFacts};
use crate::world::{Eye, Sight};
use pack::RoleSet;
use pack::state::{Report, RoleIx, SeatId, State};
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::rc::Rc;

impl Rules {
    pub fn odds(&self, sight: Sight, care: Care) -> Rc<Odds> {
        let mut recall = self.host.recall.borrow_mut();
        let results = if sight.eye == Eye::Public { &[] } else { recall.results(&sight.state.log, &self.content) };
        self.with_oddsmaker(|maker| maker.odds(sight, results, care))
    }

    pub fn with_oddsmaker<T>(&self, work: impl FnOnce(&mut Oddsmaker) -> T) -> T {
        work(self.host.oddsmaker.borrow_mut().get_or_insert_with(|| Oddsmaker::new(&self.content, self.script_facts())))
    }

    /// The results that a seat has had, oldest first.
    pub fn results_of(&self, state: &State, seat: SeatId) -> SmallVec<[Rc<Report>; 8]> {
        let mut recall = self.host.recall.borrow_mut();
        let heard = recall.results(&state.log, &self.content).iter().filter(|(audience, _)| audience.includes(seat));
        let latest = heard.rev().take(pack::limits::REPORTS);
        let mut results: SmallVec<[Rc<Report>; 8]> = latest.map(|(_, result)| result.clone()).collect();
        results.reverse();
        results
    }

    /// For each kind of result, the roles whose scripts mention its event.
    fn receivers(&self) -> Vec<RoleSet> {
        let words: Vec<_> = self.content.roles.enumerate().map(|(role, _)| self.words_of(role)).collect();
        let receivers = |id: &str| RoleSet::of(&self.content, |role, _| words[usize::from(role)].contains(id));
        self.content.evidence.results.ids().map(receivers).collect()
    }

    fn script_facts(&self) -> ScriptFacts {
        let declared_in = self
            .content
            .evidence
            .place
            .as_ref()
            .and_then(|place| self.sources.layers.iter().position(|layer| layer.files.contains(&place.file)));
        let is_later = |function: &&Function| {
            function.layer > declared_in.unwrap_or(COMMON_LAYER) || self.content.part_at(function.role).is_some()
        };
        let later = self.scripts.functions.iter().filter(is_later);
        let words = self.mentions_in_each(later.map(|function| function.index), |_| false).words;
        // In a pack that declares nothing, a role that is shown is taken to be true.
        let has_surprises = words.contains("change-role")
            || words.contains("change-side")
            || (declared_in.is_some() && words.contains("shown-role"));
        ScriptFacts { receivers: self.receivers(), has_surprises }
    }

    /// The words in all the code that a role's own file and actions can reach, including the `commit_` functions of the
    /// effects that they record.
    fn words_of(&self, role: RoleIx) -> BTreeSet<String> {
        let is_strategy = |function: &Function| HookKind::Sensible.has(&function.def.name);
        let is_home = |owner: RoleIx| self.content.script_homes(role).any(|home| home == owner);
        // A part's script also has functions for settings that this role does not use.
        let is_in_use = |it: &Function| self.content.part_at(it.role).is_none() || HookKind::At.has(&it.def.name);
        let is_own = |it: &&Function| it.role.is_some_and(is_home) && is_in_use(it);
        let own = self.scripts.functions.iter().filter(|it| is_own(it) && !is_strategy(it));
        let actions = self.content.roles[role].actions.iter().filter(|&&ix| self.content.actions[ix].owner.is_some());
        let runs = actions.filter_map(|&action| self.hooks().action(action).run.as_ref());
        let mut starts: Vec<usize> = own.map(|function| function.index).chain(runs.map(|hook| hook.index)).collect();
        let in_reach = |function: &Function| function.role.is_none_or(is_home);
        let words = self.mentions_in_each(starts.iter().copied(), in_reach).words;
        let kinds = self.host.script_index.effects.iter().filter(|kind| words.contains(kind.as_str()));
        starts.extend(
            kinds
                .filter_map(|&kind| self.hooks().commit(kind, Some(self.content.roles[role].plain)))
                .map(|hook: &Hook| hook.index),
        );
        self.mentions_in_each(starts, in_reach).words
    }
}
