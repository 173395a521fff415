//! `moonrule balance`.

use super::runs::{self, Outputs, RunFlags};
use super::{Context, Status, setup::SetupFlags};
use pack::Result;
use std::path::PathBuf;
use tools::sim::{BalanceRequest, PageOf};

#[derive(clap::Args)]
pub struct Options {
    /// The pack to play
    pack: String,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    run: RunFlags,
    /// The side whose win rate is aimed at [default: the largest]
    #[arg(long)]
    side: Option<String>,
    /// Its ideal win rate, as a percentage
    #[arg(long, value_name = "PERCENT", default_value = "50")]
    target: String,
    /// Find the value of a setting instead of a role list: KEY=LOW..HIGH[:STEP] or KEY=A,B,C. KEY is what --set takes, or `players`
    #[arg(long, value_name = "KEY=VALUES", conflicts_with_all = ["pool", "changes", "top"])]
    vary: Option<String>,
    /// The slots that lists are made of, such as 'mafia*3,medico,policia'. `*N` allows up to N copies [default: any role]
    #[arg(long, value_name = "SLOTS", allow_hyphen_values = true)]
    pool: Vec<String>,
    /// How many seats of --roles, or of the mode's list, may change [default: 2, or all with --pool alone]
    #[arg(long, value_name = "N")]
    changes: Option<u64>,
    /// How many games to spend on the search [default: 20000, or with --vary three times the games of sim]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// How many lists to report
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: u64,
    /// How many fresh games each of those then plays [default: a tenth of --games, or with --vary a third]
    #[arg(long, value_name = "N")]
    confirm: Option<u64>,
    /// Also write the report as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(context: &Context, options: Options) -> Result<Status> {
    let Options { pack, setup, run, side, target, vary, pool, changes, games, top, confirm, html } = options;
    let table = run.table(&pack, &setup)?;
    let request = BalanceRequest { table, side, target, vary, pool, changes, games, top, confirm };
    let task = runs::prepare(context, request.vary.is_some(), || request.task(&context.session()))?;
    run.report(context, &task, Outputs::new(context, PageOf::Balance, &pack, html.as_deref()))
}
