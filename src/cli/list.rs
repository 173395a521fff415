//! `moonrule list`.

use super::{Context, Status};
use pack::Result;
use tools::list;

#[derive(clap::Args)]
pub struct Options {
    /// The pack whose content to list [default: list the packs]
    pack: Option<String>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    context.show(&match &options.pack {
        Some(pack) => list::content(&*context.packs.load(pack)?, context.lang),
        None => list::packs(&context.packs, context.lang),
    });
    Ok(Status::Fine)
}
