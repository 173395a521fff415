//! `moonrule sim`.

use super::runs::{self, Outputs, RunFlags};
use super::{Context, Status, setup::SetupFlags};
use pack::{Error, Result, msg};
use std::path::PathBuf;
use tools::sim::{PageOf, SimRequest};

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    run: RunFlags,
    /// How many games to play [default: the mode's `games`, or 1000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Play each value of a setting on the same seeds: KEY=LOW..HIGH[:STEP] or KEY=A,B,C. KEY is what --set takes, or `players`
    #[arg(long, value_name = "KEY=VALUES", conflicts_with_all = ["keep", "first"])]
    vary: Option<String>,
    /// The side whose curve --vary draws [default: the first whose rate moves]
    #[arg(long, requires = "vary")]
    side: Option<String>,
    /// Play this pack too, on the same seeds and without --set, and report the differences
    #[arg(long, value_name = "PACK")]
    against: Option<String>,
    /// Play the same games with weak and with strong bots too, and say whether the result holds
    #[arg(long)]
    skills: bool,
    /// Count the finished games of which this is true, such as 'game.round <= 2'
    #[arg(long = "where", value_name = "RHAI", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Save the games that match in this folder, and the first that fails or does not end
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Stop after this many matches
    #[arg(long, value_name = "N")]
    first: Option<u64>,
    /// Print the report as CSV
    #[arg(long)]
    csv: bool,
    /// Also write the report as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(context: &Context, options: Options) -> Result<Status> {
    let Options { pack, setup, run, games, vary, side, against, skills, condition, keep, first, csv, html } = options;
    if csv && context.json {
        return Err(Error::input(msg!("give --csv or --json, not both.", "indica --csv o --json, no ambos.")));
    }
    let table = run.table(&pack, &setup)?;
    let request = SimRequest {
        table,
        games,
        vary,
        side,
        against,
        against_in: None,
        skills,
        condition,
        keep: keep.is_some(),
        first,
    };
    let task = runs::prepare(context, request.vary.is_some(), || request.task(&context.session()))?;
    let outputs = Outputs::new(context, PageOf::Sim, &pack, html.as_deref());
    run.report(context, &task, Outputs { csv, keep: keep.as_deref(), ..outputs })
}
