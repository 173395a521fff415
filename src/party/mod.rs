//! Front ends for people at one terminal: alone, passing it around, or as a table's narrator.
//! Every menu comes from the pack's declared actions, and every screen from a view.

mod board;
mod calls;
mod choose;
mod clock;
mod console;
mod keys;
mod layout;
mod menu;
pub mod narrate;
pub mod pass_around;
pub mod solo;
mod table;
mod turn;

pub use console::{Console, Flow, Stop};
pub use menu::Menu;
pub use table::Table;
