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
    /// The HTML file to write [default: PACK.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also call the roles that the list could have dealt and did not
    #[arg(long)]
    bluff: bool,
}

pub fn run(context: &Context, Options { pack, setup, include, out, bluff }: Options) -> Result<Status> {
    context.show(&PrintRequest { settings: setup.settings(&pack)?, include, out, bluff }.write(&context.session())?);
    Ok(Status::Fine)
}
