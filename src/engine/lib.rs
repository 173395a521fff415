//! Moonrule's engine: the scripts that are a pack's rules, and the game that runs them.
//!
//! It knows no game, but it does know a genre: [`deduction`] has what games of hidden roles share. Programs should use
//! the `moonrule` crate, whose API is stable.

pub mod deduction;
pub mod game;
pub mod script;
pub mod world;
