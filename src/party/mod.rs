//! Front ends for people at one terminal: alone, passing it around, or as a table's narrator.
//! They draw a room's views and carry its choices.

mod board;
mod choose;
mod clock;
mod console;
mod keys;
mod layout;
mod menu;
pub mod narrate;
mod numbering;
pub mod pass_around;
pub mod solo;
mod terminal;
mod turn;

pub use console::{Console, Flow, Stop};
pub use menu::Menu;
pub use terminal::Terminal;
