//! Whether a result survives weaker and stronger bots.

use super::wording::Topic;
use crate::document::{Cell, Section, Table};
use crate::sim::{Estimate, Measure, RunResults};
use pack::{Id, Lang, Text, msg};
use table::play::Tone;

/// Whether a change in one side's win rate is the same at every level of the bots' skill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// The change is clear, and in one direction, at every level.
    Holds,
    /// It is clear in one direction at one level, and in the other at another.
    Reverses,
    /// It is clear at some levels only.
    Partial,
    Unclear,
}

impl Direction {
    fn of(differences: &[Estimate]) -> Direction {
        let count = |is_clear: fn(&Estimate) -> bool| differences.iter().filter(|it| is_clear(it)).count();
        match (count(|it| it.low > 0.0), count(|it| it.high < 0.0)) {
            (0, 0) => Direction::Unclear,
            (1.., 1..) => Direction::Reverses,
            (up, down) if up + down == differences.len() => Direction::Holds,
            _ => Direction::Partial,
        }
    }

    pub fn id(self) -> &'static str {
        ["holds", "reverses", "partial", "unclear"][self as usize]
    }

    fn words(self, lang: Lang) -> &'static str {
        match self {
            Direction::Holds => lang.pick("holds at every level", "se mantiene en todos"),
            Direction::Reverses => lang.pick("reverses", "se invierte"),
            Direction::Partial => lang.pick("clear at some levels only", "claro solo en algunos"),
            Direction::Unclear => lang.pick("no clear change", "sin cambio claro"),
        }
    }
}

impl RunResults {
    /// The weak run, this one and the strong one. None without `--skills`.
    fn by_level(&self) -> Option<[&RunResults; 3]> {
        let [(_, weak), (_, strong)] = &self.levels[..] else { return None };
        Some([weak, self, strong])
    }

    pub(super) fn verdict(&self, side: Id) -> Option<Direction> {
        let differences = self.by_level()?.map(|run| run.difference(Measure::Side(side)));
        Some(Direction::of(&differences.into_iter().collect::<Option<Vec<_>>>()?))
    }

    /// Each side's rate, or its change, at each level.
    pub(super) fn by_level_section(&self, lang: Lang) -> Option<Section> {
        let (runs, topic) = (self.by_level()?, Topic::Sides);
        let [weak, usual, strong] = runs.map(|run| run.main.bots(lang));
        let mut table = Table::new("<>>><").headed(["", &weak, &usual, &strong, ""]);
        for row in self.rows(topic, lang) {
            let Measure::Side(side) = row.measure else { continue };
            let figure = |run: &RunResults| match self.baseline {
                Some(_) => topic.difference(run.difference(row.measure)),
                None => topic.figure(run.main.estimate(row.measure)),
            };
            let [weak, usual, strong] = runs.map(figure).map(|[figure, interval]| Cell::Figure(figure, interval));
            let verdict = self.verdict(side).map_or("", |verdict| verdict.words(lang));
            table.row(Tone::Plain, [Cell::Text(row.name), weak, usual, strong, Cell::Text(verdict.into())]);
        }
        let title = match self.baseline {
            Some(_) => {
                lang.pick("Change in wins, by the bots' skill", "Cambio en las victorias, según el nivel de los bots")
            }
            None => lang.pick("Wins, by the bots' skill", "Victorias, según el nivel de los bots"),
        };
        Some(Section::new(title, [table]))
    }

    pub(super) fn level_warnings(&self) -> Vec<Text> {
        let Some([weak, _, strong]) = self.by_level() else { return Vec::new() };
        let errors: u64 = [weak, strong].iter().flat_map(|run| run.arms()).map(|arm| arm.totals.errors).sum();
        let is_same = weak.main.measures.iter().all(|&it| weak.main.sums(it).value == strong.main.sums(it).value);
        let failed = msg!(
            "{errors} games with weak or strong bots failed, and are left out. `--bots weak` and `--bots strong` show them.",
            "Fallaron {errors} partidas con bots flojos o fuertes, que no cuentan. `--bots flojo` y `--bots fuerte` las muestran."
        );
        let idle = msg!(
            "Weak and strong bots played alike, so their agreement shows nothing.",
            "Los bots flojos y los fuertes jugaron igual, así que su acuerdo no prueba nada."
        );
        (errors > 0).then_some(failed).into_iter().chain(is_same.then_some(idle)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_holds_only_if_it_is_clear_at_every_level() {
        let verdict = |values: [f64; 3]| {
            Direction::of(&values.map(|value| Estimate { value, low: value - 2.0, high: value + 2.0 }))
        };
        assert_eq!(verdict([3.0, 5.0, 9.0]), Direction::Holds);
        assert_eq!(verdict([-3.0, -5.0, -9.0]), Direction::Holds);
        assert_eq!(verdict([1.0, 5.0, 9.0]), Direction::Partial);
        assert_eq!(verdict([-3.0, 0.0, 9.0]), Direction::Reverses);
        assert_eq!(verdict([-1.0, 0.0, 1.0]), Direction::Unclear);
    }
}
