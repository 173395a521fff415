//! Every key of a pack's TOML, declared once.
//!
//! The reader takes its known keys, defaults and choices from here. So do the JSON Schemas, `show`, the hints for keys
//! that are written in Spanish, and the tables of keys in `docs/`. A new key needs a row here and the line that reads
//! it. `RENEW_DOCS=1 cargo test --test it keys::` then puts it in the reference.

/// Declares tables of keys. `ROLE: TRAITS { ... }` has the keys of `TRAITS`, and then its own.
///
/// A row has a key's name and [`Shape`], any of `default`, `label` and `synonyms`, its meaning in English and in Spanish,
/// and perhaps `more`. [`Key`] says what each is.
macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident $(: $first:ident $(+ $base:ident)*)? {
        $($name:tt: $shape:expr, $($field:ident $value:tt,)* $en:literal, $es:literal $(, more $more:literal)?;)*
    })*) => {
        $(#[allow(clippy::needless_update, reason = "most rows leave some fields out")]
        $(#[$doc])* pub static $table: Table = Table {
            id: stringify!($table),
            bases: &[$(&$first $(, &$base)*)?],
            own: &[$(
                Key { name: $name, shape: $shape, meaning: [$en, $es], $($field: $value,)* $(more: $more,)? ..BLANK }
            ),*],
        };)*

        pub(super) static TABLES: &[&Table] = &[$(&$table),*];
    };
}

mod actions;
mod evidence;
mod roles;
mod top;

pub use {actions::*, evidence::*, roles::*, top::*};

use crate::{Category, Lang, MAIN_SLOT};

/// The name that stands for every key that its table does not list. The pack declares those.
pub const OTHERS: &str = "*";
/// The name that stands for the code of any further language.
pub const LANGUAGE: &str = "^[a-z]{2,3}$";

/// The keys that one sort of TOML table may have.
pub struct Table {
    /// The name of its `static`.
    pub id: &'static str,
    bases: &'static [&'static Table],
    /// Its keys, but for those of its bases.
    pub own: &'static [Key],
}

pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    /// Its value where it is not written, without quotes. If this is empty, a flag is false and any other key is unset.
    pub default: &'static str,
    /// What `show` calls it in Spanish. Of several keys with one name, only one needs it.
    pub label: &'static str,
    /// What a Spanish speaker may write in its place, folded, with spaces between. They count for every key with its name.
    pub(crate) synonyms: &'static str,
    /// In English and in Spanish, with `{default}` for the default.
    meaning: [&'static str; 2],
    /// What the reference adds to the English meaning, in Markdown.
    pub more: &'static str,
}

const BLANK: Key =
    Key { name: "", shape: Shape::Any, default: "", label: "", synonyms: "", meaning: [""; 2], more: "" };

/// A word that a key may hold, with its `label` and its `synonyms`, which are as a [`Key`]'s.
pub type Keyword = (&'static str, &'static str, &'static str);

/// What a key holds.
#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    /// Anything, in a table that has this other key.
    Beside(&'static str),
    /// A value of the type that its table declares.
    Typed,
    Flag,
    /// A whole number, from this one up.
    Number(i64),
    /// `[LOW, HIGH]`.
    Range,
    /// One string for all languages, or one for each.
    Text,

    /// Any string. The shapes from here to `Open` are strings too.
    Word,
    /// An id that has no name to be shown by.
    Name,
    Function,
    Entry(Category),
    Step,
    Tag,
    /// The id of an argument, or of an event's field.
    Field,
    Selector,
    /// One slot of a role list, or several.
    Slots,
    Choice(&'static [Keyword]),
    /// One of these words, or a name that the pack supplies.
    Open(&'static [Keyword]),

    /// One string of this shape, or a list of them.
    Several(&'static Shape),
    List(&'static Shape),
    Keys(&'static Table),
    /// A table whose keys the pack chooses.
    ById(&'static Shape),
    /// A table of options and their values.
    Options,
    /// Alternatives, no two of which are the same type of TOML value.
    Either(&'static [Shape]),
}

const ANY_NUMBER: Shape = Shape::Number(i64::MIN);

pub fn tables() -> impl Iterator<Item = &'static Table> {
    [top::TABLES, roles::TABLES, actions::TABLES, evidence::TABLES].into_iter().flatten().copied()
}

/// The keys of every table.
pub fn all() -> impl Iterator<Item = &'static Key> {
    tables().flat_map(|table| table.own)
}

/// The keys of one entry of a category.
pub fn of_entries(category: Category) -> &'static Table {
    PACK.key(category.key()).and_then(|key| key.shape.table()).unwrap_or(&ENTRY)
}

impl Table {
    /// Its bases' keys, and then its own. Of two with one name, the later counts.
    pub fn keys(&self) -> Vec<&'static Key> {
        self.bases.iter().flat_map(|base| base.keys()).chain(self.own).collect()
    }

    /// The names of its keys, without [`OTHERS`] and [`LANGUAGE`].
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.keys().into_iter().map(|key| key.name).filter(|name| ![OTHERS, LANGUAGE].contains(name))
    }

    pub fn key(&self, name: &str) -> Option<&'static Key> {
        let own = self.own.iter().find(|key| key.name == name && name != OTHERS && name != LANGUAGE);
        own.or_else(|| self.bases.iter().rev().find_map(|base| base.key(name)))
    }
}

impl Key {
    pub fn meaning(&self, lang: Lang) -> String {
        let [en, es] = self.meaning;
        let quote = if self.default.parse::<i64>().is_ok() { "" } else { "\"" };
        lang.pick(en, es).replace("{default}", &format!("{quote}{}{quote}", self.default))
    }
}

impl Shape {
    /// The first answer of `pick` for this shape or for one inside it, short of a table's keys.
    pub fn find<T>(self, pick: impl Fn(Shape) -> Option<T> + Copy) -> Option<T> {
        pick(self).or_else(|| match self {
            Shape::Several(inner) | Shape::List(inner) | Shape::ById(inner) => inner.find(pick),
            Shape::Either(shapes) => shapes.iter().find_map(|shape| shape.find(pick)),
            _ => None,
        })
    }

    /// The keys of the tables that it holds.
    pub fn table(self) -> Option<&'static Table> {
        self.find(|shape| if let Shape::Keys(table) = shape { Some(table) } else { None })
    }

    /// The words that it chooses among.
    pub fn keywords(self) -> &'static [Keyword] {
        let words = |shape| if let Shape::Choice(words) | Shape::Open(words) = shape { Some(words) } else { None };
        self.find(words).unwrap_or_default()
    }
}
