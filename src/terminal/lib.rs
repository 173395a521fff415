//! Moonrule at a terminal: the REPL, the menus of solo, party and narrated games, and their autosaves.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod autosave;
pub mod menus;
pub mod narrate;
pub mod out;
pub mod party;
pub mod repl;
pub mod solo;
pub mod watch;
