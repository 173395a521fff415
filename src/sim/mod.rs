//! Many games played by bots: running them, their statistics, the search for a fair role list, and the reports.

mod balance;
mod changes;
mod crew;
mod crosscheck;
mod keep;
mod recipe;
pub mod report;
mod run;
mod space;
mod stats;
mod table;
mod tally;

pub use balance::Search;
pub use crew::Watch;
pub use crosscheck::Crosscheck;
pub use keep::Keeper;
pub use recipe::Recipe;
pub use run::{Outcome, Simulation};
pub use space::{Ingredients, Space};
pub use tally::Failure;
