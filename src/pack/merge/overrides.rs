//! What one game asks of a pack beyond its files.

use super::tree::{self, Keys, Node};
use crate::{Faults, Id, Place, SourceFile, spelling};
use std::sync::Arc;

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

pub(super) fn apply_override(root: &mut Node, path: &str, value: &str, faults: &Faults) {
    let source = |value: &str| Arc::new(SourceFile { path: "--set".into(), text: format!("{path} = {value}") });
    let quoted = toml::Value::from(value).to_string();
    // A bare word is taken as a text, so that the shell needs no extra quotes.
    let as_typed = (!value.contains('\n')).then(|| tree::parse(&source(value), &Faults::default())).flatten();
    let file = if as_typed.is_some() { source(value) } else { source(&quoted) };
    let Some(node) = tree::parse(&file, faults) else { return };
    let mut existing = &*root;
    // A mistyped id would make a new entry. `deal` has no entries, and its reader knows its keys.
    for part in path.split('.').take(if path.starts_with("deal.") { 0 } else { 2 }) {
        let Some(inner) = existing.get(part) else {
            let known = existing.keys().into_iter().flat_map(Keys::keys);
            return faults.error(&Place::new(&file, 0..path.len()), spelling::unknown(spelling::KEY, part, known));
        };
        existing = inner;
    }
    root.merge(node, &mut |_, _| {});
}
