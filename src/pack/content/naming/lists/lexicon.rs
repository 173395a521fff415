//! The names that a list may use, and where they stand among some words. They all come from the pack.

use super::layout;
use crate::spelling::{self, fold};
use crate::{Catalog, Category, Id};
use std::cmp::Reverse;

/// How a word ends in the plural and in the singular, in English or in Spanish.
const PLURALS: [(&str, &str); 7] =
    [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ces", "z")];

#[derive(Debug)]
pub(crate) struct Lexicon(Vec<Name>);

#[derive(Debug)]
struct Name {
    /// Its folded words.
    parts: Vec<String>,
    category: Category,
    id: Id,
    claim: Claim,
}

/// How well some words stand for an entry, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    ExactId,
    Name,
    Alias,
}

/// A name that begins at some word.
#[derive(Clone, Copy)]
pub struct Match {
    /// The position after its last word.
    pub end: usize,
    pub category: Category,
    pub id: Id,
    pub is_plural: bool,
    pub claim: Claim,
}

impl Match {
    pub fn is_slot(&self) -> bool {
        matches!(self.category, Category::Role | Category::Group)
    }
}

fn parts(word: &str) -> Vec<String> {
    fold(word).split('-').filter(|part| !layout::is_filler(part)).map(str::to_owned).collect()
}

impl Lexicon {
    pub(crate) fn of(catalog: &Catalog) -> Lexicon {
        let mut names = Vec::new();
        for category in [Category::Role, Category::Group, Category::Modifier, Category::Side] {
            for label in catalog.labels(category) {
                let own = label.name.all().chain([label.id.as_str()]).map(|name| (name, Claim::Name));
                for (name, claim) in own.chain(label.aliases.iter().map(|alias| (alias.as_str(), Claim::Alias))) {
                    let parts = layout::words(name).iter().flat_map(|word| parts(word)).collect();
                    names.push(Name { parts, category, id: label.id, claim });
                }
            }
        }
        names.retain(|name| !name.parts.is_empty());
        Lexicon(names)
    }

    /// For each word, the names that begin there: the longest first, and of those the best.
    pub(super) fn find(&self, words: &[impl AsRef<str>]) -> Vec<Vec<Match>> {
        let typed = Vec::from_iter(words.iter().map(|word| parts(word.as_ref())));
        let found_at = |start: usize| {
            let found = self.0.iter().filter_map(|name @ &Name { category, id, claim, .. }| {
                let (length, is_plural) = name.begins(&typed[start..])?;
                let claim = if length == 1 && id == words[start].as_ref() { Claim::ExactId } else { claim };
                Some(Match { end: start + length, category, id, is_plural, claim })
            });
            let mut found = Vec::from_iter(found);
            found.sort_by_key(|it| (Reverse(it.end), it.is_plural, it.claim));
            found
        };
        (0..words.len()).map(found_at).collect()
    }

    /// Whether words could head a list or a part of one: they name no role or group, unless a side has that name too,
    /// and are not just a modifier.
    pub(super) fn is_title(&self, words: &[impl AsRef<str>]) -> bool {
        let is_free = |found: &Vec<Match>| {
            let is_side = |end| found.iter().any(|it| it.category == Category::Side && it.end == end);
            found.iter().filter(|it| it.is_slot()).all(|it| is_side(it.end))
        };
        let found = self.find(words);
        words.iter().any(|word| word.as_ref().contains(char::is_alphabetic))
            && words.iter().all(|word| ![":", ","].contains(&word.as_ref()))
            && found.iter().all(is_free)
            && !found[0].iter().any(|it| it.category == Category::Modifier && it.end == words.len())
    }

    /// Whether words that name nothing look like a role's name with a slip in it. A short word is too near to many.
    pub(super) fn is_misspelt_role(&self, words: &[String]) -> bool {
        let typed = Vec::from_iter(words.iter().filter(|it| it.contains(char::is_alphabetic)).flat_map(|it| parts(it)));
        let (typed, roles) = (typed.join("-"), self.0.iter().filter(|it| it.category == Category::Role));
        let names = roles.map(|it| it.parts.join("-")).filter(|name| !name.starts_with(&typed));
        typed.len() > 5 && self.find(words).concat().is_empty() && spelling::nearest(&typed, names).is_some()
    }

    pub(super) fn is_side(&self, words: &[&str]) -> bool {
        let found = self.find(words);
        found.iter().take(1).flatten().any(|it| it.category == Category::Side && it.end == words.len())
    }

    /// Whether a modifier is named anywhere in a text.
    pub(crate) fn has_modifier(&self, text: &str) -> bool {
        let typed = Vec::from_iter(text.split(layout::LINE_ENDS).flat_map(layout::words).map(|word| parts(&word)));
        let mut modifiers = self.0.iter().filter(|it| it.category == Category::Modifier);
        modifiers.any(|name| (0..typed.len()).any(|start| name.begins(&typed[start..]).is_some()))
    }

    /// Whether some words have a modifier's name among them, or are nearly one.
    pub(super) fn suggests_modifier(&self, words: &[&str]) -> bool {
        let names = self.0.iter().filter(|it| it.category == Category::Modifier).map(|it| it.parts.join("-"));
        self.find(words).iter().flatten().any(|it| it.category == Category::Modifier)
            || spelling::nearest(&words.join("-"), names).is_some()
    }
}

impl Name {
    /// How many of these words it takes, and whether any is in the plural. A word with hyphens is never split.
    fn begins(&self, typed: &[Vec<String>]) -> Option<(usize, bool)> {
        let (mut rest, mut is_plural) = (&self.parts[..], false);
        for (at, word) in typed.iter().enumerate() {
            for (part, own) in word.iter().zip(rest.split_off(..word.len())?).filter(|(part, own)| part != own) {
                let is_form = |(many, one)| part.strip_suffix(many).is_some_and(|it| own.strip_suffix(one) == Some(it));
                is_plural = PLURALS.into_iter().any(is_form).then_some(true)?;
            }
            if rest.is_empty() {
                return Some((at + 1, is_plural));
            }
        }
        None
    }
}
