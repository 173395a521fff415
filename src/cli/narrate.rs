//! `moonrule narrate`.

use super::seating::{self, TableFlags, Way};
use super::{Context, Status};
use pack::Result;
use terminal::narrate;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    table: TableFlags,
    /// The roles were dealt as real cards: ask who holds which
    #[arg(long, conflicts_with = "resume")]
    cards: bool,
    /// Also call the roles that the list could have dealt and did not
    #[arg(long)]
    bluff: bool,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let play = if options.bluff { narrate::play_bluffing } else { narrate::play };
    seating::run(context, &options.table, Way::Narrate { cards: options.cards }, play)
}
