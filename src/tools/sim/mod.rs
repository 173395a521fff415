//! Many games played by bots: running them, their statistics, sweeps, the search for a fair role list, and the reports.

mod balance;
mod changes;
mod crosscheck;
mod keep;
mod learning;
mod page;
mod pool;
mod recipe;
mod recipe_runner;
mod report;
mod request;
mod run;
mod space;
mod stats;
mod sweep;
mod totals;
mod worth;

pub use crosscheck::Crosscheck;
pub use keep::FailedGames;
pub use page::ReportPage;
pub use pool::RunControl;
pub use recipe::Recipe;
pub use recipe_runner::Measure;
pub use report::Report;
pub use request::{BalanceRequest, BotTable, SimRequest, Task, WorthRequest};
pub use run::Simulation;
pub use stats::Estimate;

use run::RunResults;
use totals::Failure;
