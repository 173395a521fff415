//! One setting at many values: a run for each, or a search for the value that meets a target.

mod bisect;
mod check;
mod columns;
mod csv;
mod html;
mod json;
mod range;
mod run;
mod solve;
mod solved;
mod text;

pub use check::{check_each, check_start};
pub use csv::csv;
pub use html::html;
pub use json::json;
pub use range::{Key, Purpose, Setting, Vary};
pub use run::Sweep;
pub use solve::Solver;
pub use solved::SolvedReport;
pub use text::text;
