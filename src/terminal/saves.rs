//! The list of autosaved games.

use crate::Context;
use crate::autosave::{FrontEnd, Standing, Store};
use pack::msg;
use serde_json::json;
use std::cmp::Reverse;
use table::play::{Reply, Tone};
use tools::Output;

pub fn list(context: &Context) -> Output {
    let (lang, session) = (context.lang, context.session());
    let stores = FrontEnd::ALL.map(|front_end| Store::new(&context.dir, front_end));
    let mut games: Vec<_> =
        stores.iter().flat_map(|store| store.games().into_iter().map(move |kept| (store, kept))).collect();
    games.sort_by_key(|(_, kept)| Reverse(kept.played));
    let (mut rows, mut listed) = (Vec::new(), Vec::new());
    for (store, kept) in games {
        let command = store.resume_command(kept.number);
        let mut entry = json!({
            "front-end": kept.front_end.id(),
            "number": kept.number,
            "file": kept.path.to_string_lossy(),
            "played": jiff::Timestamp::try_from(kept.played).ok().map(|time| time.to_string()),
            "resume": command,
        });
        let (tone, about) = match kept.glance(&session) {
            Ok(glance) => {
                entry["standing"] = json!(glance.standing);
                entry["pack"] = json!(glance.summary.pack);
                entry["names"] = json!(glance.summary.names);
                (if glance.standing == Standing::Unfinished { Tone::Plain } else { Tone::Faint }, glance.describe(lang))
            }
            Err(error) => {
                entry["error"] = json!(error.message(lang));
                (Tone::Warning, error.message(lang).to_owned())
            }
        };
        rows.push((tone, vec![command, kept.age(lang), about]));
        listed.push(entry);
    }
    let (mut reply, folder) = (Reply::default(), stores[0].folder().display().to_string());
    let heading = match rows.is_empty() {
        true => msg!("No game is saved in {folder}.", "No hay partidas guardadas en {folder}."),
        false => {
            msg!("Games saved in {folder}, the latest first:", "Partidas guardadas en {folder}, de nueva a vieja:")
        }
    };
    reply.say(Tone::Heading, heading.get(lang));
    reply.table(rows);
    Output::new(reply, json!({ "saves": listed }))
}
