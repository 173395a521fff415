//! The play language: commands, the journal with undo, expectations, scenarios and saves.

mod bot_seats;
mod expect;
mod help;
mod history;
mod journal;
mod look;
mod odds;
mod pack_cache;
mod path;
mod record;
mod replay;
mod reply;
mod runner;
mod save;
mod scenario;
mod session;
mod summary;
mod syntax;
mod verbs;
mod word;

pub use history::{JournalEntry, Stage};
pub use journal::{REFEREE, write_move, write_value};
pub use look::show_seats;
pub use pack_cache::PackCache;
pub use path::escape_path;
pub use replay::{After, Comparison, Difference, Point, Replay, Variant, replay};
pub use reply::{Line, Reply, Tone};
pub use runner::{Runner, set_commands};
pub use scenario::run_scenario;
pub use session::Session;
pub use summary::{GameStatus, Summary};
pub use syntax::{Command, Cursor, normalize, quote};
pub use verbs::{EXPECTATIONS, Expectation, VERBS, Verb};
pub use word::Word;
