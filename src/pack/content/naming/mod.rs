//! Finds what a person means by an id, a name in any language or an alias, in any letter case.
//!
//! [`look_up`] gives every match. What is typed in a game takes the first, since a saved game replays those words and
//! must find the same entry. A pack's author can still put a doubt right, and so must mean [`only`] one.

mod selectors;
mod slots;

use crate::spelling::fold;
use crate::{Labelled, Node, Text, join, msg};

/// The most words that one name, or one slot of a role list, is looked for in.
const LONGEST_NAME: usize = 12;

/// The entries that `typed` may mean. An exact id means only itself. Otherwise the entry with the folded id comes first,
/// and then those for which `is_called` holds of the folded word, in their own order.
pub fn look_up<T>(
    typed: &str,
    entries: impl IntoIterator<Item = T>,
    id: impl Fn(&T) -> &str,
    is_called: impl Fn(&T, &str) -> bool,
) -> Vec<T> {
    let mut found = Vec::from_iter(entries);
    if let Some(exact) = found.iter().position(|entry| id(entry) == typed) {
        return vec![found.swap_remove(exact)];
    }
    let folded = fold(typed);
    found.retain(|entry| id(entry) == folded || is_called(entry, &folded));
    found.sort_by_key(|entry| id(entry) != folded);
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
    /// Two of the ways.
    Several([Vec<T>; 2]),
    /// No way gets past the word at this position.
    Stuck(usize),
}

/// Splits words into runs that `read` accepts, where a name may take several words.
fn split_into_names<T: Clone>(words: &[&str], read: impl Fn(&[&str]) -> Option<T>) -> Reading<T> {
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
