//! `moonrule worth`.

use super::runs::{Outputs, RunFlags};
use super::{Context, Status, setup::SetupFlags};
use pack::Result;
use std::path::PathBuf;
use tools::sim::{PageOf, WorthRequest};

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pack: String,
    /// The role to weigh [default: each]
    role: Option<String>,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    run: RunFlags,
    /// How many deals to play for each role [default: 2000 for one role, and 1000 for several]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Also write the report as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(context: &Context, Options { pack, role, setup, run, games, html }: Options) -> Result<Status> {
    let task = WorthRequest { table: run.table(&pack, &setup)?, role, games }.task(&context.session())?;
    run.report(context, &task, Outputs::new(context, PageOf::Worth, &pack, html.as_deref()))
}
