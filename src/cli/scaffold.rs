//! `moonrule new`, `add` and `export`.

use super::{Context, Status};
use crate::base::{Result, msg};
use crate::play::Tone;
use crate::term::out;
use crate::workbench::{self, Written};

#[derive(clap::Args)]
pub struct NewOptions {
    /// The new pack's name
    name: String,
    /// The pack that it changes [default: none; it starts as a small game of its own]
    #[arg(long, value_name = "PACK")]
    from: Option<String>,
}

#[derive(clap::Args)]
pub struct AddOptions {
    /// The pack to add to
    pack: String,
    /// role, mode, or one of the pack's kinds of content, such as item or spell
    kind: String,
    /// The new entry's id
    id: String,
    /// The entry to copy
    #[arg(long, value_name = "ID")]
    like: String,
}

#[derive(clap::Args)]
pub struct ExportOptions {
    /// A built-in pack, or one that extends it
    pack: String,
    /// The end of the file's path. With no extension, both the TOML and the script
    file: String,
}

pub fn new(context: &Context, NewOptions { name, from }: &NewOptions) -> Result<Status> {
    report(context, workbench::new_pack(&context.dir, name, from.as_deref(), context.lang)?)
}

pub fn add(context: &Context, AddOptions { pack, kind, id, like }: &AddOptions) -> Result<Status> {
    report(context, workbench::add(&context.dir, pack, kind, id, like, context.lang)?)
}

pub fn export(context: &Context, ExportOptions { pack, file }: &ExportOptions) -> Result<Status> {
    report(context, workbench::export(&context.dir, pack, file)?)
}

fn report(context: &Context, Written { files, advice }: Written) -> Result<Status> {
    let advice: Vec<&str> = advice.iter().map(|text| text.get(context.lang)).collect();
    if context.json {
        out::json(&serde_json::json!({ "files": files, "advice": advice }));
    } else {
        files.iter().for_each(|file| out::line(Tone::Good, msg!("Wrote {file}", "Creado: {file}").get(context.lang)));
        advice.iter().for_each(|line| out::line(Tone::Plain, line));
    }
    Ok(Status::Fine)
}
