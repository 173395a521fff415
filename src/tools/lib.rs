//! The designer's tools. Each gives its result as data or text, for any front end to show.
//!
//! Programs should use the `moonrule` crate, whose API is stable.

pub mod check;
pub mod deal;
mod document;
pub mod editing;
mod html;
pub mod list;
mod output;
pub mod print;
mod reached;
pub mod replay;
pub mod scaffold;
pub mod scenarios;
pub mod schema;
pub mod show;
pub mod sim;
pub mod typing;

pub use html::is_right_to_left;
pub use output::Output;

use pack::{Platform, state::mix};

/// A random seed, or on a system with no random numbers one made from the time.
pub fn random_seed(platform: &dyn Platform) -> u64 {
    platform.random().unwrap_or_else(|_| platform.timestamp().bytes().map(u64::from).fold(0, mix))
}

/// A seed that is easy to type again, and that any reader of JSON keeps exact.
fn short_seed(platform: &dyn Platform) -> u64 {
    random_seed(platform) >> 32
}

/// The ending of a regular noun after a count, in English and in Spanish.
pub fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
