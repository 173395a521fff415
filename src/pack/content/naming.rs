//! Finds the id that a pack's author means by a name, in any language and letter case, where only one can be meant.
//!
//! An exact id always means itself. Everything here is for text that would otherwise be a fault.

use crate::spelling::fold;
use crate::state::Value;
use crate::{Catalog, Category, Label, Node, Text, Type, join, msg};
use std::rc::Rc;

/// The most words that one name, or one slot of a role list, is looked for in.
pub const LONGEST_NAME: usize = 12;

/// The one thing that was found, if any. Several are a fault, which names them.
pub fn only<T: std::fmt::Display>(typed: &str, found: impl IntoIterator<Item = T>) -> Result<Option<T>, Text> {
    let mut found: Vec<T> = found.into_iter().collect();
    if found.len() < 2 {
        return Ok(found.pop());
    }
    let all = join(found.iter().map(|it| format!("`{it}`")));
    Err(msg!(
        "`{typed}` could be any of: {all}. Write the one that you mean.",
        "`{typed}` puede ser: {all}. Escribe lo que quieras decir."
    ))
}

impl Label {
    /// Whether a folded word is its id, its name in some language, or one of its aliases.
    pub fn answers_to(&self, folded: &str) -> bool {
        self.id == folded || self.is_called(folded)
    }
}

impl Catalog {
    /// The entry that a pack names.
    pub fn meant(&self, category: Category, typed: &str) -> Result<&Rc<Label>, Text> {
        if let Some(exact) = self.get(category, typed) {
            return Ok(exact);
        }
        let folded = fold(typed);
        let id = only(typed, self.labels(category).filter(|it| it.answers_to(&folded)).map(|it| it.id))?;
        self.require(category, id.as_deref().unwrap_or(typed))
    }
}

/// The entry of a table that a pack names, for use before there is a catalog.
pub fn meant_in<'a>(root: &'a Node, table: &str, typed: &str) -> Result<Option<&'a str>, Text> {
    if let Some((exact, _)) = root.entries(table).find(|(id, _)| *id == typed) {
        return Ok(Some(exact));
    }
    let folded = fold(typed);
    let called = root.entries(table).filter(|(id, node)| **id == folded || is_called(node, &folded));
    only(typed, called.map(|(id, _)| id.as_str()))
}

/// Whether a table has this folded word as its `name` or among its `aliases`.
pub fn is_called(table: &Node, folded: &str) -> bool {
    let mut names = ["name", "aliases"].into_iter().filter_map(|key| table.get(key)).flat_map(Node::texts);
    !folded.is_empty() && names.any(|name| fold(name) == folded)
}

/// `true` or `false` in quotes, in any letter case.
pub fn quoted_flag(text: &str) -> Option<bool> {
    fold(text).parse().ok()
}

pub fn quoted_number(text: &str) -> Option<i64> {
    text.trim().parse().ok()
}

impl Type {
    /// As [`Type::conform`], for a value in a pack's TOML, which may have names for ids and quotes around anything.
    pub fn meant(&self, value: Value, catalog: &Catalog) -> Result<Value, Text> {
        let plain = match (self, &value) {
            (Type::Bool, Value::Text(text)) => quoted_flag(text).map(Value::Bool),
            (Type::Int { .. }, Value::Text(text)) => quoted_number(text).map(Value::Int),
            (Type::Entry(category), Value::Text(text)) => Some(catalog.meant(*category, text)?.id.into()),
            (Type::OneOf(words), Value::Text(text)) if !words.iter().any(|word| word == text.as_str()) => {
                let folded = fold(text);
                only(text, words.iter().copied().filter(|word| catalog.is_called(word, &folded)))?.map(Value::from)
            }
            (Type::List(of), Value::List(items)) => {
                Some(Value::List(items.iter().map(|item| of.meant(item.clone(), catalog)).collect::<Result<_, _>>()?))
            }
            (Type::Counts(of), Value::Map(counts)) => {
                // A name goes in after the ids: beside its own id, it is what a later pack has changed.
                let mut entries: Vec<_> = counts.iter().collect();
                entries.sort_by_key(|(key, _)| of.conform(Value::Text((*key).clone()), catalog).is_err());
                let read = entries.into_iter().map(|(key, count)| {
                    let id = of.meant(Value::Text(key.clone()), catalog)?;
                    Ok((id.as_str().unwrap_or(key).into(), Type::ANY_INT.meant(count.clone(), catalog)?))
                });
                Some(Value::Map(Rc::new(read.collect::<Result<_, Text>>()?)))
            }
            _ => None,
        };
        self.conform(plain.unwrap_or(value), catalog)
    }
}

/// A way to read a row of words.
pub enum Reading<T> {
    Only(Vec<T>),
    /// Two of the ways.
    Several([Vec<T>; 2]),
    /// No way gets past the word at this position.
    Stuck(usize),
}

/// Splits words into runs that `read` accepts, where a name may take several words.
pub fn split_into_names<T: Clone>(words: &[&str], read: impl Fn(&[&str]) -> Option<T>) -> Reading<T> {
    // For each number of words, up to two ways to read that many.
    let mut ways: Vec<Vec<Vec<T>>> = vec![Vec::new(); words.len() + 1];
    ways[0].push(Vec::new());
    for start in 0..words.len() {
        let so_far = ways[start].clone();
        for end in (start + 1..=words.len().min(start + LONGEST_NAME)).filter(|_| !so_far.is_empty()) {
            let Some(name) = read(&words[start..end]) else { continue };
            ways[end].extend(so_far.iter().map(|way| [&way[..], std::slice::from_ref(&name)].concat()));
            ways[end].truncate(2);
        }
    }
    let reached = ways.iter().rposition(|ways| !ways.is_empty()).unwrap_or(0);
    let mut whole = ways.pop().unwrap_or_default().into_iter();
    match (whole.next(), whole.next()) {
        (Some(only), None) => Reading::Only(only),
        (Some(first), Some(second)) => Reading::Several([first, second]),
        _ => Reading::Stuck(reached),
    }
}
