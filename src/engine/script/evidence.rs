//! A game's odds and real results, and the facts about the scripts that the odds need.

use super::compile::{COMMON_LAYER, Function};
use super::index::{self, CallSite};
use super::{HookKind, Purpose, Rules, hooks::ActionHooks};
use crate::deduction::odds::{Care, Odds, Oddsmaker, ScriptFacts};
use crate::world::{Eye, Sight};
use pack::state::{ActionIx, Audience, Report, RoleIx, SeatId, State};
use pack::{Action, Labelled, Quirk, ResultForm, RoleSet};
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::rc::Rc;

impl Rules {
    pub fn odds(&self, sight: Sight, care: Care) -> Rc<Odds> {
        let mut recall = self.host.recall.borrow_mut();
        self.with_oddsmaker(|maker| maker.odds(sight, recall.results(&sight.state.log, &self.content), care, None))
    }

    /// The odds that a seat would have, if all that it has said in public were true and it knew nothing else.
    pub fn posed_odds(&self, sight: Sight, me: SeatId, care: Care) -> Rc<Odds> {
        let (mut recall, sight) = (self.host.recall.borrow_mut(), Sight { eye: Eye::Public, ..sight });
        self.with_oddsmaker(|maker| maker.odds(sight, recall.results(&sight.state.log, &self.content), care, Some(me)))
    }

    pub fn with_oddsmaker<T>(&self, work: impl FnOnce(&mut Oddsmaker) -> T) -> T {
        work(self.host.oddsmaker.borrow_mut().get_or_insert_with(|| Oddsmaker::new(&self.content, self.script_facts())))
    }

    pub fn has_secret_results(&self, state: &State, seat: SeatId) -> bool {
        let mut recall = self.host.recall.borrow_mut();
        recall.results(&state.log, &self.content).iter().any(|(to, _)| *to != Audience::Everyone && to.includes(seat))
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

    /// The latest round that a seat can report a result for: that of the last night, unless it can come by day.
    pub fn latest_round(&self, state: &State, seat: SeatId, form: &ResultForm) -> i64 {
        let last_night = Sight::all(&self.content, state).last_night();
        if last_night == state.round || self.content.keeps(Quirk::EarlyReports) {
            return state.round;
        }
        let is_by_day = |action: &&ActionHooks| {
            action.phases.iter().any(|&it| !self.content.phases[it].secret)
                && action.step.is_none_or(|step| !self.content.phases[self.hooks().steps[step].phase].secret)
        };
        let day_words = self.kept.day_words.get_or_init(|| {
            let runs = self.hooks().actions.iter().filter(is_by_day).filter_map(|action| action.run.as_ref());
            self.mentions_in_each(runs.map(|hook| hook.index), |_| true).words
        });
        let mut recall = self.host.recall.borrow_mut();
        let heard = recall.results(&state.log, &self.content).iter().filter(|it| it.0.includes(seat)).map(|it| &it.1);
        let mut known = heard.chain(state.testimony.reports().iter().map(|it| &it.1));
        let comes_by_day = day_words.contains(form.label.id.as_str())
            || known.any(|it| it.round == state.round && it.event == form.label.id);
        if comes_by_day { state.round } else { last_night }
    }

    /// For each kind of result, the roles whose scripts mention its event.
    fn receivers(&self) -> Vec<RoleSet> {
        let words: Vec<_> = self.content.roles.enumerate().map(|(role, _)| self.words_of(role)).collect();
        let receivers = |id: &str| RoleSet::of(&self.content, |role, _| words[usize::from(role)].contains(id));
        self.content.evidence.results.ids().map(receivers).collect()
    }

    /// For each kind of result, the roles whose scripts may grant an action of a role that gets it.
    fn givers(&self) -> Vec<RoleSet> {
        let (content, mut gifts) = (&self.content, Vec::new());
        for function in &self.scripts.functions {
            index::walk(&function.def, &mut |node| {
                let Some(site) = CallSite::of(node).filter(|site| site.call.name == "grant") else { return };
                let is_named = |&(owner, action): &(RoleIx, &Action)| {
                    let in_full = format!("{}.{}", content.roles[owner].id(), action.id());
                    site.literal(1).is_none_or(|(name, _)| *name == in_full || name.as_str() == action.id().as_str())
                };
                let given = content.actions.iter().filter_map(|it| Some((it.owner?, it))).filter(is_named);
                gifts.push((function, given.flat_map(|(owner, _)| self.words_of(owner)).collect::<BTreeSet<_>>()));
            });
        }
        let gives =
            |role, id| gifts.iter().any(|(by, words)| words.contains(id) && by.is_in_reach_of(Some(role), content));
        content.evidence.results.ids().map(|id| RoleSet::of(content, |role, _| gives(role, id))).collect()
    }

    /// Each role's own actions that reach a word, such as an event's id.
    fn powers_reaching(&self, word: &str, is_wanted: impl Fn(&Action) -> bool) -> Vec<(RoleIx, ActionIx)> {
        let powers = self.content.roles.enumerate().flat_map(|(role, it)| it.actions.iter().map(move |&ix| (role, ix)));
        let reaches = |&(role, ix): &(RoleIx, ActionIx)| {
            let (action, run) = (&self.content.actions[ix], self.hooks().action(ix).run.iter());
            action.owner.is_some()
                && is_wanted(action)
                && self.words_from(Some(role), run.map(|it| it.index).collect()).contains(word)
        };
        powers.filter(reaches).collect()
    }

    fn script_facts(&self) -> ScriptFacts {
        let declared_in = self.content.evidence.place.as_ref().and_then(|place| self.sources.layer_of(&place.file));
        let is_later = |function: &&Function| {
            function.layer > declared_in.unwrap_or(COMMON_LAYER) || self.content.part_at(function.role).is_some()
        };
        let later = self.scripts.functions.iter().filter(is_later);
        let words = self.mentions_in_each(later.map(|function| function.index), |_| false).words;
        // In a pack that declares nothing, a role that is shown is taken to be true.
        let has_surprises = words.contains("change-role")
            || words.contains("change-side")
            || (declared_in.is_some() && words.contains("shown-role"));
        let is_rationed =
            |it: &Action| it.uses.is_some() || it.parity.is_some() || it.cooldown > 1 || *it.rounds.start() > 1;
        let those_who = |purpose: Purpose| {
            RoleSet::of(&self.content, |_, role| {
                role.actions.iter().any(|&it| self.hooks().action(it).purpose == Some(purpose))
            })
        };
        ScriptFacts {
            receivers: self.receivers(),
            givers: self.givers(),
            has_surprises,
            converters: self.powers_reaching("change-side", |_| words.contains("change-side")),
            rationed: self.content.evidence.results.ids().map(|id| self.powers_reaching(id, is_rationed)).collect(),
            killers: those_who(Purpose::Kills),
            protectors: those_who(Purpose::Protects),
        }
    }

    /// The words in all the code that a role's own file and actions can reach.
    fn words_of(&self, role: RoleIx) -> BTreeSet<String> {
        let is_strategy = |function: &Function| HookKind::Sensible.has(&function.def.name);
        // A part's script also has functions for settings that this role does not use.
        let is_in_use = |it: &Function| self.content.part_at(it.role).is_none() || HookKind::At.has(&it.def.name);
        let is_own =
            |it: &&Function| it.role.is_some() && it.is_in_reach_of(Some(role), &self.content) && is_in_use(it);
        let own = self.scripts.functions.iter().filter(|it| is_own(it) && !is_strategy(it));
        let actions = self.content.roles[role].actions.iter().filter(|&&ix| self.content.actions[ix].owner.is_some());
        let runs = actions.filter_map(|&action| self.hooks().action(action).run.as_ref());
        self.words_from(Some(role), own.map(|function| function.index).chain(runs.map(|hook| hook.index)).collect())
    }

    /// The words that some of a role's functions can reach, with the `commit_` functions of the effects that they record.
    pub(super) fn words_from(&self, role: Option<RoleIx>, mut starts: Vec<usize>) -> BTreeSet<String> {
        let in_reach = |function: &Function| function.is_in_reach_of(role, &self.content);
        let words = self.mentions_in_each(starts.iter().copied(), in_reach).words;
        for kind in self.host.script_index.effects.iter().filter(|kind| words.contains(kind.as_str())) {
            let name = HookKind::Commit.name(kind);
            starts.extend(self.scripts.find(role, &name, 2).or(self.scripts.named(&name).next()).map(|it| it.index));
        }
        self.mentions_in_each(starts, in_reach).words
    }
}
