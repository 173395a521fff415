//! Finds the steps that make no difference, by closing each phase again without them.

use super::outcome::{self, Events};
use super::{Check, Finding, Played};
use engine::game::Game;
use engine::script::{HookKind, Rules, Step};
use pack::state::{Change, LogEntry};
use pack::{Labelled, msg};

/// How many times a step must run to no effect before it is reported as idle.
const FEWEST_CHANCES: usize = 60;
/// That number is at least this many per role, since with more roles the one that a step serves is dealt less often.
const CHANCES_PER_ROLE: usize = 10;
/// A step with only passive abilities needs this many times more, since they may rarely apply.
const PASSIVE_TRIES: usize = 20;

/// For each step, how often it has run to no effect. None once it has made a difference.
pub struct IdleSteps(Vec<Option<usize>>);

impl IdleSteps {
    pub fn new(rules: &Rules) -> IdleSteps {
        IdleSteps(vec![Some(0); rules.hooks().steps.len()])
    }

    /// Looks at the move that closed a phase, and at the game that it led to.
    pub fn watch(&mut self, (before, closing): &Played, after: &Game) {
        let steps = &before.rules().hooks().steps;
        for (ix, (step, idle)) in steps.iter().zip(&mut self.0).enumerate() {
            if idle.is_none() || !had_a_chance(step, before, after) {
                continue;
            }
            let mut without = before.skipping(ix);
            let is_same = without.apply_or_spoil(closing).is_ok()
                && outcome::difference(after, &without, before.state().log.len(), Events::All).is_none()
                && (step.has_actions || after.state().seats == without.state().seats);
            *idle = idle.filter(|_| is_same).map(|times| times + 1);
        }
    }

    pub fn findings(&self, rules: &Rules) -> Vec<Finding> {
        let enough = FEWEST_CHANCES.max(CHANCES_PER_ROLE * rules.content.declared_roles().count());
        let idle = rules.hooks().steps.iter().zip(&self.0).filter_map(|(step, times)| {
            let tries = if step.has_actions || step.at.is_empty() { 1 } else { PASSIVE_TRIES };
            let times = times.filter(|&times| times >= enough * tries)?;
            let phase = &rules.content.phases[step.phase];
            let message = msg!(
                "the step `{}` ran {times} times and never changed how `{}` came out. Is it in the right place in \
                 `{}`?",
                "el paso `{}` se ejecutó {times} veces y nunca cambió el resultado de `{}`. ¿Está en su sitio en \
                 `{}`?",
                step.id,
                phase.id(),
                HookKind::Order.name(&phase.id())
            );
            let place = rules.hooks().phase(step.phase).place.as_ref().unwrap_or(&phase.label.place);
            Some(Finding::warning(Check::IdleStep, Some(place), message))
        });
        idle.collect()
    }
}

/// Whether an act ran in the step or, if it has no actions, whether its phase went by.
fn had_a_chance(step: &Step, before: &Game, after: &Game) -> bool {
    let entries = after.state().log.since(before.state().log.len());
    let phase = before.content().phases[step.phase].id();
    (!step.has_actions && before.state().frame().phase == step.phase)
        || entries.into_iter().any(|entry| match entry {
            LogEntry::Note(note) => {
                note.step == Some(step.id) && matches!(&note.change, Change::Ran(subject) if subject.is_act)
            }
            LogEntry::Phase { phase: opened, .. } => !step.has_actions && *opened == phase,
            _ => false,
        })
}
