//! Merges the TOML files of one pack, each into the table that its folder stands for.

use super::tree::{self, Keys, Node};
use crate::{Faults, Layer, PARTS_FOLDER, PARTS_TABLE, Place, Text, keys, msg, naming, spelling};

/// The tables whose entries may each have a file in a folder, with that folder.
pub const FOLDERS: [(&str, &str); 8] = [
    ("roles", "role"),
    ("modifiers", "modifier"),
    ("modes", "mode"),
    ("actions", "action"),
    ("abilities", "ability"),
    ("phases", "phase"),
    ("sides", "side"),
    (PARTS_FOLDER, PARTS_TABLE),
];

/// `base` holds the packs that it extends, whose kinds of content have folders too.
pub(super) fn merge_layer(layer: &Layer, base: Option<&Node>, faults: &Faults) -> Option<Node> {
    let mut files: Vec<_> = layer.toml().map(|toml| (tree::parse(toml.file, faults), toml)).collect();
    files.sort_by_key(|(_, toml)| (toml.folder.is_some(), toml.stem != "pack"));
    let mut root = Node::table(Keys::default(), &Place::new(files.first()?.1.file, 0..0));
    let all_parsed = files.iter().all(|(node, _)| node.is_some());
    let mut twice = |old: &Node, new: &Node| {
        faults.error(&new.key, msg!("this is already set at {}", "esto ya está definido en {}", old.key))
    };
    for (node, toml) in files {
        let Some(mut node) = node else { continue };
        let Some(folder) = toml.folder else {
            if let Some(extends) = node.get("extends").filter(|_| toml.stem != "pack") {
                faults.error(&extends.key, msg!("`extends` belongs in pack.toml", "`extends` va en pack.toml"));
            }

            root.merge(node, &mut twice);
            continue;
        };
        let kinds: Vec<_> = base.into_iter().chain([&root]).flat_map(|tree| tree.entries("kind")).collect();
        let table = match table_of(folder, &kinds) {
            Ok(table) => table,
            Err(problem) => {
                if all_parsed {
                    faults.error(&node.place, problem);
                }
                continue;
            }
        };
        // A part's are hoisted only if it is used.
        if let Some(keys) = node.keys_mut().filter(|_| folder != PARTS_FOLDER) {
            for key in keys::HOISTED.names() {
                if let Some(hoisted) = keys.shift_remove(key) {
                    root.merge(hoisted.under(key), &mut twice);
                }
            }
        }
        root.merge(node.under(toml.stem).under(&table), &mut twice);
    }
    all_parsed.then_some(root)
}

/// The table that a folder stands for. A kind's folder is its id with an `s`.
fn table_of(folder: &str, kinds: &[(&String, &Node)]) -> Result<String, Text> {
    const FOLDER: [&str; 2] = ["folder", "la carpeta"];
    let mut tables: Vec<_> = kinds.iter().map(|(kind, _)| (format!("{kind}s"), kind.as_str())).collect();
    tables.extend(FOLDERS.map(|(folder, table)| (folder.to_owned(), table)));
    if let Some((_, table)) = tables.iter().find(|(plural, _)| plural == folder) {
        return Ok(table.to_string());
    }
    Err(match naming::singulars(folder).flat_map(|word| naming::tables_called(word, kinds.iter().copied())).next() {
        Some(kind) => spelling::mistaken(FOLDER, folder, &format!("{kind}s")),
        None => spelling::unknown(FOLDER, folder, tables.iter().map(|(plural, _)| plural)),
    })
}
