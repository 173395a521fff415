//! Reads one TOML table key by key, and reports the keys that nothing asked for.

use crate::base::{Faults, Id, Place, Text, limits, spelling};
use crate::pack::Spanned;
use crate::pack::merge::HOISTED;
use crate::pack::tree::{Item, Node};
use std::ops::RangeInclusive;

#[cfg(test)]
thread_local! {
    /// Each table that this thread has read, with the keys that it may have.
    pub static ASKED: std::cell::RefCell<Vec<(Node, Vec<String>)>> = const { std::cell::RefCell::new(Vec::new()) };
}

pub struct Reader<'a> {
    node: &'a Node,
    pub faults: &'a Faults,
    asked: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(node: &'a Node, faults: &'a Faults) -> Reader<'a> {
        if node.keys().is_none() {
            faults.error(&node.place, "expected a table");
        }
        Reader { node, faults, asked: Vec::new() }
    }

    /// Where the table begins.
    pub fn header(&self) -> &'a Place {
        self.node.latest()
    }

    pub fn whole(&self) -> &'a Node {
        self.node
    }

    /// Accepts keys that are read elsewhere.
    pub fn allow(&mut self, keys: impl IntoIterator<Item = &'a str>) {
        self.asked.extend(keys);
    }

    pub fn node(&mut self, key: &'a str) -> Option<&'a Node> {
        self.asked.push(key);
        self.node.get(key)
    }

    pub fn entries(&mut self, key: &'a str) -> impl Iterator<Item = (&'a String, &'a Node)> + use<'a> {
        if let Some(node) = self.node(key).filter(|node| node.keys().is_none()) {
            self.faults.error(&node.place, format!("expected tables such as [{key}.NAME]"));
        }
        self.node.entries(key)
    }

    fn wrong<T>(&self, node: &Node, expected: &str) -> Option<T> {
        self.faults.error(&node.place, format!("expected {expected}"));
        None
    }

    pub fn flag(&mut self, key: &'a str, default: bool) -> bool {
        let read = self.node(key).and_then(|node| match node.item {
            Item::Bool(value) => Some(value),
            _ => self.wrong(node, "true or false, with no quotes"),
        });
        read.unwrap_or(default)
    }

    /// A whole number from `least` up.
    pub fn number(&mut self, key: &'a str, least: i64) -> Option<i64> {
        self.node(key).and_then(|node| match node.item {
            Item::Int(value) if value >= least => Some(value),
            Item::Int(_) => self.wrong(node, &format!("a number from {least} up")),
            _ => self.wrong(node, "a whole number, with no quotes"),
        })
    }

    /// `[LOW, HIGH]`.
    pub fn range(&mut self, key: &'a str) -> Option<RangeInclusive<usize>> {
        let node = self.node(key)?;
        if let Item::List(items) = &node.item
            && let [Node { item: Item::Int(low), .. }, Node { item: Item::Int(high), .. }] = items[..]
            && (0..=high).contains(&low)
            && high <= limits::SEATS as i64
        {
            return Some(low as usize..=high as usize);
        }
        self.wrong(node, &format!("two numbers from 0 to {}, the lower first: [4, 15]", limits::SEATS))
    }

    pub fn string(&mut self, key: &'a str) -> Option<(&'a str, &'a Place)> {
        let node = self.node(key)?;
        node.as_str().map(|text| (text, &node.place)).or_else(|| self.wrong(node, "a text in quotes"))
    }

    /// One string, or a list of them.
    pub fn strings(&mut self, key: &'a str) -> Vec<(&'a str, &'a Place)> {
        let Some(node) = self.node(key) else { return Vec::new() };
        let items = node.items();
        let read = |item: &'a Node| item.as_str().map(|text| (text, &item.place));
        items.iter().filter_map(|item| read(item).or_else(|| self.wrong(item, "a text in quotes"))).collect()
    }

    pub fn ids(&mut self, key: &'a str) -> Vec<Id> {
        self.strings(key).into_iter().map(|(text, place)| check_id(text, place, self.faults)).collect()
    }

    pub fn spanned(&mut self, key: &'a str) -> Option<Spanned> {
        self.string(key).map(|(text, place)| Spanned { id: text.into(), place: place.clone() })
    }

    /// A string, turned into something by `parse`.
    pub fn parsed<T>(&mut self, key: &'a str, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let (text, place) = self.string(key)?;
        parse(text).map_err(|problem| self.faults.error(place, problem)).ok()
    }

    /// Each of a list of strings, turned into something by `parse`.
    pub fn each<T>(&mut self, key: &'a str, parse: impl Fn(&str) -> Result<T, String>) -> Vec<T> {
        let strings = self.strings(key).into_iter();
        strings
            .filter_map(|(text, place)| parse(text).map_err(|problem| self.faults.error(place, problem)).ok())
            .collect()
    }

    pub fn choice<T: Copy>(&mut self, key: &'a str, choices: &[(&str, T)]) -> Option<T> {
        self.parsed(key, |text| {
            let found = choices.iter().find(|(word, _)| *word == text).map(|(_, value)| *value);
            found.ok_or_else(|| spelling::unknown("value", text, choices.iter().map(|(word, _)| word)))
        })
    }

    /// One string for all languages, or a table with `en` and `es`.
    pub fn text(&mut self, key: &'a str) -> Text {
        let Some(node) = self.node(key) else { return Text::default() };
        if let Some(text) = node.as_str() {
            return text.into();
        }
        let Some(keys) = node.keys() else { return self.wrong(node, "a text in quotes").unwrap_or_default() };
        let mut languages = Reader::new(node, self.faults);
        if keys.keys().any(|key| key != "en" && key != "es") {
            languages.allow(["en", "es"]);
            languages.finish();
            return Text::default();
        }
        languages.languages()
    }

    /// This table's own `en` and `es`.
    pub fn languages(&mut self) -> Text {
        let [en, es] = ["en", "es"].map(|key| self.string(key).map(|(text, _)| text.to_owned()));
        match (&en, &es) {
            (None, None) => self.faults.error(self.header(), "this needs a text: `en = \"...\"` and `es = \"...\"`"),
            (None, _) => self.faults.warn(self.header(), "missing translation: this has no English (`en`)"),
            (_, None) => self.faults.warn(self.header(), "missing translation: this has no Spanish (`es`)"),
            _ => {}
        }
        Text { en: en.unwrap_or_default(), es: es.unwrap_or_default() }
    }

    pub fn finish(self) {
        #[cfg(test)]
        ASKED
            .with_borrow_mut(|all| all.push((self.node.clone(), self.asked.iter().map(|it| it.to_string()).collect())));
        for (key, node) in self.node.keys().into_iter().flatten() {
            if self.asked.contains(&key.as_str()) {
                continue;
            }
            // In an entry's own file, the key may also be a typo for one of the `HOISTED` tables.
            let hoisted = HOISTED.iter().filter(|table| self.node.key.span.is_empty() && *table != key);
            let is_free = |meant: &&&str| node.keys().is_some() || self.node.get(meant).is_none();
            match spelling::nearest(key, self.asked.iter().chain(hoisted)).filter(is_free) {
                Some(meant) => self.faults.slip(&node.key, spelling::unknown("key", key, [meant]), meant),
                None => {
                    let is_value = node.keys().is_none() && !self.node.key.span.is_empty();
                    let advice = if is_value { " A key belongs to the nearest [heading] above it." } else { "" };
                    self.faults.error(&node.key, spelling::unknown("key", key, &self.asked) + advice);
                }
            }
        }
    }
}

/// Reports an id that is not a letter followed by a-z, 0-9 and hyphens, which suit both commands and scripts.
pub fn check_id(text: &str, place: &Place, faults: &Faults) -> Id {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    if !text.starts_with(|c: char| c.is_ascii_lowercase()) || !text.chars().all(plain) {
        let folded = spelling::fold(text);
        let advice =
            if folded != text && folded.chars().all(plain) { format!(" Write `{folded}`.") } else { String::new() };
        let rule = "it starts with a letter and has only a-z, 0-9 and hyphens";
        faults.error(place, format!("`{text}` cannot be an id: {rule}.{advice}"));
    }
    text.into()
}
