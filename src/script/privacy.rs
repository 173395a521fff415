//! Keeps a pack's `private fn`s, and the API's newer functions, apart from other packs' functions with the same names.
//!
//! A pack can then gain helpers without breaking those that extend it. Where a name clashes, the files that meant the
//! private function or the API's are compiled with another name for it.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// The API's functions that packs of format 1 were free to define for themselves.
#[rustfmt::skip]
const NEWER_API: [&str; 31] = [
    "assume", "attempt", "card", "cards", "chance", "change_side", "choices", "claimants", "claimed", "credence",
    "died_in", "foresee", "grant", "honest", "interrupt_data", "invent", "learn", "likeliest", "likely", "measure",
    "owes_result", "read_will", "revoke", "run_reactions", "suspend", "tally_all", "threat", "times_told", "told_since",
    "unreported", "unwritten",
];

/// Errors show a function's name without what follows `__`.
const SUFFIX: &str = "__own";

#[derive(Clone, Default)]
pub struct Privacy {
    /// Each name that clashes, with the first layer that has a non-private function of that name.
    clashes: BTreeMap<String, usize>,
}

/// The name of each function in a script, with whether it is private.
pub fn definitions(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.match_indices("fn").filter_map(|(at, _)| {
        let (before, after) = (&text[..at], text[at + 2..].strip_prefix(char::is_whitespace)?.trim_start());
        let name = &after[..after.find(|c| !is_in_name(c))?];
        let is_definition = !before.ends_with(is_in_name) && after[name.len()..].trim_start().starts_with('(');
        is_definition.then(|| (name, before.trim_end().ends_with("private")))
    })
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether this is a private function's name after it was renamed to avoid a clash.
pub fn is_renamed(name: &str) -> bool {
    name.ends_with(SUFFIX)
}

impl Privacy {
    /// `files` are each script's layer and text, from the lowest layer up.
    pub fn of<'a>(files: impl Iterator<Item = (usize, &'a str)>) -> Privacy {
        let mut guarded: BTreeMap<&str, usize> = NEWER_API.map(|name| (name, 0)).into();
        let mut plain = BTreeMap::new();
        for (layer, text) in files {
            for (name, is_private) in definitions(text) {
                if is_private { &mut guarded } else { &mut plain }.entry(name).or_insert(layer);
            }
        }
        plain.retain(|name, layer| guarded.get(name).is_some_and(|first| first <= layer));
        Privacy { clashes: plain.into_iter().map(|(name, layer)| (name.to_owned(), layer)).collect() }
    }

    pub fn has_private_namesake(&self, name: &str) -> bool {
        self.clashes.contains_key(name) && !NEWER_API.contains(&name)
    }

    /// The second name to register an API function under, if a pack defines a function with its usual name.
    pub fn alias(&self, name: &str) -> Option<String> {
        (NEWER_API.contains(&name) && self.clashes.contains_key(name)).then(|| format!("{name}{SUFFIX}"))
    }

    /// The functions that a name in a layer's TOML may stand for, the likeliest first.
    pub fn meanings(&self, layer: usize, name: &str) -> Vec<String> {
        let (plain, private) = (name.to_owned(), format!("{name}{SUFFIX}"));
        match self.clashes.get(name) {
            Some(&plain_layer) if layer < plain_layer => vec![private, plain],
            Some(_) => vec![plain, private],
            None => vec![plain],
        }
    }

    /// A script's text with the clashing names renamed, so that it keeps calling the private or API function. That
    /// applies to the layers below the non-private function, and in its own layer to files that have private ones.
    pub fn rename_clashes<'a>(&self, layer: usize, text: &'a str) -> Cow<'a, str> {
        let mut shielded = Cow::Borrowed(text);
        for (name, &plain_layer) in &self.clashes {
            let is_beside = || {
                definitions(text).any(|(_, is_private)| is_private) && !definitions(text).any(|it| it == (name, false))
            };
            if layer < plain_layer || (layer == plain_layer && is_beside()) {
                shielded = Cow::Owned(rename(&shielded, name));
            }
        }
        shielded
    }
}

/// Renames a function where it is defined or called, directly or through `ask`, `run` or `foresee`.
fn rename(text: &str, name: &str) -> String {
    let (mut renamed, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices(name) {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let is_called = !before.ends_with(is_in_name) && after.trim_start().starts_with('(');
        let is_named = after.starts_with('"')
            && ["ask(\"", "run(\"", "foresee(\"", "foresee__own(\""].iter().any(|call| before.ends_with(call));
        if is_called || is_named {
            renamed.extend([&text[copied..at + name.len()], SUFFIX]);
            copied = at + name.len();
        }
    }
    renamed + &text[copied..]
}
