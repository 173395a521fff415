//! Ids that a pack could have for itself then, and that are Moonrule's now. Each becomes `ID-own` throughout the pack.

use super::texts::{Texts, Toml, ends_with, items};
use crate::play::{Command, Verb};
use engine::script::{HookKind, Lexeme, split_scripts};
use pack::{Selector, spelling::script_name};
use std::collections::HashSet;
use toml::{Table, Value};

const KINDS: [&str; 4] = ["modifier", "ending", "sim-report", "languages"];
const PROPERTIES: [&str; 5] = ["like", "thinks", "knows", "deal", "icon"];
const TESTIMONY: [&str; 5] = ["claim", "report", "argue", "will-claim", "will-report"];
const SELECTOR_WORDS: [&str; 2] = ["neighbour", "neighbor"];
/// The tables whose entries a selector can name.
const SELECTED: [&str; 5] = ["property", "side", "group", "role", "modifier"];
/// The keys whose texts are for people, as those of languages are.
const PROSE: [&str; 8] = ["name", "about", "aliases", "needs", "prompt", "note", "title", "reads"];
/// The ids that every pack had without declaring them.
const GIVEN: [&str; 3] = ["one-shot", "odd-night", "even-night"];

/// What tells a text that is made of ids, such as a selector, from a sentence.
#[derive(Default)]
pub struct Vocabulary {
    words: HashSet<String>,
    /// The options, properties and fields whose values may be sentences.
    texts: HashSet<String>,
}

impl Vocabulary {
    pub fn of(texts: &mut Texts) -> Vocabulary {
        let mut found = Vocabulary::default();
        found.words.extend(GIVEN.into_iter().chain(TESTIMONY).map(String::from));
        let mut visit = |keys: &[String], table: &mut Table| {
            let is_text =
                table.get("type").map_or(table.get("default").is_some_and(Value::is_str), |it| *it == "text".into());
            found.texts.extend(keys.last().filter(|_| is_text).cloned());
            found.words.extend(keys.iter().chain(table.keys()).cloned());
            let listed = table.iter_mut().filter(|(key, _)| ["tags", "slot", "one-of"].contains(&key.as_str()));
            let listed = listed.flat_map(|(_, value)| items(value)).filter_map(|it| it.as_str());
            found.words.extend(listed.flat_map(str::split_whitespace).map(String::from));
        };
        texts.tomls.iter_mut().for_each(|toml| toml.visit(&mut visit));
        found
    }

    /// Whether each stretch between spaces has an id, a selector's word or a number, or else only signs.
    fn has_only_ids(&self, text: &str) -> bool {
        let is_known =
            |word: &str| self.words.contains(word) || Selector::is_keyword(word) || word.parse::<i64>().is_ok();
        text.split_whitespace().all(|it| !it.contains(is_in_word) || it.split(|c| !is_in_word(c)).any(is_known))
    }

    fn rename_among_ids(&self, text: &str, id: &str) -> String {
        if self.has_only_ids(text) { rename_word(text, id) } else { text.to_owned() }
    }
}

/// Gives the ids that it has renamed.
pub fn rename_taken(texts: &mut Texts, known: &Vocabulary) -> Vec<&'static str> {
    let has_claims = texts.has(&["deal", "claims"]);
    let mut is_id_or_tag = |tables: &[&str], word: &str| {
        texts.any(|keys, table| {
            let [.., parent, id] = keys else { return false };
            let tags = table.get("tags").map(|tags| tags.as_array().map_or(std::slice::from_ref(tags), |it| it));
            tables.contains(&parent.as_str()) && (id == word || tags.is_some_and(|tags| tags.contains(&word.into())))
        })
    };
    let mut taken = Vec::new();
    taken.extend(KINDS.into_iter().filter(|id| is_id_or_tag(&["kind"], id)));
    taken.extend(PROPERTIES.into_iter().filter(|id| is_id_or_tag(&["property"], id)));
    taken.extend(TESTIMONY.into_iter().filter(|id| has_claims && is_id_or_tag(&["action", "ability"], id)));
    taken.extend(SELECTOR_WORDS.into_iter().filter(|id| is_id_or_tag(&SELECTED, id)));
    // In a pack with no modifiers of its own, this was a folder of shared scripts like any other.
    if taken.contains(&"modifier") || !texts.any(|keys, _| keys.first().is_some_and(|key| key == "modifier")) {
        texts.scripts.iter_mut().for_each(|it| it.path = rename_folder(&it.path, "modifiers", "modifiers-own"));
    }
    for id in &taken {
        let is_named = texts.any(|keys, table| ends_with(keys, &[id]) && table.contains_key("name"));
        let mut labelled = Vec::new();
        texts.tomls.iter_mut().for_each(|toml| rename_in_toml(toml, id, known, is_named, &mut labelled));
        rename_in_scripts(texts, id, known);
    }
    taken
}

/// The journal finds other entries by their old ids, which are aliases now. An action's would find Moonrule's own.
pub fn rename_in_move(line: &mut String, renamed: &[&str], known: &Vocabulary) {
    for id in renamed {
        let head = match Command::parse(line) {
            Ok(Command::Choice(_, mut words)) if TESTIMONY.contains(id) => {
                let choice = words.verbatim();
                line.len() - choice.len()..line.len() - choice.trim_start_matches(is_in_word).len()
            }
            Ok(Command::Verb(Verb::Set, _)) => 0..line.len(),
            _ => continue,
        };
        let rename = |(at, piece): (usize, &str)| match at % 2 {
            0 => rename_word(piece, id),
            _ => piece.split_inclusive('=').map(|quoted| known.rename_among_ids(quoted, id)).collect(),
        };
        line.replace_range(head.clone(), &pack::join_by("\"", line[head].split('"').enumerate().map(rename)));
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

fn rename_word(text: &str, id: &str) -> String {
    let rename = |piece: &str| match piece.strip_prefix(id) {
        Some(rest) if !rest.starts_with(is_in_word) => format!("{id}-own{rest}"),
        _ => piece.to_owned(),
    };
    text.split_inclusive(|c| !is_in_word(c)).map(rename).collect()
}

/// In a sentence for people, only its fields.
fn rename_in_fields(sentence: &str, id: &str) -> String {
    let rename = |(at, piece): (usize, &str)| {
        let (field, rest) = piece.split_at(piece.find(['}', '?']).filter(|_| at > 0).unwrap_or(0));
        rename_word(field, id) + rest
    };
    sentence.split_inclusive('{').enumerate().map(rename).collect()
}

fn rename_folder(path: &str, old: &str, new: &str) -> String {
    pack::join_by("/", path.split('/').enumerate().map(|(at, it)| if at == 2 && it == old { new } else { it }))
}

/// A file's name is the id of the entry in it.
fn rename_file(path: &str, id: &str) -> String {
    let is_an_entrys = path.split('/').count() > 3;
    if is_an_entrys { path.replace(&format!("/{id}."), &format!("/{id}-own.")) } else { path.to_owned() }
}

/// `labelled` has the entries that have been given their old id as a name.
fn rename_in_toml(toml: &mut Toml, id: &str, known: &Vocabulary, is_named: bool, labelled: &mut Vec<Vec<String>>) {
    toml.visit(&mut |keys, table| {
        if id == "ending" && keys == [id] {
            table.retain(|_, entry| entry.is_table());
        }
        for (key, value) in table.iter_mut() {
            let is_prose = PROSE.iter().any(|it| key == it || keys.last().is_some_and(|last| last == it))
                || (matches!(keys, [.., table, _] if table == "event" || table == "word") && key.len() <= 3);
            let is_an_args_name = key == "name" && ends_with(keys, &["args"]);
            let rename = |text: &str| match is_prose && !is_an_args_name {
                true => rename_in_fields(text, id),
                false if key == "default" || known.texts.contains(key) => known.rename_among_ids(text, id),
                false => rename_word(text, id),
            };
            for item in items(value) {
                *item = item.as_str().map_or_else(|| item.clone(), |text| rename(text).into());
            }
        }
        let is_ours = |value: &Value| match id {
            "deal" => keys.is_empty(),
            "like" => keys == ["deal", "claims"],
            _ => id == "languages" && !value.is_table(),
        };
        let rename = |(key, value): (String, Value)| (if is_ours(&value) { key } else { rename_word(&key, id) }, value);
        *table = std::mem::take(table).into_iter().map(rename).collect();
        if SELECTED.iter().chain(&["action", "ability", "kind"]).any(|parent| ends_with(keys, &[parent, id])) {
            keep_old_id(table, id, is_named, !labelled.iter().any(|other| other == keys));
            labelled.push(keys.to_vec());
        }
    });
    toml.path = rename_file(&toml.path, id);
    if KINDS.contains(&id) {
        toml.path = rename_folder(&toml.path, &format!("{id}s"), &format!("{id}-owns"));
    }
    toml.under.iter_mut().for_each(|key| *key = rename_word(key, id));
}

/// Players go on reading and typing what they did.
fn keep_old_id(entry: &mut Table, id: &str, is_named: bool, is_first: bool) {
    if is_first && !is_named {
        entry.insert("name".into(), id.into());
    } else if is_first || entry.contains_key("aliases") {
        let mut aliases = entry.get_mut("aliases").map(|old| items(old).to_vec()).unwrap_or_default();
        aliases.push(id.into());
        entry.insert("aliases".into(), aliases.into());
    }
}

fn rename_in_scripts(texts: &mut Texts, id: &str, known: &Vocabulary) {
    let (name, all) = (script_name("", id), split_scripts(texts.scripts.iter().map(|script| script.text.as_str())));
    for (script, lexemes) in texts.scripts.iter_mut().zip(all) {
        for (at, (lexeme, span)) in lexemes.iter().enumerate().rev() {
            // The dice's stream follows from its label, which therefore stays.
            let is_a_draw = |(lexeme, _): &(Lexeme, _)| ["roll", "pick", "shuffle"].iter().any(|it| lexeme.is_name(it));
            match lexeme {
                Lexeme::Name(found) if *found == name || HookKind::of(found).is_some_and(|(_, rest)| rest == name) => {
                    script.text.insert_str(span.start + found.len(), "_own");
                }
                Lexeme::Text(text)
                    if known.has_only_ids(text) && !lexemes[..at].iter().nth_back(1).is_some_and(is_a_draw) =>
                {
                    script.text.replace_range(span.clone(), &rename_word(&script.text[span.clone()], id));
                }
                _ => {}
            }
        }
        script.path = rename_file(&script.path, id);
    }
}
