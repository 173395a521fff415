//! Help for someone who types the play language: the prompt, the first advice, and completion.

mod complete;
mod prompt;

pub use complete::{Completions, complete};
pub use prompt::{Prompt, first_moves, welcome};
