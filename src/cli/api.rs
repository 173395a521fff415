//! `moonrule api`.

use super::Status;
use crate::{base::Result, script::reference, term::out};

#[derive(clap::Args)]
pub struct Options {
    /// Print a Rhai definition file for editors instead
    #[arg(long)]
    definitions: bool,
}

pub fn run(options: &Options) -> Result<Status> {
    out::raw(&if options.definitions { reference::definitions() } else { reference::markdown() });
    Ok(Status::Fine)
}
