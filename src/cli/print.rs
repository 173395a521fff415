//! `moonrule print`.

use super::{Context, Status, setup::SetupFlags};
use pack::Result;
use std::path::PathBuf;
use tools::print::PrintRequest;

#[derive(clap::Args)]
pub struct Options {
    /// The game to print
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    /// A role that every deal has
    #[arg(long, value_name = "ROLE", value_delimiter = ',')]
    include: Vec<String>,
    /// The HTML file to write [default: PACK.html, or PACK-2.html and so on if that is taken]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    // The sheet always calls every role that the list could have dealt. Scripts may still give this.
    #[arg(long, hide = true)]
    bluff: bool,
}

pub fn run(context: &Context, Options { pack, setup, include, out, .. }: Options) -> Result<Status> {
    context.show(&PrintRequest { settings: setup.settings(&pack)?, include, out }.write(&context.session())?);
    Ok(Status::Fine)
}
