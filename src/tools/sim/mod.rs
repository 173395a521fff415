//! Many games played by bots: running them, their statistics, sweeps, the search for a fair role list, and the reports.

mod balance;
mod changes;
mod crosscheck;
mod keep;
mod pool;
mod recipe;
mod recipe_runner;
pub mod report;
mod run;
mod space;
mod stats;
pub mod sweep;
mod totals;

pub use balance::Search;
pub use crosscheck::Crosscheck;
pub use keep::Keeper;
pub use pool::RunControl;
pub use recipe::Recipe;
pub use recipe_runner::Measure;
pub use run::{RunResults, Simulation};
pub use space::{Ingredients, Space};
pub use stats::Estimate;
pub use totals::Failure;
