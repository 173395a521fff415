//! A sweep as one table, with a row for each value.

use super::columns::{Column, Source};
use super::{Setting, Sweep};
use crate::sim::Measure;
use crate::sim::report::csv::{cell, figure};
use pack::Lang;

/// The headings are ids, so they are the same in every language.
pub fn csv(sweep: &Sweep) -> String {
    let columns = sweep.columns(Lang::En);
    let headings = columns.iter().map(id).flat_map(|id| ["", "_low", "_high"].map(|end| cell(&format!("{id}{end}"))));
    let mut table = format!("value,{}vary,pack,bots,seed,games,errors\n", commas_after(headings));
    for (at, (value, point)) in sweep.vary.values.iter().zip(&sweep.points).enumerate() {
        let value = match value {
            Setting::Whole(number) => number.to_string(),
            Setting::Other(text) => cell(text),
        };
        let figures = commas_after(columns.iter().map(|column| figure(column.estimates[at])));
        let run = [&sweep.vary.name(), sweep.pack(), &point.main.recipe.bots.to_string()].map(cell).join(",");
        let totals = &point.main.totals;
        table += &format!("{value},{figures}{run},{},{},{}\n", point.seed, totals.games, totals.errors);
    }
    table
}

fn commas_after(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| cell + ",").collect()
}

fn id(column: &Column) -> String {
    let id = match column.measure {
        Measure::Draws => "draws".into(),
        Measure::Unfinished => "unfinished".into(),
        Measure::Matches => "matches".into(),
        Measure::Rounds => "rounds".into(),
        Measure::Side(id) => format!("side.{id}"),
        Measure::Metric(id) => format!("metric.{id}"),
        _ => column.name.clone(),
    };
    match column.source {
        Source::Main => id,
        Source::Base => format!("base.{id}"),
        Source::Change => format!("difference.{id}"),
        Source::Level(level) => format!("{level}.{id}"),
    }
}
