//! `moonrule new`, `add` and `export`.

use super::{Context, Status};
use pack::Result;
use tools::scaffold;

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
    /// The pack to add to [default: the one in this folder]
    pack: Option<String>,
    /// role, mode, or one of the pack's kinds of content, such as item or spell
    #[arg(default_value = "role")]
    kind: String,
    /// The new entry's name
    id: Option<String>,
    /// The entry to copy. Without it, you are asked what the new one does
    #[arg(long, value_name = "ID", requires = "id")]
    like: Option<String>,
}

#[derive(clap::Args)]
pub struct ExportOptions {
    /// A built-in pack, or one that extends it
    pack: String,
    /// The end of the file's path. With no extension, both the TOML and the script
    file: String,
}

pub fn new(context: &Context, NewOptions { name, from }: &NewOptions) -> Result<Status> {
    context.show(&scaffold::new_pack(&context.packs.library, name, from.as_deref(), context.lang)?);
    Ok(Status::Fine)
}

pub fn add(context: &Context, AddOptions { pack, kind, id, like }: &AddOptions) -> Result<Status> {
    context.show(&match (pack, id, like) {
        (Some(pack), Some(id), Some(like)) => {
            scaffold::add(&context.packs.library, pack, kind, id, like, context.lang)?
        }
        _ => terminal::designing::add(context, pack.as_deref(), kind, id.as_deref())?,
    });
    Ok(Status::Fine)
}

pub fn export(context: &Context, ExportOptions { pack, file }: &ExportOptions) -> Result<Status> {
    context.show(&scaffold::export(&context.packs.library, pack, file, context.lang)?);
    Ok(Status::Fine)
}
