//! What the terminal front ends share.

pub mod autosave;
pub mod out;
pub mod watch;
