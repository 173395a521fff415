//! Moonrule at a terminal: the REPL, the menus of solo, party and narrated games, the questions that come before them,
//! and their autosaves.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod autosave;
mod context;
pub mod designing;
pub mod launcher;
mod menus;
mod narrate;
pub mod out;
mod party;
pub mod repl;
pub mod saves;
pub mod seating;
mod solo;
pub mod watch;

pub use context::Context;

/// Whether both the keyboard and the screen are a person's, and not pipes.
pub fn is_interactive() -> bool {
    use std::io::{IsTerminal, stdin, stdout};
    stdin().is_terminal() && stdout().is_terminal()
}
