//! An interpreted rules engine for turn-based games.
//!
//! A [`Pack`] is one game's rules: TOML content and Rhai scripts. A [`Game`] is played by applying lines of the
//! play language, and read through each seat's [`View`].
//!
//! ```
//! use moonrule::{Lang, Pack};
//!
//! let pack = Pack::built_in("la-mafia")?;
//! let mut game = pack.start(None, &["seat Ana policia", "seat Beto mafia", "players 5", "roles mafia policia"])?;
//!
//! let offers = game.view(Some(1), Lang::En)?.offers;
//! assert_eq!(offers[0].action.id, "check");
//!
//! game.apply("Ana: check Beto")?;
//! game.apply("next")?;
//! let heard_the_answer = |seat| game.story(Some(seat), Lang::En).unwrap().iter().any(|told| told.id == "checked");
//! assert!(heard_the_answer(1));
//! assert!(!heard_the_answer(2));
//! # Ok::<(), moonrule::Error>(())
//! ```
//!
//! Packs and games stay on the thread that made them. A thread that runs packs from strangers should have a stack
//! of [`STACK_BYTES`].

#![warn(missing_docs)]
#![forbid(unsafe_code)]
// Much of the engine serves only the program's front ends.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

pub use base::{Error, ErrorKind, Lang, limits::STACK_BYTES};
pub use embed::{Game, Pack};
pub use game::{Answer, Choice, Fact, Named, Offer, Outcome, Question, SeatView, Told, ToldKind, View};

mod base;
mod state;

mod pack;

mod world;

mod odds;

mod script;

mod game;

mod play;

#[cfg(feature = "cli")]
mod sim;

mod embed;

#[cfg(feature = "cli")]
mod workbench;

#[cfg(feature = "cli")]
mod term;

#[cfg(feature = "cli")]
mod repl;

#[cfg(feature = "web")]
mod web;
/// For fuzzing: reads one message from a browser.
#[cfg(feature = "web")]
#[doc(hidden)]
pub use web::parse_request;

#[cfg(feature = "cli")]
mod party;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
