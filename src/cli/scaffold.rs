//! `moonrule new`, `add` and `export`.

use super::designing::{self, Wish};
use super::{Context, Status};
use pack::{Category, Error, Lang, Result, msg};
use table::play::Tone;
use terminal::menus::{Console, Flow, Stop};
use terminal::out;
use tools::scaffold::{self, Written};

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
    report(context, scaffold::new_pack(&context.packs.library, name, from.as_deref(), context.lang)?)
}

pub fn add(context: &Context, options: &AddOptions) -> Result<Status> {
    let written = match options {
        AddOptions { pack: Some(pack), kind, id: Some(id), like: Some(like) } => {
            scaffold::add(&context.packs.library, pack, kind, id, like, context.lang)?
        }
        _ => add_by_asking(context, options).map_err(|stop| match stop {
            Stop::Failed(error) => error,
            _ => Error::input(msg!(
                "the questions were not all answered, so nothing was written. To skip them, give a name and --like.",
                "quedaron preguntas sin responder, así que no se escribió nada. Para saltarlas, da un nombre y --like."
            )),
        })?,
    };
    report(context, written)
}

fn add_by_asking(context: &Context, AddOptions { pack, kind, id, .. }: &AddOptions) -> Flow<Written> {
    if context.json {
        return Err(Stop::Quit);
    }
    let mut console = Console::new(context.lang);
    // `add role witch` leaves the pack out.
    let is_role_word = |word: &&String| Lang::OWN.iter().any(|&lang| Category::Role.noun(lang) == word.as_str());
    let (pack, kind, id) = match pack.as_ref().filter(is_role_word) {
        Some(word) if id.is_none() && context.packs.library.find(word).is_err() => {
            (None, word, Some(kind.as_str()).filter(|name| *name != Category::Role.key()))
        }
        _ => (pack.clone(), kind, id.as_deref()),
    };
    let pack = pack.map_or_else(|| designing::ask_pack(context, &mut console), Ok)?;
    let rules = context.packs.load(&pack)?;
    let category = scaffold::find_kind(&rules.content, kind)?;
    let wish = designing::ask(&mut console, &rules.content, category, id)?;
    console.gap();
    Ok(match wish {
        Wish::Role(role) => scaffold::add_role(&context.packs.library, &rules, &role, context.lang)?,
        Wish::Copy { name, like } => scaffold::add(&context.packs.library, &pack, kind, &name, &like, context.lang)?,
    })
}

pub fn export(context: &Context, ExportOptions { pack, file }: &ExportOptions) -> Result<Status> {
    report(context, scaffold::export(&context.packs.library, pack, file)?)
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
