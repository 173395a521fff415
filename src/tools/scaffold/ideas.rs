//! Finds the power that is nearest to an idea as someone has typed it.

use pack::{Label, Text, spelling};
use std::collections::BTreeSet;

/// Words count as the same if so many of their first letters are: "protege" and "proteger".
const STEM: usize = 6;
/// Shorter words, such as "the" and "con", say nothing, but for these.
const SHORTEST: usize = 4;
const TELLING: [&str; 3] = ["day", "dia", "gun"];

/// How well an idea fits a power: its words that are among the power's names and `ideas`. With 0 it does not fit at all.
pub fn likeness(idea: &str, label: &Label, ideas: &Text) -> usize {
    let own = label.name.all().chain(ideas.all()).chain(label.aliases.iter().map(String::as_str));
    stems(idea).intersection(&own.flat_map(stems).collect()).count()
}

fn stems(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).map(spelling::fold);
    let stem = |word: String| word.trim_end_matches('s').chars().take(STEM).collect();
    words.filter(|word| word.chars().count() >= SHORTEST || TELLING.contains(&word.as_str())).map(stem).collect()
}
