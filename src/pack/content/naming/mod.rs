//! Finds what a person means by an id, a name in any language or an alias, in any letter case.
//!
//! [`look_up`] gives every match. What is typed in a game takes the first, since a saved game replays those words and
//! must find the same entry. A pack's author can still put a doubt right, and so must mean [`only`] one.

pub(crate) mod lists;
mod selectors;

use crate::spelling::fold;
use crate::{Category, Labelled, Node, Text, join, msg};
use std::ops::Range;

/// What a bare word of a selector may name.
pub(crate) const SELECTED: [Category; 5] =
    [Category::Property, Category::Side, Category::Group, Category::Role, Category::Modifier];

/// The entries that `typed` may mean. An id, in any letter case, means only itself. Otherwise they are those for which
/// `is_called` holds of the folded word, in their own order.
pub fn look_up<T>(
    typed: &str,
    entries: impl IntoIterator<Item = T>,
    id: impl Fn(&T) -> &str,
    is_called: impl Fn(&T, &str) -> bool,
) -> Vec<T> {
    let (mut found, folded) = (Vec::from_iter(entries), fold(typed));
    let with_id = |word: &str| found.iter().position(|entry| id(entry) == word);
    if let Some(exact) = with_id(typed).or_else(|| with_id(&folded)) {
        return vec![found.swap_remove(exact)];
    }
    found.retain(|entry| is_called(entry, &folded));
    found
}

/// [`look_up`] among entries that have been read.
pub fn entries_called<'a, T: Labelled>(typed: &str, entries: impl IntoIterator<Item = &'a T>) -> Vec<&'a T> {
    look_up(typed, entries, |entry| entry.id().as_str(), |entry, folded| entry.label().is_called(folded))
}

/// [`look_up`] among tables that have yet to be read. It gives their ids.
pub(crate) fn tables_called<'a>(typed: &str, tables: impl Iterator<Item = (&'a String, &'a Node)>) -> Vec<&'a str> {
    let found = look_up(typed, tables, |(id, _)| id, |(_, table), folded| table.is_called(folded));
    found.into_iter().map(|(id, _)| id.as_str()).collect()
}

/// The one thing that was found, if any. Several are a fault, which names them.
pub fn only<T: std::fmt::Display>(typed: &str, found: impl IntoIterator<Item = T>) -> Result<Option<T>, Text> {
    let mut found: Vec<T> = found.into_iter().collect();
    if found.len() < 2 { Ok(found.pop()) } else { Err(could_be_any(typed, found)) }
}

fn could_be_any<T: std::fmt::Display>(typed: &str, found: impl IntoIterator<Item = T>) -> Text {
    let all = join(found.into_iter().map(|it| format!("`{it}`")));
    msg!(
        "`{typed}` could be any of: {all}. Write the one that you mean.",
        "`{typed}` puede ser: {all}. Escribe lo que quieras decir."
    )
}

/// A word, and what it may be the plural of.
pub(crate) fn singulars(word: &str) -> impl Iterator<Item = &str> {
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten()
}

/// The id to suggest where only an id will do, for a word that is the name of one of a pack's own keys or kinds.
pub fn own_word<'a, T: Labelled + 'a>(
    typed: &str,
    entries: impl Iterator<Item = &'a T> + Clone,
) -> Option<&'static str> {
    singulars(typed).find_map(|word| Some(entries_called(word, entries.clone()).first()?.id().as_str()))
}

/// A way to read a row of words.
enum Reading<T> {
    Only(Vec<T>),
    /// The two ways that are furthest apart.
    Several([Vec<T>; 2]),
    /// No way gets past the word at this position.
    Stuck(usize),
}

/// Splits some words into runs that `read` accepts, each of up to `longest` words.
fn split_into_names<T: Clone + PartialEq>(
    words: usize,
    longest: usize,
    read: impl Fn(Range<usize>) -> Option<T>,
) -> Reading<T> {
    // For each number of words, the first and the last way to read that many.
    let mut ways: Vec<Vec<Vec<T>>> = vec![Vec::new(); words + 1];
    ways[0].push(Vec::new());
    for start in 0..words {
        let so_far = ways[start].clone();
        for end in (start + 1..=words.min(start + longest)).filter(|_| !so_far.is_empty()) {
            let Some(name) = read(start..end) else { continue };
            for way in so_far.iter().map(|way| [&way[..], std::slice::from_ref(&name)].concat()) {
                if !ways[end].contains(&way) {
                    ways[end].truncate(1);
                    ways[end].push(way);
                }
            }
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
