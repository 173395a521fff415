//! `moonrule api`.

use super::{Context, Status};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use engine::script::reference;
use pack::Result;
use table::play::Tone;
use terminal::out;
use tools::schema::{FileKind, editors, schema};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Options {
    /// Print a Rhai definition file for editors instead
    #[arg(long)]
    definitions: bool,
    /// Print a JSON Schema instead: of pack.toml and the files beside it, or of one entry's own file
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "pack", value_parser = kinds())]
    schema: Option<FileKind>,
    /// Write those schemas under --dir, with the settings that Taplo and VS Code need
    #[arg(long)]
    editors: bool,
}

fn kinds() -> impl TypedValueParser<Value = FileKind> {
    let value =
        |kind: FileKind| PossibleValue::new(kind.name()).aliases((kind == FileKind::Action).then_some("ability"));
    let find = |name: String| FileKind::ALL.into_iter().find(|kind| kind.name() == name).unwrap_or(FileKind::Action);
    PossibleValuesParser::new(FileKind::ALL.map(value)).map(find)
}

pub fn run(context: &Context, options: &Options) -> Result<Status> {
    let lang = context.lang;
    match options.schema {
        Some(kind) => out::raw(&schema(kind, lang)),
        None if options.editors => {
            let advice = editors::set_up(&context.packs.library, editors::Old::Replaced, lang)?;
            let advice: Vec<&str> = advice.iter().map(|line| line.get(lang)).collect();
            match context.json {
                true => out::json(&serde_json::json!({ "advice": advice })),
                false => advice.iter().for_each(|line| out::line(Tone::Plain, line)),
            }
        }
        None => {
            let text = if options.definitions { reference::definitions() } else { reference::markdown() };
            if context.json { out::json(&serde_json::json!({ "text": text })) } else { out::raw(&text) }
        }
    }
    Ok(Status::Fine)
}
