//! State read, changed and put into words under a pack's content. Nothing here runs a script.

mod belief;
mod change;
mod knowledge;
mod reload;
mod retelling;
mod sight;

mod typed;
mod veil;
mod words;

pub use belief::{as_believed, channels, real_team};
pub use change::{
    actions_of, add_seat, change_role, change_side, checked, forget, grant, new_act, revoke, shown, store, with_belief,
    write, write_count,
};
pub use knowledge::{learn, learn_by_role, learn_spare};
pub use reload::reload;
pub use retelling::{Retelling, fate};
pub use sight::{Eye, GAME, Sight};

pub use typed::{Attribute, NoneWord, find_name, parse_value};
pub use veil::{is_public_effect, veil};
pub use words::Words;
