//! Checking a pack, by reading it and by playing it at random, and measuring what scenarios cover.

mod coverage;
mod effects;
mod finding;
mod reading;

mod random_play;

pub use coverage::{Coverage, Covered};
pub use finding::Finding;
pub use reading::{check, stray_folders};

pub use random_play::{Aim, RandomPlay, RandomPlayResults, Unreached};

use pack::Place;

/// The pack whose file a place is in.
fn pack_of(place: &Place) -> &str {
    place.pack()
}
