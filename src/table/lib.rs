//! Games as people play them: the play language with its journal and saves, and the room that paces a live table.
//!
//! Programs should use the `moonrule` crate, whose API is stable.

pub mod play;
pub mod product;
pub mod room;
pub mod save;
