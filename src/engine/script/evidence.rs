//! A game's odds and real results, and the facts about the scripts that the odds need.

use super::compile::{COMMON_LAYER, Function};
use super::{Hook, HookKind, Rules, hooks::ActionHooks};
use crate::deduction::odds::{Care, Odds, Oddsmaker, ScriptFacts};
use crate::world::{Eye, Sight};
use pack::state::{ActionIx, Report, RoleIx, SeatId, State};
use pack::{Quirk, ResultForm, RoleSet};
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

    /// The latest round that a result can be reported for: that of the last night, unless it can come by day.
    pub fn latest_round(&self, state: &State, form: &ResultForm) -> i64 {
        let last_night = Sight::all(&self.content, state).last_night();
        if last_night == state.round || self.content.keeps(Quirk::EarlyReports) {
            return state.round;
        }
        let is_by_day = |action: &&ActionHooks| {
            action.phases.iter().any(|&it| !self.content.phases[it].secret)
                && action.step.is_none_or(|step| !self.content.phases[self.hooks().steps[step].phase].secret)
        };
        let day_words = self.day_words.get_or_init(|| {
            let runs = self.hooks().actions.iter().filter(is_by_day).filter_map(|action| action.run.as_ref());
            self.mentions_in_each(runs.map(|hook| hook.index), |_| true).words
        });
        let mut recall = self.host.recall.borrow_mut();
        let mut today =
            recall.results(&state.log, &self.content).iter().rev().take_while(|it| it.1.round == state.round);
        let comes_by_day = day_words.contains(form.label.id.as_str()) || today.any(|it| it.1.event == form.label.id);
        if comes_by_day { state.round } else { last_night }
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
        let roles = self.content.roles.enumerate().filter(|_| words.contains("change-side"));
        let powers = roles.flat_map(|(role, it)| it.actions.iter().map(move |&action| (role, action)));
        let converts = |(role, action): &(RoleIx, ActionIx)| {
            let run = self.hooks().action(*action).run.iter().filter(|_| self.content.actions[*action].owner.is_some());
            self.words_from(*role, run.map(|hook| hook.index).collect()).contains("change-side")
        };
        ScriptFacts { receivers: self.receivers(), has_surprises, converters: powers.filter(converts).collect() }
    }

    /// The words in all the code that a role's own file and actions can reach.
    fn words_of(&self, role: RoleIx) -> BTreeSet<String> {
        let is_strategy = |function: &Function| HookKind::Sensible.has(&function.def.name);
        let is_home = |owner: RoleIx| self.content.script_homes(role).any(|home| home == owner);
        // A part's script also has functions for settings that this role does not use.
        let is_in_use = |it: &Function| self.content.part_at(it.role).is_none() || HookKind::At.has(&it.def.name);
        let is_own = |it: &&Function| it.role.is_some_and(is_home) && is_in_use(it);
        let own = self.scripts.functions.iter().filter(|it| is_own(it) && !is_strategy(it));
        let actions = self.content.roles[role].actions.iter().filter(|&&ix| self.content.actions[ix].owner.is_some());
        let runs = actions.filter_map(|&action| self.hooks().action(action).run.as_ref());
        self.words_from(role, own.map(|function| function.index).chain(runs.map(|hook| hook.index)).collect())
    }

    /// The words that some of a role's functions can reach, with the `commit_` functions of the effects that they record.
    fn words_from(&self, role: RoleIx, mut starts: Vec<usize>) -> BTreeSet<String> {
        let is_home = |owner: RoleIx| self.content.script_homes(role).any(|home| home == owner);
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
