//! Finds changes to a base pack that cannot be what their author meant.

use super::TERMS;
use super::tree::{Item, Keys, Node};
use crate::spelling::{self, script_name};
use crate::{Faults, PARTS_TABLE, ScriptWords, msg, vocabulary::in_english};

/// The keys that show an entry to be new, and no change to an older one.
const DEFINING: [&str; 7] = ["name", "side", "like", "slots", "size", "build", "cast"];

/// Whether a tree has a word in some text, or as a key of anything but `entry`.
fn mentions(tree: &Node, word: &str, entry: &Node) -> bool {
    match &tree.item {
        Item::Text(text) => spelling::words(text).any(|it| it == word),
        Item::List(items) => items.iter().any(|item| mentions(item, word, entry)),
        Item::Table(keys) => {
            keys.iter().any(|(key, node)| (key == word && !std::ptr::eq(node, entry)) || mentions(node, word, entry))
        }
        Item::Int(_) | Item::Bool(_) => false,
    }
}

/// Reports misspelt overrides, and takes them out, since read as new entries they would get a further error for each key
/// that they lack. An entry counts as one if no base has it, it has too few keys to be new, and nothing refers to it.
pub(super) fn drop_overrides_of_nothing(
    [common, base]: [&Node; 2],
    own: &mut Node,
    scripts: &ScriptWords,
    faults: &Faults,
) {
    let is_mentioned = |id: &str, entry: &Node| {
        let (name, metric) = (script_name("", id), script_name("metric_", id));
        scripts.names.contains(&name)
            || scripts.names.contains(&metric)
            || scripts.strings.iter().flat_map(|text| spelling::words(text)).any(|word| word == id || word == name)
            || mentions(own, id, entry)
    };
    let is_meant = |table: &str, id: &str, entry: &Node| {
        let parts = base.entries(PARTS_TABLE).chain(common.entries(PARTS_TABLE)).map(|(_, part)| part);
        let is_defining = |key: &String| DEFINING.contains(&key.as_str()) || in_english(key, DEFINING).is_some();
        // These need no name, and nothing else need mention them.
        let is_whole_alone = match table {
            "ending" | "group" => true,
            "deal" => crate::keys::DEAL.names().any(|key| key == id),
            "word" => id.split_once('-').is_some_and(|(first, _)| TERMS.contains(&first)),
            _ => false,
        };
        is_whole_alone
            || base.get(table).is_none()
            || parts.chain([common, base]).any(|tree| tree.at(&[table, id]).is_some())
            || entry.keys().is_none_or(|keys| keys.keys().any(is_defining))
            || is_mentioned(id, entry)
    };
    let mut dropped = Vec::new();
    for table in own.keys().into_iter().flat_map(Keys::keys) {
        for (id, entry) in own.entries(table).filter(|(id, entry)| !is_meant(table, id, entry)) {
            let problem = msg!(
                "this overrides nothing: there is no {table} `{id}`.",
                "esto no cambia nada: no existe [{table}.{id}]."
            );
            let hint = spelling::hint(id, base.entries(table).map(|(id, _)| id));
            let advice = msg!(
                "If it is meant to be new, give it a `name` or use it.",
                "Si es algo nuevo, ponle un `name` o úsalo."
            );
            faults.error(&entry.key, problem.then(hint).then(advice));
            dropped.push((table.clone(), id.clone()));
        }
    }
    for (table, id) in dropped {
        if let Some(entries) = own.get_mut(&table).and_then(Node::keys_mut) {
            entries.shift_remove(&id);
        }
    }
}

/// With no `type`, a `default` says what the type is. Quotes around a number or a flag must not make it a text, unless
/// the base has one there.
pub(super) fn unquote_defaults(base: Option<&Node>, own: &mut Node) {
    for table in ["option", "property"] {
        for (id, entry) in own.get_mut(table).and_then(Node::keys_mut).into_iter().flatten() {
            let old = |key| base.and_then(|base| base.at(&[table, id, key]));
            let is_typed = ["type", "one-of"].into_iter().any(|key| entry.get(key).or(old(key)).is_some());
            if !is_typed
                && old("default").and_then(Node::as_str).is_none()
                && let Some(default) = entry.get_mut("default")
                && let Some(plain) = default.as_number().map(Item::Int).or(default.as_flag().map(Item::Bool))
            {
                default.item = plain;
            }
        }
    }
}
