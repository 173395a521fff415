//! The sorts of entry, and the label of every entry in a pack.

use crate::{Error, Id, Label, Lang, Registry, Result, Spanned, Text, msg, naming, spelling};
use indexmap::IndexMap;
use naming::lists::Lexicon;
use std::{cell::OnceCell, cell::RefCell, rc::Rc};

/// A sort of entry: one of the host's, or a kind of content that the pack declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.key())]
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

/// The label of every entry in a pack, by category.
#[derive(Debug, Default)]
pub struct Catalog {
    pub(crate) tables: IndexMap<Category, Registry<Rc<Label>>, rustc_hash::FxBuildHasher>,
    /// The pack's own kinds of content.
    pub(crate) kinds: Registry<Rc<Label>>,
    pub(crate) lexicon: OnceCell<Lexicon>,
    /// The roles with modifiers that values have named. Values are read before such roles can be made.
    pub(crate) roles_in_values: RefCell<Vec<Spanned>>,
}

impl Catalog {
    pub(crate) fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::of(self))
    }

    /// The name of the entry with this id, or else of the `[word]`. Failing both, the id itself.
    pub fn name<'a>(&'a self, category: Category, id: &'a str, lang: Lang) -> &'a str {
        self.get(category, id).or_else(|| self.get(Category::Word, id)).map_or(id, |label| label.name(lang))
    }

    /// The host's categories, then the pack's own kinds of content.
    pub fn categories(&self) -> impl Iterator<Item = Category> {
        self.tables.keys().copied()
    }

    /// The category with this table name.
    pub fn category(&self, key: &str) -> Option<Category> {
        self.categories().find(|category| category.key() == key)
    }

    /// The fault of a word that is no category's table name, and none of the `others` that may stand there.
    pub fn unknown_category(&self, noun: [&str; 2], typed: &str, others: &[&'static str]) -> Text {
        match naming::own_word(typed, self.kinds.iter()) {
            Some(kind) => spelling::mistaken(noun, typed, kind),
            None => spelling::unknown(noun, typed, others.iter().copied().chain(self.categories().map(Category::key))),
        }
    }

    pub fn labels(&self, category: Category) -> impl Iterator<Item = &Rc<Label>> {
        self.tables.get(&category).into_iter().flat_map(Registry::iter)
    }

    pub fn ids(&self, category: Category) -> impl Iterator<Item = &'static str> {
        self.labels(category).map(|label| label.id.as_str())
    }

    pub fn get(&self, category: Category, id: &str) -> Option<&Rc<Label>> {
        self.tables.get(&category)?.get(id)
    }

    /// The label with exactly this id, as a script must write it.
    pub fn require(&self, category: Category, id: &str) -> Result<&Rc<Label>, Text> {
        self.get(category, id).ok_or_else(|| self.unknown(category, id))
    }

    /// The id of the only entry that a pack's TOML can mean.
    pub fn meant(&self, category: Category, typed: &str) -> Result<Id, Text> {
        let found = naming::entries_called(typed, self.labels(category)).into_iter().map(|label| label.id);
        naming::only(typed, found)?.ok_or_else(|| self.unknown(category, typed))
    }

    /// The id of `ROLE+MODIFIER...`, with the modifiers in their own order. `find` gives the id of each part.
    pub(crate) fn modified_role(
        &self,
        text: &str,
        find: impl Fn(Category, &str) -> Result<Id, Text>,
    ) -> Result<Id, Text> {
        let mut parts = text.split('+');
        let role = find(Category::Role, parts.next().unwrap_or_default())?;
        let named = parts.map(|part| find(Category::Modifier, part)).collect::<Result<Vec<_>, _>>()?;
        let modifiers = self.ids(Category::Modifier).filter(|id| named.iter().any(|it| it == id));
        Ok(Id::from(&modifiers.fold(role.to_string(), |all, id| format!("{all}+{id}"))))
    }

    /// The id of the first entry that a person may mean.
    pub fn typed(&self, category: Category, typed: &str) -> Option<Id> {
        let table = self.tables.get(&category)?;
        Some(table[table.typed(typed)?].id)
    }

    /// As [`Catalog::typed`], or an error with a suggestion.
    pub fn find(&self, category: Category, typed: &str) -> Result<Id> {
        let table = self.tables.get(&category).ok_or_else(|| Error::input(category.unknown(typed)))?;
        Ok(table[table.find(category, typed)?].id)
    }

    /// "Unknown role `x`. Did you mean...?", for a pack's author. It suggests an id, and never a name.
    pub fn unknown(&self, category: Category, typed: &str) -> Text {
        let named = self.typed(category, typed).map(|id| spelling::suggest(&id));
        category.unknown(typed).then(named.unwrap_or_else(|| spelling::hint(typed, self.ids(category))))
    }

    pub(crate) fn is_role_or_group(&self, typed: &str) -> bool {
        self.typed(Category::Role, typed).or_else(|| self.typed(Category::Group, typed)).is_some()
    }

    /// Whether `folded` matches `text` itself, or a name or alias of any entry whose id is `text`.
    pub fn is_called(&self, text: &str, folded: &str) -> bool {
        let mut labels = self.tables.values().filter_map(|table| table.get(text));
        spelling::fold(text) == folded || labels.any(|label| label.is_called(folded))
    }

    /// Whether some entry has this folded id or name.
    pub fn has_any_called(&self, folded: &str) -> bool {
        self.tables.values().any(|table| table.typed(folded).is_some())
    }
}
