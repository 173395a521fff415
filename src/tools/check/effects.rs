//! Effects that are recorded and then make no difference.

use super::finding::{Check, Finding};
use engine::game::Game;
use engine::script::{HookKind, Rules};
use pack::state::{Change, LogEntry};
use pack::{Id, msg};
use rustc_hash::FxHashMap;

/// How many effects of a kind must lapse (end with their phase, unused) before that is reported, if none was committed.
const FEWEST_LAPSED: usize = 8;

/// Warns of kinds of effect that no script reads, and of `commit_` functions whose effects are never committed.
pub fn unread(rules: &Rules) -> Vec<Finding> {
    let warnings = rules.effect_uses().into_iter().filter_map(|effect| {
        let (kind, function) = (effect.kind, HookKind::Commit.name(&effect.kind));
        if let Some(hook) = rules.hooks().commit(kind, None) {
            let message = msg!(
                "nothing commits the effect `{kind}`, so `{function}` never runs. A step does so with \
                 `effects(\"{kind}\").commit()`",
                "nada aplica el efecto `{kind}`, así que `{function}` nunca se ejecuta. Un paso lo hace con \
                 `effects(\"{kind}\").commit()`"
            );
            return (!effect.is_committed)
                .then(|| Finding::warning(Check::Unused, rules.place_of(hook).as_ref(), message));
        }
        let problem = msg!(
            "nothing reads the effect `{kind}`, so it does nothing.",
            "nada lee el efecto `{kind}`, así que no hace nada."
        );
        let advice = match effect.is_committed {
            true => msg!(
                "`commit()` passes it by until there is a `fn {function}(target, effect)`",
                "`commit()` lo pasa por alto mientras no haya una `fn {function}(target, effect)`"
            ),
            false => msg!(
                "Query it with `effects(\"{kind}\")`, or write `{function}` and commit it in a step",
                "Consúltalo con `effects(\"{kind}\")`, o escribe `{function}` y aplícalo con `commit()` en un paso"
            ),
        };
        (!effect.is_queried).then(|| Finding::warning(Check::Unused, effect.place.as_ref(), problem.then(advice)))
    });
    warnings.collect()
}

/// For each kind, how many effects ended with their phase, neither committed nor cancelled. None once one is committed.
#[derive(Default)]
pub struct Lapses(FxHashMap<Id, Option<usize>>);

impl Lapses {
    /// Looks at a finished game.
    pub fn watch(&mut self, game: &Game) {
        for entry in game.state().log.since(0) {
            let LogEntry::Note(note) = entry else { continue };
            match &note.change {
                Change::Recorded(effect) => {
                    if let Some(count) = self.0.entry(effect.kind).or_insert(Some(0)) {
                        *count += 1;
                    }
                }
                Change::Cancelled(effect) if !effect.is_act => self.excuse(effect.kind),
                Change::Ran(effect) if !effect.is_act => drop(self.0.insert(effect.kind, None)),
                _ => {}
            }
        }
        let pending = game.state().records.standing().filter(|record| record.action.is_none());
        pending.for_each(|effect| self.excuse(effect.kind));
    }

    fn excuse(&mut self, kind: Id) {
        if let Some(Some(count)) = self.0.get_mut(&kind) {
            *count = count.saturating_sub(1);
        }
    }

    /// Warns of kinds of effect that only a `commit_` function reads, and that always lapsed before it ran.
    pub fn findings(&self, rules: &Rules) -> Vec<Finding> {
        let only_committed = rules.effect_uses().into_iter().filter(|effect| effect.is_committed && !effect.is_queried);
        let warnings = only_committed.filter_map(|effect| {
            let (kind, function) = (effect.kind, HookKind::Commit.name(&effect.kind));
            rules.hooks().commit(kind, None)?;
            let times = self.0.get(&kind)?.filter(|&times| times >= FEWEST_LAPSED)?;
            let message = msg!(
                "the effect `{kind}` ended with its phase {times} times, and `{function}` never ran. Does a later \
                 step of that phase commit it? If it is for a later phase, `keep()` it",
                "el efecto `{kind}` terminó con su fase {times} veces, y `{function}` nunca se ejecutó. ¿Lo aplica \
                 algún paso posterior de esa fase? Si es para otra fase, consérvalo con `keep()`"
            );
            Some(Finding::warning(Check::Unused, effect.place.as_ref(), message))
        });
        warnings.collect()
    }
}
