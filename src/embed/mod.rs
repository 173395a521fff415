//! The Rust API: packs, a [`Room`] for people to play in, and a [`Game`] for trusted code to drive.

mod game;
mod handle;
mod loading;
mod room;

pub use game::Game;
pub use handle::{Pending, RoomHandle};
pub use loading::Pack;
pub use room::{Prompt, Room};
