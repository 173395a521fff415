//! An entry as people read it.

use super::{Found, Shown, spanish};
use engine::game::{Term, usage};
use pack::{Action, Category, Excerpt, Result, RoleSlot, join, msg};
use serde_json::Value as Json;
use table::play::{Reply, Tone};

impl Shown<'_> {
    /// Its name and description, and then either its source or a summary of it.
    pub fn text(&self, with_source: bool) -> Result<Reply> {
        let (content, lang, mut reply) = (&self.rules.content, self.lang, Reply::default());
        let (noun, id) = (self.found.noun(content, lang), self.found.id());
        match self.found {
            Found::Step(_) => {
                let name = Term::Step.name(content, &id, lang);
                reply.say(Tone::Heading, msg!("{id} ({noun})", "{name} ({noun} {id})").get(lang));
            }
            Found::Entry(_, label) => {
                reply.say(Tone::Heading, format!("{} ({noun} {id})", label.name(lang)));
                if !label.about.is_empty() {
                    reply.say(Tone::Plain, label.about.get(lang));
                }
            }
        }
        if with_source {
            self.say_source(&mut reply);
        } else {
            self.say_keys(&mut reply);
            self.say_actions(&mut reply);
            self.say_lists(&mut reply)?;
        }
        if !self.others.is_empty() {
            let name = |it: &Found| lang.pick(it.address(), format!("{} ({})", it.noun(content, lang), it.address()));
            let others = join(self.others.iter().map(name));
            reply.say(Tone::Faint, msg!("\nBy the same name: {others}", "\nCon el mismo nombre: {others}").get(lang));
        }
        Ok(reply)
    }

    fn say_source(&self, reply: &mut Reply) {
        for Excerpt { path, line, text } in self.source() {
            let sign = if path.ends_with(".rhai") { "//" } else { "#" };
            let place = if line > 1 { format!("{path}:{line}") } else { path };
            reply.say(Tone::Chat, format!("\n{sign} {place}"));
            reply.say(Tone::Plain, text.trim_end());
        }
    }

    fn say_keys(&self, reply: &mut Reply) {
        let is_spanish = self.lang.is_spanish();
        let shown_elsewhere: &[&str] = match self.found.category() {
            Some(Category::Role | Category::Mode) => &["action", "size", "slots", "one-of", "cast", "minutes", "note"],
            Some(Category::Event | Category::Word) if is_spanish => &["en", "es"],
            Some(Category::Modifier) => &["action"],
            _ => &[],
        };
        let keys = self.keys().into_iter().filter(|(key, _)| !shown_elsewhere.contains(&key.as_str()));
        let related = self.related().map(|(heading, ids)| (heading.to_owned(), ids.into()));
        let namer = spanish::KeyNamer { content: &self.rules.content, found: self.found };
        let cells = |key: String, value| if is_spanish { namer.row(&key, &value) } else { [key, plain(&value)] };
        reply.table(keys.chain(related).map(|(key, value)| (Tone::Plain, cells(key, value))));
    }

    fn say_actions(&self, reply: &mut Reply) {
        let (content, lang) = (&self.rules.content, self.lang);
        let cells = |action: &Action| {
            let step = action.step.as_ref().filter(|_| !action.instant);
            let step = step.map(|step| Term::Step.beside_id(content, &step.id, lang));
            let when = step.map(|step| format!("{} {step}", lang.pick("step", "paso:")));
            let uses = action.uses.map(|uses| format!("x{uses}"));
            vec![usage(content, action, lang), join(when.iter().chain(&uses)), action.label.about.get(lang).to_owned()]
        };
        let rows: indexmap::IndexSet<_> = self.actions().into_iter().map(cells).collect();
        if !rows.is_empty() {
            reply.say(Tone::Heading, lang.pick("Actions", "Acciones"));
            reply.table(rows.into_iter().map(|cells| (Tone::Plain, cells)));
        }
    }

    fn say_lists(&self, reply: &mut Reply) -> Result<()> {
        let (lists, lang) = (self.lists()?, self.lang);
        if lists.is_empty() {
            return Ok(());
        }
        let minutes =
            if lists.iter().any(|(_, list)| list.minutes.is_some()) { lang.pick("Minutes", "Minutos") } else { "" };
        let header = [lang.pick("Players", "Jugadores"), minutes, lang.pick("Slots", "Puestos")];
        let mut rows = vec![(Tone::Heading, header.map(String::from))];
        for (players, list) in lists {
            let names = RoleSlot::describe(&list.slots, &self.rules.content, lang);
            let slots = lang.pick(RoleSlot::write_list(&list.slots), names);
            rows.push((Tone::Plain, [players.to_string(), list.minutes.unwrap_or_default(), slots]));
            if !list.note.is_empty() {
                rows.push((Tone::Faint, [String::new(), String::new(), list.note.get(lang).to_owned()]));
            }
        }
        reply.table(rows);
        Ok(())
    }
}

/// A TOML value without its punctuation. Of a text in several languages, only the English.
fn plain(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) if items.iter().any(Json::is_object) => pack::join_by("; ", items.iter().map(plain)),
        Json::Array(items) => join(items.iter().map(plain)),
        Json::Object(keys) if let Some(english) = keys.get("en") => plain(english),
        Json::Object(keys) => join(keys.iter().map(|(key, item)| format!("{key} = {}", plain(item)))),
        other => other.to_string(),
    }
}
