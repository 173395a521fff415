//! Many games played by bots: running them, their statistics, and the reports.

mod crew;
mod keep;
mod recipe;
pub mod report;
mod run;
mod stats;
mod table;
mod tally;

pub use crew::Watch;
pub use keep::Keeper;
pub use recipe::Recipe;
pub use run::{Outcome, Simulation};
