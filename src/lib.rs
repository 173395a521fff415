//! An interpreted rules engine for turn-based games.

mod base;
mod state;

mod pack;

mod world;

mod script;

mod game;

mod play;

#[cfg(feature = "cli")]
mod term;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
