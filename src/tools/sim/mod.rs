//! Many games played by bots: running them, their statistics, sweeps, the search for a fair role list, and the reports.

mod balance;
mod changes;
mod crosscheck;
mod keep;
mod learning;
mod page;
mod peers;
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
pub use keep::{FailedGames, KeptGame};
pub use page::{PageOf, ReportPage};
pub use peers::Peers;
pub use pollster::block_on;
pub use pool::RunControl;
pub use recipe::Recipe;
pub use recipe_runner::Measure;
pub use report::{Report, csv::for_spreadsheets};
pub use request::{BalanceRequest, BotTable, SimRequest, Task, WorthRequest};
pub use run::Simulation;
pub use stats::Estimate;

use run::RunResults;
use totals::Failure;
