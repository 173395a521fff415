//! Named things, and looking them up by id or by what a person typed.

use crate::{Category, Error, Id, Lang, Place, Result, Text, naming, spelling};
use rustc_hash::FxHashMap;
use std::{marker::PhantomData, ops::Index, ops::IndexMut, rc::Rc};

/// The id, names and description that every entry of a pack has.
#[derive(Clone, Debug, Default)]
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
    pub(crate) fn push(&mut self, entry: T) -> Ix {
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

    pub(crate) fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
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
        let is_called = |(_, entry): &(Ix, &T), folded: &str| entry.label().is_called(folded);
        let look_up = || naming::look_up(typed, self.enumerate(), |(_, entry)| entry.id().as_str(), is_called);
        self.position(typed).or_else(|| look_up().into_iter().next().map(|(ix, _)| ix))
    }

    /// As [`Registry::typed`], or an error with a suggestion.
    pub fn find(&self, category: Category, typed: &str) -> Result<Ix> {
        self.typed(typed).ok_or_else(|| Error::input(category.unknown(typed).then(self.hint(typed))))
    }

    /// What someone may have meant, by its id or its Spanish name.
    pub(crate) fn hint(&self, typed: &str) -> Text {
        let spanish = self.entries.iter().map(|entry| spelling::fold(&entry.label().name.es));
        let near = spelling::nearest(typed, self.ids().map(str::to_owned).chain(spanish));
        near.map_or_else(|| spelling::hint(typed, self.ids()), |near| spelling::suggest(&near))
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

impl<T: Labelled, Ix: From<usize> + Into<usize>> FromIterator<T> for Registry<T, Ix> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        let mut table = Registry::default();
        for entry in entries {
            table.push(entry);
        }
        table
    }
}
