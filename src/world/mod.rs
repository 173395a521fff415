//! State read, changed and put into words under a pack's content. Nothing here runs a script.

mod change;
mod migrate;
mod sight;
mod testimony;
mod typed;
mod words;

pub use change::{add_seat, change_role, checked, forget, new_act, shown, store, write, write_count};
pub use migrate::migrate;
pub use sight::{Eye, GAME, Sight};
pub use testimony::{put_in_will, read_will, remark, report_value, result_of, say};
pub use typed::{Attribute, NoneWord, find_name, parse_value};
pub use words::Words;
