//! What games of hidden roles share: claims and reports, the odds that follow from them, and the bots that play by them.

mod bots;
pub mod odds;
mod reporting;
mod testify;
pub(crate) mod testimony;

pub use bots::{
    Bots, CHATTER, Listener, Mind, Miss, Misses, Occasion, Policy, Power, Way, Ways, by_trust, days_talked,
};
pub use reporting::write_report;
pub use testimony::report_value;
