//! Reads one TOML table by the keys that are declared for it, and reports any other.

use super::{check_id, parse_selector, position};
use crate::keys::{self, Key, Shape, Table};
use crate::merge::tree::{Item, Node};
use crate::spelling::{self, KEY};
use crate::{Content, Faults, Id, Label, Lang, Place, RoleSet, Selector, Spanned, Text};
use crate::{limits, msg, naming, vocabulary};
use serde::de::{DeserializeOwned, value::StrDeserializer};
use std::{ops::RangeInclusive, rc::Rc};

/// A string, and where it is written.
pub(super) type Written<'a> = (&'a str, &'a Place);

/// A table of a pack, with the keys that it may have.
///
/// A value that is wrong is reported, and then counts as missing. Asking for a key that is not declared is a bug, and
/// panics. The test `every_declared_key_is_read` catches the opposite bug.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) node: &'a Node,
    pub(super) faults: &'a Faults,
    declared: &'static Table,
}

impl<'a> Reader<'a> {
    pub(super) fn new(node: &'a Node, declared: &'static Table, faults: &'a Faults) -> Reader<'a> {
        if node.keys().is_none() {
            faults.error(&node.place, msg!("expected a table", "aquí va una tabla"));
        }
        Reader { node, faults, declared }
    }

    /// Reports a fault of the table as a whole.
    pub(super) fn error(self, problem: Text) {
        self.faults.error(self.node.latest(), problem);
    }

    fn key(self, name: &str) -> &'static Key {
        self.declared.key(name).unwrap_or_else(|| panic!("`{name}` is not declared in keys::{}", self.declared.id))
    }

    pub(super) fn get(self, key: &str) -> Option<&'a Node> {
        self.node.get(self.key(key).name)
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// A reader for a table that stands under a key.
    pub(super) fn inner(self, key: &str, node: &'a Node) -> Reader<'a> {
        Reader::new(node, self.key(key).shape.table().expect("the key is declared to hold tables"), self.faults)
    }

    /// Reads the table that a key holds.
    pub(super) fn table<T>(self, key: &str, read: impl FnOnce(Reader<'a>) -> T) -> Option<T> {
        Some(self.inner(key, self.get(key)?).read(read))
    }

    /// The entries under a key, by their ids.
    pub(super) fn entries(self, key: &str) -> impl Iterator<Item = (&'a String, &'a Node)> + use<'a> {
        self.check_entries(self.key(key).name);
        self.node.entries(key)
    }

    /// Reports a value that stands where entries should. The key may be one that the pack declares.
    pub(super) fn check_entries(self, key: &str) {
        if let Some(node) = self.node.get(key).filter(|node| node.keys().is_none()) {
            let problem = msg!("expected tables such as [{key}.NAME]", "aquí van tablas como [{key}.NOMBRE]");
            self.faults.error(&node.place, problem);
        }
    }

    fn wrong<T>(self, node: &Node, expected: Text) -> Option<T> {
        self.faults.error(&node.place, msg!("expected {expected}", "aquí va {expected}", expected = expected));
        None
    }

    pub(super) fn flag(self, key: &str) -> bool {
        self.written_flag(key).unwrap_or_else(|| self.key(key).default == "true")
    }

    pub(super) fn written_flag(self, key: &str) -> Option<bool> {
        let node = self.get(key)?;
        let problem = || msg!("expected true or false, with no quotes", "aquí va true o false, sin comillas");
        self.faults.or_report(&node.place, node.as_flag().ok_or_else(|| with_truth_hint(problem(), node)))
    }

    /// A whole number within its key's bound, or the key's default.
    pub(super) fn number(self, key: &str) -> Option<i64> {
        let Key { shape, default, .. } = self.key(key);
        let least = shape.find(|shape| if let Shape::Number(least) = shape { Some(least) } else { None });
        let least = least.expect("the key is declared to hold a number");
        let written = self.node.get(key).and_then(|node| match node.as_number() {
            Some(value) if value >= least => Some(value),
            Some(_) => self.wrong(node, msg!("a number from {least} up", "un número de {least} en adelante")),
            None => self.wrong(node, msg!("a whole number, with no quotes", "un número entero, sin comillas")),
        });
        written.or(default.parse().ok())
    }

    /// As [`Reader::number`], with a limit. A saved game's number is brought down to it.
    pub(super) fn number_up_to(self, key: &str, most: usize) -> Option<usize> {
        let number = self.number(key)?;
        if number > most as i64 {
            self.refuse_new(key, msg!("expected a number up to {most}", "aquí va un número de {most} como mucho"));
        }
        Some(number.min(most as i64) as usize)
    }

    /// Reports a key, if it is written, for a fault that an earlier release passed over.
    pub(super) fn refuse_new(self, key: &str, problem: Text) {
        if let Some(node) = self.get(key) {
            self.faults.unless_saved(|faults| faults.error(&node.place, problem));
        }
    }

    /// A range of percentages.
    pub(super) fn share(self, key: &str) -> Option<RangeInclusive<usize>> {
        self.range(key).inspect(|share| {
            if *share.end() > 100 {
                self.refuse_new(key, msg!("a percentage goes up to 100", "un porcentaje llega hasta 100"));
            }
        })
    }

    /// `[LOW, HIGH]`.
    pub(super) fn range(self, key: &str) -> Option<RangeInclusive<usize>> {
        let (node, most) = (self.get(key)?, limits::SEATS);
        if let Item::List(items) = &node.item
            && let [low, high] = &items[..]
            && let Some((low, high)) = low.as_number().zip(high.as_number())
            && (0..=high).contains(&low)
            && high <= most as i64
        {
            return Some(low as usize..=high as usize);
        }
        let expected = msg!(
            "two numbers from 0 to {most}, the lower first: [4, 15]",
            "un par de números de 0 a {most}, el menor primero: [4, 15]"
        );
        self.wrong(node, expected)
    }

    /// Any node that should be a string.
    pub(super) fn written(self, node: &'a Node) -> Option<Written<'a>> {
        let written = node.as_str().map(|text| (text, &node.place));
        written.or_else(|| self.wrong(node, msg!("a text in quotes", "un texto entre comillas")))
    }

    pub(super) fn string(self, key: &str) -> Option<Written<'a>> {
        self.written(self.get(key)?)
    }

    /// One string, or a list of them.
    pub(super) fn strings(self, key: &str) -> Vec<Written<'a>> {
        self.get(key).into_iter().flat_map(Node::items).filter_map(|item| self.written(item)).collect()
    }

    /// An id that the key introduces, or the key's default.
    pub(super) fn id(self, key: &str) -> Option<Id> {
        let written = self.string(key).map(|(text, place)| check_id(text, place, self.faults));
        written.or_else(|| Some(self.key(key).default).filter(|default| !default.is_empty()).map(Id::from))
    }

    pub(super) fn ids(self, key: &str) -> Vec<Id> {
        self.strings(key).into_iter().map(|(text, place)| check_id(text, place, self.faults)).collect()
    }

    pub(super) fn spanned(self, key: &str) -> Option<Spanned> {
        self.string(key).map(|(text, place)| Spanned { id: text.into(), place: place.clone() })
    }

    /// A string, turned into something by `parse`.
    pub(super) fn parsed<T, E: Into<Text>>(self, key: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        let (text, place) = self.string(key)?;
        self.faults.or_report(place, parse(text))
    }

    /// Each of a list of strings, turned into something by `parse`.
    pub(super) fn each<T, E: Into<Text>>(self, key: &str, parse: impl Fn(&str) -> Result<T, E>) -> Vec<T> {
        self.strings(key).into_iter().filter_map(|(text, place)| self.faults.or_report(place, parse(text))).collect()
    }

    /// The variant that has the name of the chosen word, or of the key's default.
    pub(super) fn choice<T: DeserializeOwned>(self, key: &str) -> T {
        self.written_choice(key).unwrap_or_else(|| variant(self.key(key).default))
    }

    pub(super) fn written_choice<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        let words = || self.key(key).shape.keywords().iter().map(|(word, ..)| *word);
        self.parsed(key, |text| {
            let found = words().find(|word| *word == spelling::fold(text));
            found.map(variant).ok_or_else(|| spelling::unknown(["value", "el valor"], text, words()))
        })
    }

    /// The position of the entry that a key names.
    pub(super) fn entry<Ix: From<usize>>(self, key: &str, content: &Content) -> Option<Ix> {
        self.parsed(key, |typed| position(content, self.category(key), typed))
    }

    pub(super) fn entry_list<Ix: From<usize>>(self, key: &str, content: &Content) -> Vec<Ix> {
        self.each(key, |typed| position(content, self.category(key), typed))
    }

    pub(super) fn entry_id(self, key: &str, content: &Content) -> Option<Id> {
        self.parsed(key, |typed| content.catalog.meant(self.category(key), typed))
    }

    pub(super) fn entry_ids(self, key: &str, content: &Content) -> Vec<Id> {
        self.each(key, |typed| content.catalog.meant(self.category(key), typed))
    }

    fn category(self, key: &str) -> crate::Category {
        let category = |shape| if let Shape::Entry(category) = shape { Some(category) } else { None };
        self.key(key).shape.find(category).expect("the key is declared to name an entry")
    }

    pub(super) fn written_selector(self, key: &str, content: &Content) -> Option<Selector> {
        parse_selector(self.string(key)?, content, self.faults)
    }

    pub(super) fn selector(self, key: &str, content: &Content) -> Selector {
        self.selector_or(key, self.key(key).default, content)
    }

    /// For a key whose default depends on others.
    pub(super) fn selector_or(self, key: &str, default: &str, content: &Content) -> Selector {
        self.written_selector(key, content).unwrap_or_else(|| Selector::parse(default, content).unwrap_or_default())
    }

    /// The roles that fit a selector.
    pub(super) fn roles(self, key: &str, content: &Content) -> Option<RoleSet> {
        Some(self.written_selector(key, content)?.roles(content))
    }

    /// One string for all languages, or a table with a key for each.
    pub(super) fn text(self, key: &str) -> Text {
        let Some(node) = self.get(key) else { return Text::default() };
        let Some(keys) = node.keys() else { return self.written(node).map_or_else(Text::default, |it| it.0.into()) };
        let languages = Reader::new(node, &keys::LANGUAGES, self.faults);
        if keys.keys().all(|key| languages.is_declared(key)) {
            return languages.translated_text();
        }
        languages.finish();
        Text::default()
    }

    /// What this table itself has under `en`, `es` and so on.
    pub(super) fn translations(self) -> impl Iterator<Item = (Lang, Written<'a>)> {
        let languages = Lang::OWN.into_iter().chain(self.faults.other_languages());
        languages.filter_map(move |lang| Some((lang, self.written(self.node.get(lang.code())?)?)))
    }

    /// Its translations as one text. It should have the languages of the pack that began it.
    pub(super) fn translated_text(self) -> Text {
        let written: Vec<_> = self.translations().collect();
        let find = |lang| written.iter().find(|(other, _)| *other == lang).map(|(_, (text, _))| *text);
        let wanted = self.faults.languages_at(&self.node.key);
        if written.is_empty() {
            let keys = Text::each(|lang| {
                wanted.iter().map(|it| format!("`{it} = \"...\"`")).collect::<Vec<_>>().join(lang.pick(" and ", " y "))
            });
            self.error(msg!("this needs a text: {keys}", "esto necesita un texto: {keys}", keys = keys));
        } else {
            for lang in wanted.into_iter().filter(|&lang| find(lang).is_none()) {
                self.faults.warn(self.node.latest(), untranslated(lang));
            }
        }
        let others = written.iter().map(|(lang, _)| *lang).filter(|lang| !Lang::OWN.contains(lang));
        Text::each_with(others, |lang| find(lang).unwrap_or_default().to_owned())
    }

    /// Reads the table, and then reports its unknown keys.
    pub(super) fn read<T>(self, read: impl FnOnce(Reader<'a>) -> T) -> T {
        let result = read(self);
        self.finish();
        result
    }

    /// Reports the keys that are not declared.
    pub(super) fn finish(self) {
        self.finish_with(&[], &[]);
    }

    /// As [`Reader::finish`]. `own` are the keys that the pack declares for this table, such as a role's properties.
    /// `idle` are declared keys that mean nothing here, and so count as unknown.
    pub(super) fn finish_with(self, own: &[&Rc<Label>], idle: &[&str]) {
        let is_known = |key: &str| (self.is_declared(key) && !idle.contains(&key)) || own.iter().any(|it| it.id == key);
        for (key, node) in self.node.keys().into_iter().flatten().filter(|(key, _)| !is_known(key)) {
            let languages = self.faults.other_languages().into_iter().map(|lang| Id::from(lang.code()).as_str());
            let names = self.declared.names().chain(languages).chain(own.iter().map(|label| label.id.as_str()));
            self.report_unknown(key, node, &Vec::from_iter(names.filter(|name| is_known(name))), own);
        }
    }

    fn is_declared(self, key: &str) -> bool {
        let is_language = || self.is_translated() && self.faults.other_languages().iter().any(|it| it.code() == key);
        self.declared.key(key).is_some() || is_language()
    }

    fn is_translated(self) -> bool {
        self.declared.key("en").is_some()
    }

    /// If it is clear which key was meant, the pack is read again with that one, so that no further fault follows.
    fn report_unknown(self, key: &str, node: &Node, known: &[&str], own: &[&Rc<Label>]) {
        // An entry's own file may also have the tables that are hoisted out of it.
        let is_whole_file = self.node.key.span.is_empty();
        let hoisted = keys::HOISTED.names().filter(|table| is_whole_file && *table != key);
        let candidates: Vec<&str> = known.iter().copied().chain(hoisted.map(|table| -> &str { table })).collect();
        let meant = vocabulary::in_english(key, candidates.iter().copied())
            .or_else(|| naming::own_word(key, own.iter().copied()))
            .or_else(|| spelling::nearest(key, candidates))
            .filter(|meant| node.keys().is_some() || self.node.get(meant).is_none());
        let advice = if self.is_translated() && key.len() == 2 && Lang::with_code(key).is_some() {
            msg!(
                "If `{key}` is a language, list it in pack.toml: `languages = [..., \"{key}\"]`.",
                "Si `{key}` es un idioma, decláralo en pack.toml: `languages = [..., \"{key}\"]`."
            )
        } else if meant.is_none() && node.keys().is_none() && !is_whole_file {
            msg!(
                "A key belongs to the nearest [heading] above it.",
                "Una clave pertenece al [encabezado] más cercano por encima de ella."
            )
        } else {
            Text::default()
        };
        match meant {
            Some(meant) => self.faults.slip(&node.key, spelling::mistaken(KEY, key, meant).then(advice), meant),
            None => self.faults.error(&node.key, spelling::unknown(KEY, key, known).then(advice)),
        }
    }
}

fn variant<T: DeserializeOwned>(word: &str) -> T {
    T::deserialize(StrDeserializer::<serde::de::value::Error>::new(word)).expect("each declared word has a variant")
}

/// A fault about a value that should be `true` or `false`, with which of them is meant if it is written in Spanish.
pub(super) fn with_truth_hint(problem: Text, node: &Node) -> Text {
    match node.as_str().and_then(|text| vocabulary::in_english(text, ["true", "false"])) {
        Some(word) => msg!("{problem}. Write `{word}`", "{problem}. Escribe `{word}`", problem = problem),
        None => problem,
    }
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
