//! What bots' games showed, in each form that it can be read in.

mod balance;
pub(super) mod csv;
mod figures;
pub(super) mod json;
pub(super) mod lessons;
mod levels;
mod outcomes;
mod run;
mod tables;
pub(super) mod verdict;
pub(super) mod wording;

use super::{FailedGames, RunResults};
use crate::document::Document;
use pack::{Lang, Text};

pub trait Report {
    /// The report for people, which gives its text and its page.
    fn document(&self, lang: Lang) -> Document;

    fn json(&self) -> serde_json::Value;

    /// One table for a spreadsheet, if the report has that form.
    fn csv(&self, _lang: Lang) -> Option<String> {
        None
    }

    /// What a reader must know before trusting the figures.
    fn warnings(&self) -> Vec<Text>;

    /// Some of the games that failed, if any did. The warnings count them all.
    fn failed(&self) -> Vec<FailedGames>;

    /// Whether it is of a search that found nothing to meet its target.
    fn misses_target(&self) -> bool {
        false
    }

    /// The run, if the report is of just one. Its games can then be kept.
    fn as_run(&self) -> Option<&RunResults> {
        None
    }
}
