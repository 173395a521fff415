//! What a Moonrule pack is: finding its files, merging and reading its TOML, and the state of a game of it.
//!
//! The other crates also take their ids, text, errors and limits from here, and the [`Platform`] that stands between them
//! and the operating system. Programs should use the `moonrule` crate, whose API is stable.

mod basics;
mod content;
pub mod keys;
mod merge;
mod read;
mod sources;
pub mod state;

pub use basics::*;
pub use content::*;
pub use merge::{Excerpt, FOLDERS, Node, Outline, Override, TERMS, merge};
pub use read::read_content;
pub use sources::{Ancestry, COMMON, Layer, Library, PackFile, Quirk, ScriptWords, Sources};
