//! TOML as a tree whose nodes remember where they were written.

use crate::{Faults, Place, SourceFile, msg, spelling::fold};
use indexmap::{IndexMap, map::Entry};
use std::sync::Arc;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug)]
pub struct Node {
    pub item: Item,
    /// Where its key is written.
    pub key: Place,
    /// Where its value is written.
    pub place: Place,
    /// For a table that other tables were merged into, where the key of the last one is written.
    pub changed: Option<Place>,
    /// For a `false` that took the place of a table, that table.
    pub dropped: Option<Box<Node>>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Text(String),
    Int(i64),
    Bool(bool),
    List(Vec<Node>),
    Table(Keys),
}

pub type Keys = IndexMap<String, Node, rustc_hash::FxBuildHasher>;

impl Node {
    pub(crate) fn table(keys: Keys, place: &Place) -> Node {
        Node { item: Item::Table(keys), key: place.clone(), place: place.clone(), changed: None, dropped: None }
    }

    /// This node as the only entry of a new table.
    pub(crate) fn under(self, key: &str) -> Node {
        let place = self.key.clone();
        Node::table(Keys::from_iter([(key.to_owned(), self)]), &place)
    }

    pub fn keys(&self) -> Option<&Keys> {
        if let Item::Table(keys) = &self.item { Some(keys) } else { None }
    }

    pub(crate) fn keys_mut(&mut self) -> Option<&mut Keys> {
        if let Item::Table(keys) = &mut self.item { Some(keys) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.keys()?.get(key)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.keys_mut()?.get_mut(key)
    }

    /// The node at the end of a path of keys.
    pub(crate) fn at(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, key| node.get(key))
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.keys_mut().into_iter().flat_map(Keys::values_mut)
    }

    /// The entries of the table under a key.
    pub fn entries(&self, key: &str) -> impl Iterator<Item = (&String, &Node)> + use<'_> {
        self.get(key).and_then(Node::keys).into_iter().flatten()
    }

    /// Where the node was last written or changed, which is the best place to report an error about all of it.
    pub(crate) fn latest(&self) -> &Place {
        self.changed.as_ref().unwrap_or(&self.key)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Item::Text(text) = &self.item { Some(text) } else { None }
    }

    /// Its value if it is `true` or `false`, even in quotes.
    pub(crate) fn as_flag(&self) -> Option<bool> {
        if let Item::Bool(value) = self.item { Some(value) } else { fold(self.as_str()?).parse().ok() }
    }

    pub(crate) fn is_false(&self) -> bool {
        self.as_flag() == Some(false)
    }

    /// Its value if it is a number, even in quotes.
    pub(crate) fn as_number(&self) -> Option<i64> {
        if let Item::Int(value) = self.item { Some(value) } else { self.as_str()?.trim().parse().ok() }
    }

    /// Its items if it is a list, or else itself alone.
    pub fn items(&self) -> &[Node] {
        if let Item::List(items) = &self.item { items } else { std::slice::from_ref(self) }
    }

    /// Every text in it, at any depth.
    pub(crate) fn texts(&self) -> Vec<&str> {
        match &self.item {
            Item::List(items) => items.iter().flat_map(Node::texts).collect(),
            Item::Table(keys) => keys.values().flat_map(Node::texts).collect(),
            _ => Vec::from_iter(self.as_str()),
        }
    }

    /// Whether a table has this folded word as its `name` or among its `aliases`.
    pub(crate) fn is_called(&self, folded: &str) -> bool {
        let mut names = ["name", "aliases"].into_iter().filter_map(|key| self.get(key)).flat_map(Node::texts);
        !folded.is_empty() && names.any(|name| fold(name) == folded)
    }

    /// A copy of a table without some of its keys.
    pub(crate) fn without(&self, keys: &[&str]) -> Node {
        let mut copy = self.clone();
        if let Some(own) = copy.keys_mut() {
            own.retain(|key, _| !keys.contains(&key.as_str()));
        }
        copy
    }

    /// As [`Node::merge`], but `tags` are added to those that are there.
    pub(crate) fn add(&mut self, mut over: Node, replaced: &mut impl FnMut(&Node, &Node)) {
        for (key, new) in over.keys_mut().map(std::mem::take).into_iter().flatten() {
            match self.keys_mut().map(|keys| keys.entry(key)) {
                Some(Entry::Occupied(old)) if old.key() == "tags" => old.into_mut().append(&new),
                Some(Entry::Occupied(old)) if old.get().keys().is_some() => old.into_mut().add(new, replaced),
                Some(Entry::Occupied(old)) => old.into_mut().merge(new, replaced),
                Some(Entry::Vacant(free)) => drop(free.insert(new)),
                None => {}
            }
        }
    }

    /// Gives a table the keys of another that it lacks, at any depth. The other's `tags` are added to its own.
    pub(crate) fn fill_in(&mut self, defaults: &Node) {
        for (key, default) in defaults.keys().into_iter().flatten() {
            match self.keys_mut().map(|keys| keys.entry(key.clone())) {
                Some(Entry::Occupied(own)) if key == "tags" => own.into_mut().append(default),
                Some(Entry::Occupied(own)) => own.into_mut().fill_in(default),
                Some(Entry::Vacant(free)) => drop(free.insert(default.clone())),
                None => {}
            }
        }
    }

    fn append(&mut self, more: &Node) {
        self.item = Item::List([self.items(), more.items()].concat());
    }

    /// Whether a key of this table is `true`.
    pub(crate) fn is_set(&self, key: &str) -> bool {
        self.get(key).and_then(Node::as_flag) == Some(true)
    }

    /// Whether both are the same value, wherever they are written. In tables, the keys in `ignored` are left out.
    pub fn is_same(&self, other: &Node, ignored: &[&str]) -> bool {
        match (&self.item, &other.item) {
            (Item::Text(a), Item::Text(b)) => a == b,
            (Item::Int(a), Item::Int(b)) => a == b,
            (Item::Bool(a), Item::Bool(b)) => a == b,
            (Item::List(a), Item::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b, ignored)),
            (Item::Table(a), Item::Table(b)) => a.keys().chain(b.keys()).all(|key| {
                ignored.contains(&key.as_str())
                    || a.get(key).zip(b.get(key)).is_some_and(|(a, b)| a.is_same(b, ignored))
            }),
            _ => false,
        }
    }

    /// This node with `over` merged into it.
    pub(crate) fn beneath(mut self, over: Node) -> Node {
        self.merge(over, &mut |_, _| {});
        self
    }

    /// Merges `over` into this node: tables merge key by key, and any other value is replaced. `replaced` is called
    /// with the old and the new node for each replacement.
    pub(crate) fn merge(&mut self, over: Node, replaced: &mut impl FnMut(&Node, &Node)) {
        match (&mut self.item, over.item) {
            (Item::Table(keys), Item::Table(new_keys)) => {
                self.changed = Some(over.key);
                for (key, node) in new_keys {
                    match keys.get_mut(&key) {
                        Some(old) => old.merge(node, replaced),
                        None => drop(keys.insert(key, node)),
                    }
                }
            }
            (_, item) => {
                let over = Node { item, ..over };
                replaced(self, &over);
                let old = std::mem::replace(self, over);
                if self.is_false() {
                    self.dropped = if old.keys().is_some() { Some(Box::new(old)) } else { old.dropped };
                }
            }
        }
    }
}

/// A file's top table, or nothing if its syntax is wrong.
pub(crate) fn parse(file: &Arc<SourceFile>, faults: &Faults) -> Option<Node> {
    match DeTable::parse(&file.text) {
        Ok(table) => Some(Node::table(convert_table(file, table.get_ref(), faults), &Place::new(file, 0..0))),
        Err(error) => {
            let place = Place::new(file, error.span().unwrap_or_default());
            faults.syntax_error(&place, super::toml_errors::explain(error.message(), &place));
            None
        }
    }
}

fn convert_table(file: &Arc<SourceFile>, table: &DeTable, faults: &Faults) -> Keys {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut keys = Keys::default();
    for (key, value) in entries {
        let Some(node) = convert(file, value, faults) else { continue };
        let node = Node { key: Place::new(file, key.span()), ..node };
        // A key appears twice only when a misspelt key is read as the one that was meant.
        match keys.entry(faults.meant(&node.key).unwrap_or_else(|| key.get_ref().to_string())) {
            Entry::Occupied(mut old) => old.get_mut().merge(node, &mut |_, _| {}),
            Entry::Vacant(new) => drop(new.insert(node)),
        }
    }
    keys
}

fn convert(file: &Arc<SourceFile>, value: &toml::Spanned<DeValue>, faults: &Faults) -> Option<Node> {
    let place = Place::new(file, value.span());
    let item = match value.get_ref() {
        DeValue::String(text) => Ok(Item::Text(text.to_string())),
        DeValue::Boolean(value) => Ok(Item::Bool(*value)),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map(Item::Int)
            .map_err(|_| msg!("this number is too large", "este número es demasiado grande")),
        DeValue::Array(items) => Ok(Item::List(items.iter().filter_map(|item| convert(file, item, faults)).collect())),
        DeValue::Table(table) => Ok(Item::Table(convert_table(file, table, faults))),
        DeValue::Float(_) => Err(msg!(
            "packs use whole numbers only; for a fraction, use a percentage",
            "los paquetes solo usan números enteros; para una fracción, usa un porcentaje"
        )),
        DeValue::Datetime(_) => Err(msg!(
            "packs have no dates; for a text, add quotes",
            "los paquetes no llevan fechas; si es un texto, ponle comillas"
        )),
    };
    Some(Node { item: faults.or_report(&place, item)?, key: place.clone(), place, changed: None, dropped: None })
}
