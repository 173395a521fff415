//! Puts ids in place of names under the keys that are looked at before there is a catalog: `like`, `thinks`,
//! `abilities` and `tags`. What is unknown or unclear stays, to be reported when it is read.

use super::*;
use std::collections::BTreeSet;

pub(super) fn put_ids(root: &mut Node) {
    let mut names = Vec::new();
    each_name(root, &mut |key, text| names.push((key, text.clone())));
    let tags: BTreeSet<&str> = names.iter().filter(|(key, _)| *key == "tags").map(|(_, tag)| tag.as_str()).collect();
    let id_of = |(key, typed): &(&str, String)| {
        let called = |table| naming::tables_called(typed, root.entries(table));
        let found = match *key {
            "tags" if is_id(typed) => return None,
            // A tag is a property, or one that something else has.
            "tags" => {
                let tag = tags.get(spelling::fold(typed).as_str()).filter(|tag| is_id(tag));
                called("property").into_iter().chain(tag.copied()).collect()
            }
            "abilities" => BTreeSet::from_iter(called("ability")),
            _ => BTreeSet::from_iter(called("role")),
        };
        naming::only(typed, found).ok().flatten().map(str::to_owned)
    };
    let mut ids = Vec::from_iter(names.iter().map(id_of)).into_iter();
    each_name(root, &mut |_, text| {
        if let Some(id) = ids.next().flatten() {
            *text = id;
        }
    });
}

/// Visits each text under those keys, with its key.
fn each_name(root: &mut Node, visit: &mut dyn FnMut(&'static str, &mut String)) {
    let mut under = |entry: &mut Node, key: &'static str| {
        let Some(node) = entry.get_mut(key) else { return };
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
        for entry in entries.values_mut() {
            under(entry, "tags");
            if table != "role" && table != "modifier" {
                continue;
            }
            for key in ["like", "thinks", "abilities"] {
                under(entry, key);
            }
            if let Some(changes) = entry.get_mut("each-action") {
                under(changes, "tags");
            }
            for action in entry.get_mut("action").into_iter().flat_map(Node::values_mut) {
                under(action, "tags");
            }
        }
    }
}
