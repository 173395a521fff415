//! Reads one TOML table key by key, and reports the keys that nothing asked for.

use crate::merge::HOISTED;
use crate::merge::tree::{Item, Node};
use crate::{Faults, Id, Lang, Place, Spanned, Text, limits, msg, spelling, vocabulary};
use std::ops::RangeInclusive;

/// What a key is called in a fault.
pub const KEY: [&str; 2] = ["key", "la clave"];

pub struct Reader<'a> {
    node: &'a Node,
    pub faults: &'a Faults,
    asked: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(node: &'a Node, faults: &'a Faults) -> Reader<'a> {
        if node.keys().is_none() {
            faults.error(&node.place, msg!("expected a table", "aquí va una tabla"));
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
            self.faults.error(
                &node.place,
                msg!("expected tables such as [{key}.NAME]", "aquí van tablas como [{key}.NOMBRE]"),
            );
        }
        self.node.entries(key)
    }

    fn wrong<T>(&self, node: &Node, expected: Text) -> Option<T> {
        self.faults.error(&node.place, msg!("expected {expected}", "aquí va {expected}", expected = expected));
        None
    }

    pub fn flag(&mut self, key: &'a str, default: bool) -> bool {
        let read = self.node(key).and_then(|node| match node.as_flag() {
            Some(value) => Some(value),
            None => {
                let problem = msg!("expected true or false, with no quotes", "aquí va true o false, sin comillas");
                self.faults.error(&node.place, with_truth_hint(problem, node));
                None
            }
        });
        read.unwrap_or(default)
    }

    /// A whole number from `least` up.
    pub fn number(&mut self, key: &'a str, least: i64) -> Option<i64> {
        self.node(key).and_then(|node| match node.as_number() {
            Some(value) if value >= least => Some(value),
            Some(_) => self.wrong(node, msg!("a number from {least} up", "un número de {least} en adelante")),
            _ => self.wrong(node, msg!("a whole number, with no quotes", "un número entero, sin comillas")),
        })
    }

    /// `[LOW, HIGH]`.
    pub fn range(&mut self, key: &'a str) -> Option<RangeInclusive<usize>> {
        let node = self.node(key)?;
        if let Item::List(items) = &node.item
            && let [low, high] = &items[..]
            && let Some((low, high)) = low.as_number().zip(high.as_number())
            && (0..=high).contains(&low)
            && high <= limits::SEATS as i64
        {
            return Some(low as usize..=high as usize);
        }
        self.wrong(
            node,
            msg!(
                "two numbers from 0 to {}, the lower first: [4, 15]",
                "un par de números de 0 a {}, el menor primero: [4, 15]",
                limits::SEATS
            ),
        )
    }

    pub fn string(&mut self, key: &'a str) -> Option<(&'a str, &'a Place)> {
        let node = self.node(key)?;
        node.as_str()
            .map(|text| (text, &node.place))
            .or_else(|| self.wrong(node, msg!("a text in quotes", "un texto entre comillas")))
    }

    /// One string, or a list of them.
    pub fn strings(&mut self, key: &'a str) -> Vec<(&'a str, &'a Place)> {
        let Some(node) = self.node(key) else { return Vec::new() };
        let items = node.items();
        let read = |item: &'a Node| item.as_str().map(|text| (text, &item.place));
        items
            .iter()
            .filter_map(|item| {
                read(item).or_else(|| self.wrong(item, msg!("a text in quotes", "un texto entre comillas")))
            })
            .collect()
    }

    pub fn ids(&mut self, key: &'a str) -> Vec<Id> {
        self.strings(key).into_iter().map(|(text, place)| check_id(text, place, self.faults)).collect()
    }

    pub fn spanned(&mut self, key: &'a str) -> Option<Spanned> {
        self.string(key).map(|(text, place)| Spanned { id: text.into(), place: place.clone() })
    }

    /// A string, turned into something by `parse`.
    pub fn parsed<T>(&mut self, key: &'a str, parse: impl FnOnce(&str) -> Result<T, Text>) -> Option<T> {
        let (text, place) = self.string(key)?;
        parse(text).map_err(|problem| self.faults.error(place, problem)).ok()
    }

    /// Each of a list of strings, turned into something by `parse`.
    pub fn each<T>(&mut self, key: &'a str, parse: impl Fn(&str) -> Result<T, Text>) -> Vec<T> {
        let strings = self.strings(key).into_iter();
        strings
            .filter_map(|(text, place)| parse(text).map_err(|problem| self.faults.error(place, problem)).ok())
            .collect()
    }

    pub fn choice<T: Copy>(&mut self, key: &'a str, choices: &[(&str, T)]) -> Option<T> {
        self.parsed(key, |text| {
            let found = choices.iter().find(|(word, _)| *word == spelling::fold(text)).map(|(_, value)| *value);
            found.ok_or_else(|| spelling::unknown(["value", "el valor"], text, choices.iter().map(|(word, _)| word)))
        })
    }

    /// One string for all languages, or a table with a key for each.
    pub fn text(&mut self, key: &'a str) -> Text {
        let Some(node) = self.node(key) else { return Text::default() };
        if let Some(text) = node.as_str() {
            return text.into();
        }
        let Some(keys) = node.keys() else {
            return self.wrong(node, msg!("a text in quotes", "un texto entre comillas")).unwrap_or_default();
        };
        let mut languages = Reader::new(node, self.faults);
        languages.allow(language_keys(self.faults).map(|(_, key)| key));
        if keys.keys().any(|key| !languages.asked.contains(&key.as_str())) {
            languages.finish();
            return Text::default();
        }
        languages.languages()
    }

    /// This table's own `en`, `es` and so on. It should have those of the pack that began it.
    pub fn languages(&mut self) -> Text {
        let written: Vec<(Lang, &str)> =
            language_keys(self.faults).filter_map(|(lang, key)| Some((lang, self.string(key)?.0))).collect();
        let find = |lang| written.iter().find(|(other, _)| *other == lang).map(|(_, text)| *text);
        let wanted = self.faults.languages_at(&self.node.key);
        if written.is_empty() {
            let keys = Text::each(|lang| {
                wanted.iter().map(|it| format!("`{it} = \"...\"`")).collect::<Vec<_>>().join(lang.pick(" and ", " y "))
            });
            self.faults
                .error(self.header(), msg!("this needs a text: {keys}", "esto necesita un texto: {keys}", keys = keys));
        } else {
            let missing = wanted.into_iter().filter(|&lang| find(lang).is_none());
            missing.for_each(|lang| self.faults.warn(self.header(), untranslated(lang)));
        }
        let others = written.iter().map(|(lang, _)| *lang).filter(|lang| !Lang::OWN.contains(lang));
        Text::each_with(others, |lang| find(lang).unwrap_or_default().to_owned())
    }

    /// The keys that nothing has asked for so far, other than the Spanish for those that were.
    pub fn unasked(&self) -> Vec<(&'a String, &'a Node)> {
        let is_unasked = |key: &str| !self.asked.contains(&key) && vocabulary::in_english(key, &self.asked).is_none();
        self.node.keys().into_iter().flatten().filter(|(key, _)| is_unasked(key)).collect()
    }

    pub fn finish(self) {
        for (key, node) in self.node.keys().into_iter().flatten() {
            if self.asked.contains(&key.as_str()) {
                continue;
            }
            // In an entry's own file, the key may also be a typo for one of the `HOISTED` tables.
            let hoisted = HOISTED.iter().filter(|table| self.node.key.span.is_empty() && *table != key);
            let is_free = |meant: &&&str| node.keys().is_some() || self.node.get(meant).is_none();
            let known = || self.asked.iter().chain(hoisted.clone());
            let is_language = self.asked.contains(&"en") && key.len() == 2 && Lang::with_code(key).is_some();
            let undeclared = is_language.then(|| {
                msg!(
                    "If `{key}` is a language, list it in pack.toml: `languages = [..., \"{key}\"]`.",
                    "Si `{key}` es un idioma, decláralo en pack.toml: `languages = [..., \"{key}\"]`."
                )
            });
            match vocabulary::in_english(key, known()).or_else(|| spelling::nearest(key, known())).filter(is_free) {
                Some(meant) => self.faults.slip(
                    &node.key,
                    spelling::unknown(KEY, key, [meant]).then(undeclared.unwrap_or_default()),
                    meant,
                ),
                None => {
                    let is_value = node.keys().is_none() && !self.node.key.span.is_empty();
                    let advice = is_value.then(|| {
                        msg!(
                            "A key belongs to the nearest [heading] above it.",
                            "Una clave pertenece al [encabezado] más cercano por encima de ella."
                        )
                    });
                    self.faults.error(
                        &node.key,
                        spelling::unknown(KEY, key, &self.asked).then(undeclared.or(advice).unwrap_or_default()),
                    );
                }
            }
        }
    }
}

/// A fault about a value that should be `true` or `false`, with which of them is meant if it is written in Spanish.
pub fn with_truth_hint(problem: Text, node: &Node) -> Text {
    match node.as_str().and_then(|text| vocabulary::in_english(text, ["true", "false"])) {
        Some(word) => msg!("{problem}. Write `{word}`", "{problem}. Escribe `{word}`", problem = problem),
        None => problem,
    }
}

/// An id is a letter followed by a-z, 0-9 and hyphens, which suit both commands and scripts.
pub fn is_id(text: &str) -> bool {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    text.starts_with(|c: char| c.is_ascii_lowercase()) && text.chars().all(plain)
}

/// Reports a text that cannot be an id.
pub fn check_id(text: &str, place: &Place, faults: &Faults) -> Id {
    if spelling::has_accents(text) {
        faults.error(place, spelling::no_accents(text, &spelling::fold(text)));
    } else if !is_id(text) {
        let folded = spelling::fold(text);
        let advice = is_id(&folded).then(|| msg!("Write `{folded}`.", "Escribe `{folded}`."));
        let problem = msg!(
            "`{text}` cannot be an id: it starts with a letter and has only a-z, 0-9 and hyphens.",
            "`{text}` no puede ser un id: un id empieza por una letra y solo lleva a-z, 0-9 y guiones."
        );
        faults.error(place, problem.then(advice.unwrap_or_default()));
    }
    text.into()
}

/// Each language that a text may have, with its key.
pub fn language_keys(faults: &Faults) -> impl Iterator<Item = (Lang, &'static str)> + use<> {
    let others = faults.other_languages().into_iter().map(|lang| (lang, Id::from(lang.code()).as_str()));
    [(Lang::En, "en"), (Lang::Es, "es")].into_iter().chain(others)
}

fn untranslated(lang: Lang) -> Text {
    match lang {
        Lang::En => msg!(
            "missing translation: this has no English (`en`)",
            "falta una traducción: esto no está en inglés (`en`). Si el paquete es solo en español, escribe \
             `languages = [\"es\"]` al principio de pack.toml"
        ),
        Lang::Es => msg!(
            "missing translation: this has no Spanish (`es`)",
            "falta una traducción: esto no está en español (`es`)"
        ),
        _ => msg!("missing translation: this has no `{lang}`", "falta una traducción: esto no tiene `{lang}`"),
    }
}
