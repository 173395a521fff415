//! Turns a pack's TOML files, those of the packs it extends, and `--set` values into one tree.

use super::part::{PARTS_FOLDER, PARTS_TABLE};
use super::tree::{self, Item, Keys, Node};
use super::{Ancestry, Layer, Sources, languages, private};
use crate::base::spelling::script_name;
use crate::base::{Faults, Id, Place, SourceFile, msg, spelling, vocabulary::in_english};
use std::sync::Arc;

/// The tables whose entries may each have a file in a folder, with that folder.
const FOLDERS: [(&str, &str); 8] = [
    ("roles", "role"),
    ("modifiers", "modifier"),
    ("modes", "mode"),
    ("abilities", "ability"),
    ("actions", "action"),
    ("phases", "phase"),
    ("sides", "side"),
    (PARTS_FOLDER, PARTS_TABLE),
];

/// The tables that an entry's file may declare for the whole pack.
pub const HOISTED: [&str; 3] = ["event", "property", "word"];

/// How the words begin that name what has no table of its own: `[word.step-dawn]`.
pub const TERMS: [&str; 7] = ["step", "effect", "field", "value", "draw", "reaction", "tag"];

/// The keys that show an entry to be new, and no change to an older one.
const DEFINING: [&str; 7] = ["name", "side", "like", "slots", "size", "build", "cast"];

/// The modifiers that every pack has.
const COMMON: (&str, &str) = ("content/common/modifiers.toml", include_str!("../../content/common/modifiers.toml"));

/// What a game asks of a pack beyond its files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Override {
    /// A value put into the content by its dotted path, as `--set` does.
    Value { path: String, value: String },
    /// A modified role to load, such as `cop+one-shot`.
    Role(Id),
}

impl Override {
    /// Its path and its value, if it sets one.
    pub fn setting(&self) -> Option<(&str, &str)> {
        if let Override::Value { path, value } = self { Some((path, value)) } else { None }
    }
}

/// False for a pack that has its own kind of content called `modifier`.
pub fn has_modifiers(root: &Node) -> bool {
    root.get("kind").is_none_or(|kinds| kinds.get("modifier").is_none())
}

/// Whether something was written in the file that every pack has, and not by the pack.
pub fn is_common(place: &Place) -> bool {
    place.file.path == COMMON.0
}

fn add_common_modifiers(root: &mut Node, faults: &Faults) -> Option<()> {
    let common = tree::parse(&Arc::new(SourceFile { path: COMMON.0.into(), text: COMMON.1.into() }), faults)?;
    let (mut modifiers, tables) = (common.get("modifier")?.clone(), root.keys_mut()?);
    tables.shift_remove("modifier").into_iter().for_each(|own| modifiers.merge(own, &mut |_, _| {}));
    tables.insert("modifier".into(), modifiers).map(drop)
}

/// The merged tree, or nothing if a file could not be parsed.
pub fn merge(sources: &Sources, overrides: &[Override], faults: &Faults) -> Option<Node> {
    let mut root: Option<Node> = None;
    // Where two packs, neither of which builds on the other, give one key different values.
    let (ancestry, mut clashes) = (Ancestry::of(sources), Vec::<[Place; 2]>::new());
    for (at, layer) in sources.layers.iter().enumerate() {
        let mut own = merge_layer(layer, root.as_ref(), faults)?;
        languages::declare(&layer.id, &mut own, faults);
        match &mut root {
            Some(base) => {
                for (table, id) in overrides_of_nothing(base, &own, layer, faults) {
                    // Drop the entry. Read as a new one, it would get a further error for each key that it lacks.
                    own.keys_mut().and_then(|tables| tables.get_mut(&table)?.keys_mut()?.shift_remove(&id));
                }
                if let Some(keys) = base.keys_mut() {
                    // A pack does not inherit the `name` or `about` of the pack that it extends.
                    keys.retain(|key, _| !["name", "about", "extends"].contains(&key.as_str()));
                }
                warn_of_quoted_defaults(base, &own, faults);
                languages::keep_plain_texts(base, &own, &faults.other_languages());
                let is_own_base =
                    |key: &Place| ancestry.layer_of(&key.file).is_none_or(|it| ancestry.builds_on(at, it));
                base.merge(own, &mut |old, new| {
                    let is_old = |key: &Place| Arc::ptr_eq(&key.file, &old.key.file) && key.span == old.key.span;
                    clashes.retain(|keys| !(is_old(&keys[1]) && keys.iter().all(is_own_base)));
                    if !is_own_base(&old.key) && !old.is_same(new, &[]) {
                        clashes.push([old.key.clone(), new.key.clone()]);
                    }
                });
            }
            None => root = Some(own),
        }
    }
    for [first, second] in clashes {
        let top = sources.id();
        faults.error(
            &second,
            msg!(
                "two packs clash: this has another value at {first}. Say which value counts by setting it in `{top}`",
                "dos paquetes chocan: esto tiene otro valor en {first}. Di cuál vale escribiéndolo en `{top}`"
            ),
        );
    }
    let mut root = root?;
    // A pack with a kind of content called `ending` keeps that table for its entries.
    if root.get("kind").is_some_and(|kinds| kinds.get("ending").is_some()) {
        let entries = root.keys_mut()?.get_mut("ending").and_then(Node::keys_mut);
        entries.into_iter().for_each(|entries| entries.retain(|_, entry| entry.keys().is_some()));
    }
    if has_modifiers(&root) {
        add_common_modifiers(&mut root, faults);
    }
    for (path, value) in overrides.iter().filter_map(Override::setting) {
        apply_override(&mut root, path, value, faults);
    }
    Some(root)
}

fn merge_layer(layer: &Layer, base: Option<&Node>, faults: &Faults) -> Option<Node> {
    let mut files: Vec<_> = layer.toml().map(|toml| (tree::parse(toml.file, faults), toml)).collect();
    files.sort_by_key(|(_, toml)| (private::is_private(toml.file), toml.folder.is_some(), toml.stem != "pack"));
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
            if private::is_private(toml.file) {
                node.keys_mut().map(|keys| keys.shift_remove(private::KEY));
            }
            root.merge(node, &mut twice);
            continue;
        };
        let kinds = base.into_iter().chain([&root]).flat_map(|tree| tree.entries("kind"));
        let mut tables: Vec<_> = kinds.map(|(kind, _)| (format!("{kind}s"), kind.clone())).collect();
        tables.extend(FOLDERS.map(|(folder, table)| (folder.to_owned(), table.to_owned())));
        let Some((_, table)) = tables.iter().find(|(plural, _)| plural == folder) else {
            if all_parsed {
                faults.error(
                    &node.place,
                    spelling::unknown(["folder", "la carpeta"], folder, tables.iter().map(|(plural, _)| plural)),
                );
            }
            continue;
        };
        // A part's are hoisted only if it is used.
        if let Some(keys) = node.keys_mut().filter(|_| folder != PARTS_FOLDER) {
            for key in HOISTED {
                if let Some(hoisted) = keys.shift_remove(key) {
                    root.merge(hoisted.under(key), &mut twice);
                }
            }
        }
        root.merge(node.under(toml.stem).under(table), &mut twice);
    }
    all_parsed.then_some(root)
}

/// Reports misspelt overrides, and returns the table and id of each. An entry counts as one if the base pack lacks it,
/// it has too few keys to be a new entry, and nothing refers to it.
fn overrides_of_nothing(base: &Node, own: &Node, layer: &Layer, faults: &Faults) -> Vec<(String, String)> {
    let mut found = Vec::new();
    let is_mentioned = |id: &str, node: &Node| {
        let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let words = layer.files.iter().flat_map(|file| {
            let is_own = Arc::ptr_eq(file, &node.key.file);
            let lines = file.text.lines().filter(move |line| !(is_own && line.trim_start().starts_with('[')));
            lines.flat_map(move |line| line.split(move |c| !is_part(c)))
        });
        let in_scripts = [script_name("", id), script_name("metric_", id)];
        words.filter(|word| *word == id || in_scripts.iter().any(|name| name == word)).count()
            > usize::from(!in_header(&node.key))
    };
    for table in own.keys().into_iter().flat_map(Keys::keys) {
        for (id, node) in own.entries(table).filter(|(_, node)| node.keys().is_some()) {
            let exists = table == "ending" || base.get(table).is_none_or(|old| old.get(id).is_some());
            let is_defining = |key: &String| DEFINING.contains(&key.as_str()) || in_english(key, DEFINING).is_some();
            let stands_alone = node.keys().into_iter().flat_map(Keys::keys).any(is_defining);
            let is_deduction = table == "deal" && ["odds", "claims"].contains(&id.as_str());
            let is_common = table == "modifier" && COMMON.1.contains(&format!("[modifier.{id}]"));
            let is_a_parts = base.entries(PARTS_TABLE).any(|(_, part)| part.entries(table).any(|(own, _)| own == id));
            // Such a word names a step, an effect or the like, and nothing else need mention it.
            let is_a_term = table == "word" && id.split_once('-').is_some_and(|(first, _)| TERMS.contains(&first));
            if exists
                || is_a_term
                || is_a_parts
                || is_common
                || stands_alone
                || table == "group"
                || is_deduction
                || is_mentioned(id, node)
            {
                continue;
            }
            let problem = msg!(
                "this overrides nothing: there is no {table} `{id}`.",
                "esto no cambia nada: no existe [{table}.{id}]."
            );
            let hint = spelling::hint(id, base.entries(table).map(|(id, _)| id));
            let advice = msg!(
                "If it is meant to be new, give it a `name` or use it.",
                "Si es algo nuevo, ponle un `name` o úsalo."
            );
            faults.error(&node.key, problem.then(hint).then(advice));
            found.push((table.clone(), id.clone()));
        }
    }
    found
}

/// With no `type`, a `default` says what the type is. So quotes around a new one turn a flag or a number into a text.
fn warn_of_quoted_defaults(base: &Node, own: &Node, faults: &Faults) {
    for (table, (id, entry)) in
        ["option", "property"].into_iter().flat_map(|it| own.entries(it).map(move |entry| (it, entry)))
    {
        let Some(old) = base.get(table).and_then(|all| all.get(id)) else { continue };
        let Some((before, after)) = old.get("default").zip(entry.get("default")) else { continue };
        let is_quoted = match before.item {
            Item::Bool(_) => after.as_flag().is_some(),
            Item::Int(_) => after.as_number().is_some(),
            _ => false,
        };
        if let Some(text) = after.as_str().filter(|_| is_quoted && old.get("type").or(entry.get("type")).is_none()) {
            let plain = spelling::fold(text);
            faults.warn(
                &after.place,
                msg!(
                    "the quotes turn `{id}` into a text. Write `default = {plain}`",
                    "las comillas convierten `{id}` en un texto. Escribe `default = {plain}`"
                ),
            );
        }
    }
}

/// Whether a key stands in a `[table.header]`, or is a file's name.
fn in_header(key: &Place) -> bool {
    let line = key.file.text[..key.span.start].rsplit('\n').next().unwrap_or_default();
    key.span.is_empty() || line.trim_start().starts_with('[')
}

fn apply_override(root: &mut Node, path: &str, value: &str, faults: &Faults) {
    let source = |value: &str| Arc::new(SourceFile { path: "--set".into(), text: format!("{path} = {value}") });
    let quoted = toml::Value::from(value).to_string();
    // A bare word is taken as a text, so that the shell needs no extra quotes.
    let as_typed = (!value.contains('\n')).then(|| tree::parse(&source(value), &Faults::default())).flatten();
    let file = if as_typed.is_some() { source(value) } else { source(&quoted) };
    let Some(node) = tree::parse(&file, faults) else { return };
    let mut existing = &*root;
    for part in path.split('.').take(2) {
        match existing.get(part) {
            Some(inner) => existing = inner,
            None => {
                let known = existing.keys().into_iter().flat_map(Keys::keys);
                return faults
                    .error(&Place::new(&file, 0..path.len()), spelling::unknown(["key", "la clave"], part, known));
            }
        }
    }
    root.merge(node, &mut |_, _| {});
}
