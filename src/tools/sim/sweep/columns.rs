//! The figures that a sweep shows for each value.

use super::Sweep;
use crate::sim::report::{csv, wording::Topic};
use crate::sim::{Estimate, Measure, RunResults};
use engine::deduction::Policy;
use indexmap::IndexSet;
use pack::Lang;

/// Which games of a run a figure comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Main,
    /// Those of `--against`.
    Baseline,
    /// The main games less those of `--against`.
    Change,
    /// Those of `--skills`.
    Level(Policy),
}

/// One figure at every value.
pub struct Column {
    pub measure: Measure,
    pub source: Source,
    pub name: String,
    pub estimates: Vec<Option<Estimate>>,
}

impl Column {
    pub fn topic(&self) -> Topic {
        Topic::of(self.measure)
    }

    /// A figure and its interval, as people read them.
    pub fn written(&self, at: usize) -> [String; 2] {
        let write = if self.source == Source::Change { Topic::difference } else { Topic::figure };
        write(self.topic(), self.estimates[at])
    }

    /// Its heading in a CSV file, which is the same in every language.
    pub fn id(&self) -> String {
        let id = match csv::key(self.measure) {
            (kind @ ("side" | "metric"), id) => format!("{kind}.{id}"),
            (_, id) => id,
        };
        match self.source {
            Source::Main => id,
            Source::Baseline => format!("base.{id}"),
            Source::Change => format!("difference.{id}"),
            Source::Level(level) => format!("{level}.{id}"),
        }
    }
}

impl Sweep {
    /// The sides and the averages. `--against` and `--skills` add columns for the headline figure.
    pub(super) fn columns(&self, lang: Lang) -> Vec<Column> {
        let (first, headline) = (&self.points[0], self.headline());
        let compared = first.baseline.iter().flat_map(|_| [Source::Baseline, Source::Change]);
        let more: Vec<_> = compared.chain(first.levels.iter().map(|(level, _)| Source::Level(*level))).collect();
        let columns_of = |measure| {
            let sources = [&Source::Main].into_iter().chain(more.iter().filter(move |_| measure == headline));
            sources.map(move |&source| self.column(measure, source, lang))
        };
        self.measures().into_iter().flat_map(columns_of).collect()
    }

    /// The figure to draw: the side that was asked for, or the games that match, or the first figure that moves.
    pub(super) fn headline_column(&self, lang: Lang) -> Column {
        self.column(self.headline(), Source::Main, lang)
    }

    fn headline(&self) -> Measure {
        let moves = |measure: &Measure| {
            let value = |point: &RunResults| point.main.estimate(*measure).map(|it| it.value);
            self.points.iter().any(|point| value(point) != value(&self.points[0]))
        };
        let asked = self.side.map(Measure::Side).or(self.points[0].condition.as_ref().map(|_| Measure::Matches));
        let mut measures = self.measures();
        measures.retain(|measure| !matches!(measure, Measure::Draws | Measure::Unfinished));
        asked.or(measures.iter().copied().find(moves)).or(measures.first().copied()).unwrap_or(Measure::Rounds)
    }

    /// The measures that are worth showing at any value, in the order of the columns.
    fn measures(&self) -> Vec<Measure> {
        let arms = || self.points.iter().map(|point| &point.main);
        let has_winners = arms().any(|arm| arm.sums(Measure::Draws).value < arm.sums(Measure::Draws).weight);
        let is_shown = |measure: Measure| match measure {
            Measure::Side(side) if self.side == Some(side) => true,
            Measure::Draws => has_winners && arms().any(|arm| arm.sums(measure).value > 0),
            _ => arms().any(|arm| arm.shows(measure)),
        };
        let rank = |measure: &Measure| match measure {
            Measure::Side(_) => Some(0),
            Measure::Draws | Measure::Unfinished | Measure::Matches => Some(1),
            Measure::Metric(_) => Some(2),
            Measure::Rounds => Some(3),
            _ => None,
        };
        let all: IndexSet<Measure> = arms().flat_map(|arm| arm.measures.iter().copied()).collect();
        let mut shown: Vec<_> = all.into_iter().filter(|it| rank(it).is_some() && is_shown(*it)).collect();
        shown.sort_by_key(rank);
        shown
    }

    fn column(&self, measure: Measure, source: Source, lang: Lang) -> Column {
        let estimate = |point: &RunResults| match source {
            Source::Main => point.main.estimate(measure),
            Source::Baseline => point.baseline.as_ref()?.estimate(measure),
            Source::Change => point.difference(measure),
            Source::Level(level) => point.levels.iter().find(|(it, _)| *it == level)?.1.main.estimate(measure),
        };
        let name = self.points[0].name(measure, lang);
        let name = match source {
            Source::Main => name,
            Source::Baseline => format!("{name} (base)"),
            Source::Change => format!("{name} ({})", lang.pick("change", "cambio")),
            Source::Level(level) => format!("{name} ({})", level.name(lang)),
        };
        Column { measure, source, name, estimates: self.points.iter().map(estimate).collect() }
    }
}
