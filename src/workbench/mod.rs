//! The designer's tools: checking a pack, measuring what scenarios cover, and writing new files.

mod check;
mod coverage;
mod effects;
mod finding;
mod scaffold;
mod trial;

pub use check::{check, stray_folders};
pub use coverage::{Coverage, Covered};
pub use finding::Finding;
pub use scaffold::*;
pub use trial::{Aim, Trial, TrialResults, Unreached};

use crate::base::Place;

/// The pack whose file a place is in.
fn pack_of(place: &Place) -> &str {
    place.pack()
}
