//! Named things, and looking them up by id or by what a person typed.

use crate::{Error, Id, Lang, Place, Result, Text, msg, spelling};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::{fmt, marker::PhantomData, ops::Index, ops::IndexMut, rc::Rc};

/// The id, names and description that every entry of a pack has.
#[derive(Clone, Debug)]
pub struct Label {
    pub id: Id,
    /// Empty if the pack gives none.
    pub name: Text,
    pub about: Text,
    pub aliases: Vec<String>,
    /// Where it is declared.
    pub place: Place,
    /// Where it was last changed: in a pack that extends its own, or else at `place`.
    pub latest: Place,
}

impl Label {
    /// Its name, or failing that its id.
    pub fn name(&self, lang: Lang) -> &str {
        if self.name.is_empty() { &self.id } else { self.name.get(lang) }
    }

    /// Whether a folded word is its name in some language, or one of its aliases.
    pub fn is_called(&self, folded: &str) -> bool {
        let names = self.name.all().chain(self.aliases.iter().map(String::as_str));
        names.filter(|name| !name.is_empty()).any(|name| spelling::fold(name) == folded)
    }
}

pub trait Labelled {
    fn label(&self) -> &Label;

    fn id(&self) -> Id {
        self.label().id
    }

    fn name(&self, lang: Lang) -> &str {
        self.label().name(lang)
    }
}

impl Labelled for Rc<Label> {
    fn label(&self) -> &Label {
        self
    }
}

/// Entries in the order they were declared, found by position or by id.
#[derive(Debug)]
pub struct Registry<T, Ix = usize> {
    entries: Vec<T>,
    by_id: FxHashMap<&'static str, usize>,
    position: PhantomData<Ix>,
}

impl<T, Ix> Default for Registry<T, Ix> {
    fn default() -> Self {
        Registry { entries: Vec::new(), by_id: FxHashMap::default(), position: PhantomData }
    }
}

impl<T: Labelled, Ix: From<usize> + Into<usize>> Registry<T, Ix> {
    /// Adds an entry. Of several with one id, look-ups find the first.
    pub fn push(&mut self, entry: T) -> Ix {
        self.by_id.entry(entry.id().as_str()).or_insert(self.entries.len());
        self.entries.push(entry);
        (self.entries.len() - 1).into()
    }

    pub fn position(&self, id: &str) -> Option<Ix> {
        self.by_id.get(id).map(|&at| at.into())
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.by_id.get(id).map(|&at| &self.entries[at])
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.entries.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.entries.iter_mut()
    }

    pub fn enumerate(&self) -> impl Iterator<Item = (Ix, &T)> {
        self.entries.iter().enumerate().map(|(at, entry)| (at.into(), entry))
    }

    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.id().as_str())
    }

    /// The entry that a person means by an id, a name or an alias, in any letter case.
    pub fn typed(&self, typed: &str) -> Option<Ix> {
        if let Some(exact) = self.position(typed) {
            return Some(exact);
        }
        let folded = spelling::fold(typed);
        let by_name = || self.entries.iter().position(|entry| entry.label().is_called(&folded)).map(Ix::from);
        self.position(&folded).or_else(by_name)
    }

    /// As [`Registry::typed`], or an error with a suggestion.
    pub fn find(&self, category: Category, typed: &str) -> Result<Ix> {
        self.typed(typed).ok_or_else(|| Error::input(category.unknown(typed).then(self.hint(typed))))
    }

    /// What someone may have meant, by its id or its Spanish name.
    pub fn hint(&self, typed: &str) -> Text {
        let spanish = self.entries.iter().map(|entry| spelling::fold(&entry.label().name.es));
        let near = spelling::nearest(typed, self.ids().map(str::to_owned).chain(spanish));
        near.map_or_else(|| spelling::hint(typed, self.ids()), |near| spelling::hint(typed, [near]))
    }
}

impl<T, Ix: Into<usize>> Index<Ix> for Registry<T, Ix> {
    type Output = T;

    fn index(&self, at: Ix) -> &T {
        &self.entries[at.into()]
    }
}

impl<T, Ix: Into<usize>> IndexMut<Ix> for Registry<T, Ix> {
    fn index_mut(&mut self, at: Ix) -> &mut T {
        &mut self.entries[at.into()]
    }
}

/// A sort of entry: one of the host's, or a kind of content that the pack declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    Role,
    Mode,
    Side,
    Group,
    Action,
    Phase,
    Option,
    Property,
    Event,
    Word,
    Metric,

    Modifier,
    Kind(Id),
}

impl Category {
    pub const BUILT_IN: [Category; 12] = {
        use Category::*;
        [Role, Mode, Side, Group, Action, Phase, Option, Property, Event, Word, Metric, Modifier]
    };

    /// Its table's name in TOML.
    pub fn key(self) -> &'static str {
        self.noun(Lang::En)
    }

    pub fn noun(self, lang: Lang) -> &'static str {
        match self {
            Category::Role => lang.pick("role", "rol"),
            Category::Mode => lang.pick("mode", "modo"),
            Category::Side => lang.pick("side", "bando"),
            Category::Group => lang.pick("group", "grupo"),
            Category::Action => lang.pick("action", "acción"),
            Category::Phase => lang.pick("phase", "fase"),
            Category::Option => lang.pick("option", "opción"),
            Category::Property => lang.pick("property", "propiedad"),
            Category::Event => lang.pick("event", "suceso"),
            Category::Word => lang.pick("word", "palabra"),
            Category::Metric => lang.pick("metric", "métrica"),
            Category::Modifier => lang.pick("modifier", "modificador"),
            Category::Kind(kind) => kind.as_str(),
        }
    }

    pub fn unknown(self, typed: &str) -> Text {
        let (en, es) = (self.noun(Lang::En), self.noun(Lang::Es));
        msg!("unknown {en} `{typed}`.", "no existe `{typed}` como {es}.")
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key())
    }
}

/// The label of every entry in a pack, by category.
#[derive(Debug, Default)]
pub struct Catalog(pub IndexMap<Category, Registry<Rc<Label>>, rustc_hash::FxBuildHasher>);

impl Catalog {
    /// The name of the entry with this id, or else of the `[word]`. Failing both, the id itself.
    pub fn name<'a>(&'a self, category: Category, id: &'a str, lang: Lang) -> &'a str {
        self.get(category, id).or_else(|| self.get(Category::Word, id)).map_or(id, |label| label.name(lang))
    }

    /// The category with this table name.
    pub fn category(&self, key: &str) -> Option<Category> {
        self.0.keys().copied().find(|category| category.key() == key)
    }

    pub fn labels(&self, category: Category) -> impl Iterator<Item = &Rc<Label>> {
        self.0.get(&category).into_iter().flat_map(Registry::iter)
    }

    pub fn ids(&self, category: Category) -> impl Iterator<Item = &'static str> {
        self.labels(category).map(|label| label.id.as_str())
    }

    pub fn get(&self, category: Category, id: &str) -> Option<&Rc<Label>> {
        self.0.get(&category)?.get(id)
    }

    /// The label with exactly this id, or a message for the pack's author.
    pub fn require(&self, category: Category, id: &str) -> Result<&Rc<Label>, Text> {
        self.get(category, id).ok_or_else(|| self.unknown(category, id))
    }

    /// "Unknown role `x`. Did you mean...?"
    pub fn unknown(&self, category: Category, id: &str) -> Text {
        let folded = spelling::fold(id);
        let hint = match self.labels(category).find(|label| label.is_called(&folded)) {
            Some(named) => spelling::hint(&named.id, [named.id]),
            None => spelling::hint(id, self.ids(category)),
        };
        category.unknown(id).then(hint)
    }

    /// Whether `folded` matches `text` itself, or a name or alias of any entry whose id is `text`.
    pub fn is_called(&self, text: &str, folded: &str) -> bool {
        let mut labels = self.0.values().filter_map(|table| table.get(text));
        spelling::fold(text) == folded || labels.any(|label| label.is_called(folded))
    }

    /// Whether some entry has this folded id or name.
    pub fn has_any_called(&self, folded: &str) -> bool {
        self.0.values().any(|table| table.typed(folded).is_some())
    }

    /// The id of the entry that a person typed.
    pub fn find(&self, category: Category, typed: &str) -> Result<Id> {
        let table = self.0.get(&category).ok_or_else(|| Error::input(category.unknown(typed)))?;
        Ok(table[table.find(category, typed)?].id)
    }
}

impl<T: Labelled, Ix: From<usize> + Into<usize>> FromIterator<T> for Registry<T, Ix> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        let mut table = Registry::default();
        for entry in entries {
            table.push(entry);
        }
        table
    }
}
