//! `moonrule check`.

use super::{Context, Status};
use indicatif::ProgressBar;
use pack::Result;
use tools::check::CheckRequest;

#[derive(clap::Args)]
pub struct Options {
    /// The packs to check [default: all]
    packs: Vec<String>,
    /// Also play N random games of each, steered to reach every role, action, item and mode
    #[arg(long, value_name = "N")]
    play: Option<u64>,
    /// The seed of the first random game
    #[arg(long, value_name = "N", default_value_t = 0, requires = "play")]
    seed: u64,
    /// Steer every game towards these, such as role.medico, action.medico.protect or item.potion
    #[arg(long, value_name = "KIND.ID", value_delimiter = ',', requires = "play")]
    aim: Vec<String>,
    /// The same, and change the game with `put` where play does not get there
    #[arg(long, value_name = "KIND.ID", value_delimiter = ',', requires = "play")]
    force: Vec<String>,
}

pub fn run(context: &Context, Options { packs, play, seed, aim, force }: Options) -> Result<Status> {
    // Each pack has a bar of its own, which is gone before the pack's findings are printed.
    let (games, mut bar) = (play.unwrap_or(0), None);
    let mut progress = |played| {
        bar.get_or_insert_with(|| ProgressBar::new(games)).inc(1);
        if let Some(bar) = bar.take_if(|_| played == games) {
            bar.finish_and_clear();
        }
    };
    let request = CheckRequest { packs, play, seed, aim, force };
    request.run(&context.packs.library, context.lang, &mut progress, &mut |part| context.show(&part)).map(Status::of)
}
