//! `moonrule replay`.

use super::{Context, Status, setup::check_settings};
use pack::{Error, Result, msg};
use std::path::PathBuf;
use terminal::out;
use tools::replay::{self, ReplayRequest};

#[derive(clap::Args)]
pub struct Options {
    /// A saved game or a .play file
    file: PathBuf,
    /// Stop when this phase comes. It may have a round: 'PHASE 2'
    #[arg(long, value_name = "PHASE")]
    until: Option<String>,
    /// The round of --until, when the shell has split it from its phase
    #[arg(hide = true, requires = "until")]
    round: Option<i64>,
    /// Make the same choices, with the same dice, under this pack as it is now
    #[arg(long, value_name = "PACK")]
    against: Option<String>,
    /// The same, with an option or a dotted path into the content changed
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let (lang, goal) = (context.lang, options.until.clone().unwrap_or_default());
    let until = match goal.rsplit_once([' ', ':']).map(|(phase, round)| (phase, round.parse())) {
        Some((_, Ok(_))) if options.round.is_some() => {
            return Err(Error::input(msg!("--until takes one round.", "--until admite una sola ronda.")));
        }
        Some((phase, Ok(round))) => Some((phase, Some(round))),
        _ => (!goal.is_empty()).then_some((goal.as_str(), options.round)),
    };
    check_settings(&options.set)?;
    let request = ReplayRequest { file: &options.file, until, against: options.against.as_deref(), set: &options.set };
    for (at, game) in request.games(&context.session())?.enumerate() {
        let game = game?;
        if context.json {
            out::json(&replay::json(&game, lang));
        } else {
            out::raw(if at > 0 { "\n" } else { "" });
            out::reply(&request.text(&game, lang)?);
        }
    }
    Ok(Status::Fine)
}
