//! The totals behind a pack's own reports.

use pack::Content;
use pack::state::{Amount, Measurement};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// For each of a report's figures, its total, or none if it was never given.
pub type RowTotals = Vec<Option<Amount>>;

/// One report's totals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FigureTotals {
    /// How many figures a row has.
    width: usize,
    pub rows: FxHashMap<String, RowTotals>,
}

impl FigureTotals {
    /// Empty totals for each of the pack's reports.
    pub fn for_each_report(content: &Content) -> Vec<FigureTotals> {
        let empty = |width| FigureTotals { width, rows: FxHashMap::default() };
        content.sim_reports.iter().map(|report| empty(report.figures.len())).collect()
    }

    pub fn add(&mut self, measurement: &Measurement) {
        self.add_to_row(&measurement.row, measurement.figures.iter().copied());
    }

    pub fn merge(&mut self, more: FigureTotals) {
        for (row, totals) in more.rows {
            self.add_to_row(&row, totals.into_iter().enumerate().filter_map(|(at, total)| Some((at, total?))));
        }
    }

    fn add_to_row(&mut self, row: &str, figures: impl Iterator<Item = (usize, Amount)>) {
        let totals = match self.rows.get_mut(row) {
            Some(totals) => totals,
            None => self.rows.entry(row.to_owned()).or_insert(vec![None; self.width]),
        };
        figures.for_each(|(at, amount)| *totals[at].get_or_insert_default() += amount);
    }
}
