//! Puts ids in place of names under the keys that are looked at before there is a catalog: `like`, `thinks`,
//! `abilities` and `tags`. What is unknown or unclear stays, to be reported when it is read.

use super::*;
use crate::naming::{is_called, meant_in, only};
use std::collections::BTreeSet;

pub fn put_ids(root: &mut Node) {
    let mut tags = BTreeSet::new();
    each_name(root, &mut |key, text| tags.extend((key == "tags" && keys::is_id(text)).then(|| text.clone())));

    let known = root
        .keys()
        .into_iter()
        .flatten()
        .filter(|(table, _)| ["role", "ability", "property"].contains(&table.as_str()));
    let known = Node::table(known.map(|(table, node)| (table.clone(), names_of(node))).collect(), &root.place);
    each_name(root, &mut |key, text| {
        let id = match key {
            "tags" if !keys::is_id(text) => tag_meant(text, &tags, &known),
            "abilities" => meant_in(&known, "ability", text).ok().flatten(),
            "like" | "thinks" => meant_in(&known, "role", text).ok().flatten(),
            _ => None,
        };
        id.inspect(|&id| id.clone_into(text));
    });
}

/// A table of entries with nothing but what they are called.
fn names_of(table: &Node) -> Node {
    let names = |entry: &Node| {
        let keys = ["name", "aliases"].into_iter().filter_map(|key| Some((key.to_owned(), entry.get(key)?.clone())));
        Node::table(keys.collect(), &entry.key)
    };
    Node::table(table.keys().into_iter().flatten().map(|(id, entry)| (id.clone(), names(entry))).collect(), &table.key)
}

/// A tag that something else has, or a property.
fn tag_meant<'a>(typed: &str, tags: &'a BTreeSet<String>, known: &'a Node) -> Option<&'a str> {
    let folded = spelling::fold(typed);
    let properties = known.entries("property").filter(|(id, node)| **id == folded || is_called(node, &folded));
    let found: BTreeSet<&String> = properties.map(|(id, _)| id).chain(tags.get(&folded)).collect();
    only(typed, found).ok().flatten().map(String::as_str)
}

/// Visits each text under those keys, with its key.
fn each_name(root: &mut Node, visit: &mut dyn FnMut(&str, &mut String)) {
    let mut under = |entry: &mut Node, key: &str| {
        let Some(node) = entry.keys_mut().and_then(|keys| keys.get_mut(key)) else { return };
        let items = match &mut node.item {
            Item::List(items) => items.iter_mut().map(|it| &mut it.item).collect(),
            single => vec![single],
        };
        for item in items {
            if let Item::Text(text) = item {
                visit(key, text);
            }
        }
    };

    for (table, entries) in root.keys_mut().into_iter().flatten() {
        let is_role = table == "role" || table == "modifier";
        for entry in entries.keys_mut().into_iter().flat_map(|keys| keys.values_mut()) {
            under(entry, "tags");
            if !is_role {
                continue;
            }
            ["like", "thinks", "abilities"].into_iter().for_each(|key| under(entry, key));
            for (key, inner) in entry.keys_mut().into_iter().flatten() {
                match key.as_str() {
                    "each-action" => under(inner, "tags"),
                    "action" => inner.keys_mut().into_iter().flatten().for_each(|(_, action)| under(action, "tags")),
                    _ => {}
                }
            }
        }
    }
}
