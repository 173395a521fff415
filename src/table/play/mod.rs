//! The play language: commands, the journal with undo, expectations, scenarios and saves.

mod bot_seats;
mod expect;
mod files;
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
mod respell;
mod runner;

mod scenario;
mod selectors;
mod session;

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
pub use respell::Respeller;
pub use runner::{Runner, set_commands};
pub use scenario::run_scenario;
pub use selectors::describe_selector;
pub use session::Session;

pub use syntax::{Command, Cursor, join_pasted_lists, normalize, quote, quote_path, roles_command};
pub use verbs::{EXPECTATIONS, Expectation, VERBS, Verb};
pub use word::Word;
