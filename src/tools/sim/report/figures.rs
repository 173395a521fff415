//! A run's figures, with their names and in the order that reports show them.

use super::lessons::power_name;
use super::wording::{Topic, grouped, pack_name, title};
use crate::sim::run::{Arm, RunResults};
use crate::sim::stats::Sums;
use crate::sim::{Estimate, Measure};
use engine::game::verb;
use pack::{Category, Labelled, Lang};

/// One measure, as a line of a report.
pub struct MeasureRow {
    pub measure: Measure,
    pub name: String,
    pub sums: Sums,
    pub main: Option<Estimate>,
    pub baseline: Option<Estimate>,
    pub difference: Option<Estimate>,
}

impl MeasureRow {
    /// The counts behind its figure.
    pub fn totals(&self, lang: Lang) -> String {
        let [count, out_of] = [self.sums.value, self.sums.weight].map(|sum| grouped(sum, lang));
        match Topic::of(self.measure) {
            Topic::Roles => format!("{count}/{out_of}"),
            Topic::Averages => format!("{out_of} {}", lang.pick("games", "partidas")),
            _ => count,
        }
    }

    /// Whether its difference is more than the luck of the seeds would explain.
    pub fn stands_out(&self) -> bool {
        self.difference.is_some_and(|difference| difference.excludes(0.0) && difference.value != 0.0)
    }
}

impl Arm {
    pub(crate) fn estimate(&self, measure: Measure) -> Option<Estimate> {
        if Topic::of(measure).has_rates() { self.sums(measure).rate() } else { self.sums(measure).mean() }
    }

    /// Whether a measure is worth a row for these games.
    pub(crate) fn shows(&self, measure: Measure) -> bool {
        let (content, sums) = (self.content(), self.sums(measure));
        let is_dealt = |role: &pack::Role| self.sums(Measure::Role(role.id())).weight > 0;
        // Where nobody ever wins, as in a game of endurance, rows of zeros would say nothing.
        let has_winners = || content.sides.iter().any(|side| self.sums(Measure::Side(side.id())).value > 0);
        match measure {
            Measure::Side(_) | Measure::Role(_) if !has_winners() => false,
            Measure::Side(side) => {
                sums.value > 0
                    || content.roles.iter().any(|role| content.sides[role.side].id() == side && is_dealt(role))
            }
            Measure::Unfinished | Measure::Action(_) | Measure::Entry { .. } | Measure::Outcome { .. } => {
                sums.value > 0
            }
            _ => sums.weight > 0,
        }
    }

    pub(super) fn title(&self, lang: Lang) -> String {
        title(&self.recipe, self.content(), lang)
    }

    pub(crate) fn pack_name(&self, lang: Lang) -> &str {
        pack_name(&self.recipe, self.content(), lang)
    }

    pub(super) fn bots(&self, lang: Lang) -> String {
        self.recipe.bots.name(self.content(), lang)
    }
}

impl RunResults {
    pub(crate) fn arms(&self) -> impl Iterator<Item = &Arm> {
        [&self.main].into_iter().chain(&self.baseline)
    }

    pub(crate) fn difference(&self, measure: Measure) -> Option<Estimate> {
        let together = self.together.get(self.main.measures.get_index_of(&measure)?)?;
        let (main, baseline) = (self.main.sums(measure), self.baseline.as_ref()?.sums(measure));
        if Topic::of(measure).has_rates() {
            main.rate_minus(&baseline, together)
        } else {
            main.mean_minus(&baseline, together)
        }
    }

    pub(crate) fn name(&self, measure: Measure, lang: Lang) -> String {
        let (category, id) = match measure {
            Measure::Draws => return lang.pick("No winner", "Sin ganador").into(),
            Measure::Unfinished => return lang.pick("Unfinished", "Sin terminar").into(),
            Measure::Matches => return lang.pick("Matching", "Cumplen").into(),
            Measure::Rounds => return lang.pick("Rounds", "Rondas").into(),
            Measure::Side(id) => (Category::Side, id),
            Measure::Role(id) => (Category::Role, id),
            Measure::Metric(id) => (Category::Metric, id),
            // An action goes by the word that people type for it.
            Measure::Action(id) => {
                let action = self.arms().find_map(|arm| arm.content().actions.get(&id));
                return action.map_or(id.to_string(), |action| verb(action, lang)).replace('\n', " ");
            }
            Measure::Entry { action, kind, entry } => {
                let label = self.arms().find_map(|arm| arm.content().catalog.get(Category::Kind(kind), &entry));
                let entry = label.filter(|_| lang.is_spanish()).map_or(entry.as_str(), |label| label.name(lang));
                return format!("{} {entry}", self.name(Measure::Action(action), lang)).replace('\n', " ");
            }
            Measure::Outcome { role, action, outcome } => {
                return format!("{}, {}", power_name(role, action, self.main.content(), lang), outcome.name(lang));
            }
        };
        let label = self.arms().find_map(|arm| match category {
            Category::Role => arm.content().roles.get(&id).map(|role| &role.label),
            _ => arm.content().catalog.get(category, &id),
        });
        label.map_or(id.as_str(), |label| label.name(lang)).replace('\n', " ")
    }

    /// A section's rows. Sides, roles and actions are sorted with the highest figure first.
    pub(super) fn rows(&self, topic: Topic, lang: Lang) -> Vec<MeasureRow> {
        let measures: indexmap::IndexSet<Measure> = self.arms().flat_map(|arm| arm.measures.iter().copied()).collect();
        let is_shown = |measure: &Measure| Topic::of(*measure) == topic && self.arms().any(|arm| arm.shows(*measure));
        let row = |measure| MeasureRow {
            measure,
            name: self.name(measure, lang),
            sums: self.main.sums(measure),
            main: self.main.estimate(measure),
            baseline: self.baseline.as_ref().and_then(|baseline| baseline.estimate(measure)),
            difference: self.difference(measure),
        };
        let mut rows: Vec<MeasureRow> = measures.into_iter().filter(is_shown).map(row).collect();
        let value = |measure| self.main.estimate(measure).map_or(-1.0, |main| main.value);
        let rank = |row: &MeasureRow| match row.measure {
            Measure::Side(_) | Measure::Role(_) => (value(row.measure), "", 0.0),
            // An action's entries come right after it.
            Measure::Action(id) => (value(row.measure), id.as_str(), f64::INFINITY),
            Measure::Entry { action, .. } => (value(Measure::Action(action)), action.as_str(), value(row.measure)),
            _ => (-2.0, "", 0.0),
        };
        rows.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        rows
    }
}
