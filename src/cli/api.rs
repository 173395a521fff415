//! `moonrule api`.

use super::{Context, Status};
use crate::base::Result;
use crate::play::Tone;
use crate::schema::{FileKind, editors, schema};
use crate::{script::reference, term::out};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Options {
    /// Print a Rhai definition file for editors instead
    #[arg(long)]
    definitions: bool,
    /// Print a JSON Schema instead: of pack.toml and the files beside it, or of one entry's own file
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "pack")]
    schema: Option<FileKind>,
    /// Write those schemas under --dir, with the settings that Taplo and VS Code need
    #[arg(long)]
    editors: bool,
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let lang = context.lang;
    match options.schema {
        Some(kind) => out::raw(&schema(kind, lang)),
        None if options.editors => {
            let advice = editors::set_up(&context.dir, editors::Old::Replaced, lang)?;
            let advice: Vec<&str> = advice.iter().map(|line| line.get(lang)).collect();
            match context.json {
                true => out::json(&serde_json::json!({ "advice": advice })),
                false => advice.iter().for_each(|line| out::line(Tone::Plain, line)),
            }
        }
        None if options.definitions => out::raw(&reference::definitions()),
        None => out::raw(&reference::markdown()),
    }
    Ok(Status::Fine)
}
