//! Keeps the names that a released pack gains apart from those that packs extending it already use.
//!
//! New properties, options, kinds, fields, actions and events go in a TOML file that starts with `private = true`, and
//! only scripts that have a `private fn` use them. If another file declares one of those names for itself, the
//! private files are rewritten to say `NAME-own`. A save holds the rewritten text.

use super::tree::{self, Node};
use super::{Layer, PackFile};
use crate::base::{Faults, SourceFile, spelling::script_name};
use std::{collections::BTreeSet, sync::Arc};

pub const KEY: &str = "private";

/// The sets of names within which two alike would be merged, or be confused in a selector.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Space {
    Selectors,
    Kinds,
    Fields,
    Actions,
    /// Options and events. A pack declares one of these again to change its default or its wording.
    Settings,
}

type Names = BTreeSet<(Space, String)>;

pub fn is_private(file: &SourceFile) -> bool {
    has_private_mark(&file.path, &file.text)
}

fn has_private_mark(path: &str, text: &str) -> bool {
    match path.ends_with(".toml") {
        true => text.lines().any(|line| line.trim_end() == "private = true"),
        false => text.lines().any(|line| line.starts_with("private fn ")),
    }
}

/// Where a wholly private file goes if a user's file has its path, and is no copy of it. Theirs then replaces nothing.
pub fn path_beside(ours: &SourceFile, theirs: &str) -> Option<String> {
    let is_wholly_private = is_private(ours) && !ours.text.lines().any(|line| line.starts_with("fn "));
    // A role's script is found by its name.
    let can_move = is_wholly_private && !ours.path.contains("/roles/");
    let (stem, extension) = ours.path.rsplit_once('.')?;
    (can_move && !has_private_mark(&ours.path, theirs)).then(|| format!("{stem}-own.{extension}"))
}

/// Renames the first layer's private names that clash with any other file's.
pub fn give_way(layers: &mut [Layer]) {
    let (ours, others): (Vec<_>, Vec<_>) = layers.iter().flat_map(Layer::toml).partition(|it| is_private(it.file));
    if ours.is_empty() {
        return;
    }
    let is_ours = |at: usize, script: &PackFile| at == 0 && is_private(script.file);
    let scripts = layers.iter().enumerate().flat_map(|(at, layer)| layer.rhai().filter(move |it| !is_ours(at, it)));
    let scripts: Vec<&str> = scripts.map(|script| script.file.text.as_str()).collect();
    let is_their_own = |(space, name): &&(Space, String)| {
        let quoted = [format!("\"{name}\""), format!("`{name}`")];
        let is_used = |script: &&str| script.lines().any(|line| quoted.iter().any(|it| code_of(line).contains(it)));
        *space != Space::Settings || scripts.iter().any(is_used)
    };
    let (ours, theirs) = (declared(&ours, false), declared(&others, true));
    let clashes: BTreeSet<&str> = ours.intersection(&theirs).filter(is_their_own).map(|(_, name)| &**name).collect();

    for file in layers[0].files.iter_mut().filter(|file| !clashes.is_empty() && is_private(file)) {
        let mut text = file.text.clone();
        for name in &clashes {
            text = rename(&text, name, file.path.ends_with(".toml"));
        }
        *file = Arc::new(SourceFile { path: file.path.clone(), text });
    }
}

fn code_of(line: &str) -> &str {
    if line.trim_start().starts_with("//") { "" } else { line }
}

/// What some files declare. `with_roles` adds the other words that a selector can hold.
fn declared(files: &[PackFile], with_roles: bool) -> Names {
    let mut names = Names::new();
    for toml in files {
        let Some(root) = tree::parse(toml.file, &Faults::default()) else { continue };
        // A private file also adds fields to older kinds, which it does not name again.
        let kinds = root.entries("kind").filter(|(_, kind)| with_roles || kind.get("name").is_some());
        names.extend(kinds.map(|(kind, _)| (Space::Kinds, kind.clone())));
        let mut add_keys = |space, node: &Node, table: &str| {
            names.extend(node.entries(table).map(|(name, _)| (space, name.clone())));
        };
        let roles = || ["role", "modifier"].into_iter().flat_map(|table| root.entries(table)).map(|(_, role)| role);
        for node in roles().chain([&root]) {
            add_keys(Space::Actions, node, "action");
        }
        root.entries("kind").for_each(|(_, kind)| add_keys(Space::Fields, kind, "field"));
        add_keys(Space::Actions, &root, "ability");
        add_keys(Space::Selectors, &root, "property");
        ["option", "event"].into_iter().for_each(|table| add_keys(Space::Settings, &root, table));
        if with_roles {
            ["role", "side", "group"].into_iter().for_each(|table| add_keys(Space::Selectors, &root, table));
            let lists = roles().chain([&root]).flat_map(|role| ["tags", "groups"].map(|key| role.get(key))).flatten();
            names.extend(lists.flat_map(Node::texts).map(|tag| (Space::Selectors, tag.to_owned())));
            match toml.folder {
                Some("roles" | "sides") => names.insert((Space::Selectors, toml.stem.to_owned())),
                Some("actions" | "abilities") => names.insert((Space::Actions, toml.stem.to_owned())),
                _ => false,
            };
        }
    }
    names
}

/// The text with a name changed wherever it is a whole word, apart from sentences for people.
fn rename(text: &str, name: &str, is_toml: bool) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let in_code = script_name("", name);
    let mut renamed = String::new();
    for line in text.split_inclusive('\n') {
        let mut at = 0;
        for piece in line.split_inclusive(|c| !is_in_word(c)) {
            let (before, word) = (&line[..at], piece.trim_end_matches(|c| !is_in_word(c)));
            let is_quoted = before.matches('"').count() % 2 == 1;
            renamed += word;
            if is_toml || is_quoted {
                renamed += if word == name && !(is_quoted && is_prose(before)) { "-own" } else { "" };
            } else if word == in_code {
                renamed += "_own";
            }
            renamed += &piece[word.len()..];
            at += piece.len();
        }
    }
    renamed
}

/// Whether a line ends inside an English or a Spanish text, and outside the braces that hold its fields.
fn is_prose(line: &str) -> bool {
    let (key, text) = line.rsplit_once('"').unwrap_or_default();
    ["en = ", "es = "].iter().any(|lang| key.ends_with(lang)) && text.rfind('{') <= text.rfind('}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_changes_in_keys_code_and_fields_but_not_in_sentences() {
        let toml = "[property.gold]\nof = \"gold\"\nen = \"{gold} gold, golden\"\nold-gold = 1\n";
        let renamed = "[property.gold-own]\nof = \"gold-own\"\nen = \"{gold-own} gold, golden\"\nold-gold = 1\n";
        assert_eq!(rename(toml, "gold", true), renamed);
        let script = "me.weak_to + me[\"weak-to\"] + is_weak_to(me)";
        assert_eq!(rename(script, "weak-to", false), "me.weak_to_own + me[\"weak-to-own\"] + is_weak_to(me)");
    }
}
