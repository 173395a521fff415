//! An interpreted rules engine for turn-based games.
//!
//! A [`Pack`] is one game's rules: TOML content and Rhai scripts. People play it in a [`Room`], which has clocks and
//! bots, takes a stranger's choices safely, and shows each seat only its own [`View`].
//!
//! ```
//! use moonrule::{Decision, Lang, Pack, Room, Settings};
//!
//! let mut settings = Settings::for_people(["Ana", "Beto"]);
//! settings.players = Some(7);
//! settings.fixed_roles = vec!["policia".into()];
//! let mut room = Room::new(&Pack::built_in("la-mafia")?, settings)?;
//!
//! let prompt = room.prompt(1, Lang::En)?;
//! assert_eq!(prompt.view.offers[0].action.id, "check");
//! room.decide(1, &prompt.ticket, &Decision::Choose { action: "check".into(), args: vec!["2".into()] })?;
//! assert_eq!(room.awaited(), [1, 2]);
//!
//! room.tick(room.time_left().unwrap())?;
//! assert!(room.news(Some(1), Lang::En)?.iter().any(|told| told.secret));
//! assert!(room.decide(1, &prompt.ticket, &Decision::Ready).is_err());
//! # Ok::<(), moonrule::Error>(())
//! ```
//!
//! A [`Game`] is for trusted code, such as a test or a tool. It is driven by lines of the play language, which can cheat.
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
//! Packs, rooms and games stay on the thread that made them, and a [`RoomHandle`] reaches a room from any other.
//! A thread of your own that runs packs from strangers should have a stack of [`STACK_BYTES`].

#![warn(missing_docs)]
#![forbid(unsafe_code)]

pub use embed::{Game, Pack, Pending, Prompt, Room, RoomHandle};
pub use engine::game::{Answer, Choice, Fact, Named, Offer, Outcome, Question, SeatView, Told, ToldKind, View};
pub use pack::{Error, ErrorKind, ErrorPlace, Lang, LangCode, limits::STACK_BYTES};
pub use table::room::{Decision, Settings};

#[doc(hidden)]
pub mod built_in;
mod embed;

use system::SYSTEM as PLATFORM;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;
