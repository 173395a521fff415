//! What solo, party and narrated games share: they draw a room's views and carry its choices, through menus.

pub(crate) mod board;
mod choose;
mod clock;
pub(crate) mod console;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod menu;
mod numbering;
mod terminal;
pub(crate) mod turn;

pub use console::{Console, Flow, Stop};
pub use menu::Menu;
pub use terminal::Terminal;
