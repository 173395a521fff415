//! `moonrule deal`.

use super::{Context, Status, setup::SetupFlags};
use pack::Result;

#[derive(clap::Args)]
pub struct Options {
    /// The game to deal
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    /// How many deals. Each takes the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
}

pub fn run(context: &Context, Options { pack, setup, count }: &Options) -> Result<Status> {
    tools::deal::deal(&context.session(), setup.settings(pack)?, *count, &mut |part| context.show(&part))?;
    Ok(Status::Fine)
}
