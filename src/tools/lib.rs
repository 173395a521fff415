//! The designer's tools. Each gives its result as data or text, for any front end to show.
//!
//! Programs should use the `moonrule` crate, whose API is stable.

pub mod check;
pub mod list;
mod output;
pub mod print;
pub mod scaffold;
pub mod schema;
pub mod sim;

pub use output::Output;
