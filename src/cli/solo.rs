//! `moonrule play --solo`.

use super::seating::{self, TableFlags, Way};
use super::{Context, Status};
use crate::base::Result;

pub fn run(context: &Context, flags: &TableFlags, role: Option<String>) -> Result<Status> {
    seating::run(context, flags, Way::Solo { role }, crate::party::solo::play)
}
