//! `moonrule show`.

use super::{Context, Status};
use pack::Result;
use terminal::out;
use tools::show::Shown;

#[derive(clap::Args)]
pub struct Options {
    /// The pack that has it
    pack: String,
    /// A role, mode, item, option, step or other entry. `role:ID` picks one kind
    id: String,
    /// Print its TOML and its script
    #[arg(long)]
    source: bool,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let rules = context.packs.load(&options.pack)?;
    let shown = Shown::find(&rules, &options.id, context.lang)?;
    if context.json {
        out::json(&shown.json(options.source)?);
    } else {
        out::reply(&shown.text(options.source)?);
    }
    Ok(Status::Fine)
}
