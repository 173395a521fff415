//! What the terminal front ends share.

pub mod out;
