//! One set of rules, in a form that can be rewritten.

use pack::{FOLDERS, Layer, SourceFile, Sources};
use std::sync::Arc;
use toml::{Table, Value};

pub struct Texts {
    ids: Vec<String>,
    pub tomls: Vec<Toml>,
    pub scripts: Vec<Script>,
}

pub struct Toml {
    pub layer: usize,
    pub path: String,
    /// The keys that lead to its top table in the merged pack: `role`, `cop` for `roles/cop.toml`.
    pub under: Vec<String>,
    pub table: Table,
    written: Arc<SourceFile>,
}

pub struct Script {
    pub layer: usize,
    pub path: String,
    pub text: String,
}

/// Is given a table with the keys that lead to it.
type Visit<'a> = &'a mut dyn FnMut(&[String], &mut Table);

impl Toml {
    /// Visits each table, the inner ones first.
    pub fn visit(&mut self, visit: Visit) {
        fn enter(keys: &mut Vec<String>, table: &mut Table, visit: Visit) {
            for (key, value) in table.iter_mut() {
                keys.push(key.clone());
                items(value).iter_mut().filter_map(Value::as_table_mut).for_each(|inner| enter(keys, inner, visit));
                keys.pop();
            }
            visit(keys, table);
        }
        enter(&mut self.under.clone(), &mut self.table, visit);
    }
}

/// A list's items, or any other value alone.
pub fn items(value: &mut Value) -> &mut [Value] {
    if let Value::Array(items) = value { items } else { std::slice::from_mut(value) }
}

impl Texts {
    /// Layer 0 is left for [`Texts::add_lowest`].
    pub fn of(sources: &Sources) -> Texts {
        let mut texts = Texts { ids: Vec::new(), tomls: Vec::new(), scripts: Vec::new() };
        for (at, layer) in (1..).zip(&sources.layers) {
            texts.add(at, layer);
            texts.ids.push(layer.id.clone());
        }
        // A file with `private = true` was merged after the others.
        texts.tomls.sort_by_key(|toml| toml.under.is_empty() && toml.table.contains_key("private"));
        for toml in texts.tomls.iter_mut().filter(|toml| toml.under.is_empty()) {
            toml.table.retain(|key, value| !(["private", "added-later"].contains(&key) && value.is_bool()));
        }
        texts
    }

    pub fn add_lowest(&mut self, layer: &Layer) {
        self.add(0, layer);
        self.ids.insert(0, layer.id.clone());
    }

    fn add(&mut self, at: usize, layer: &Layer) {
        for toml in layer.toml() {
            let named = |folder: &str| FOLDERS.iter().find(|(name, _)| *name == folder).map(|(_, table)| *table);
            let table = toml.folder.map(|folder| named(folder).or(folder.strip_suffix('s')).unwrap_or(folder));
            let under = table.into_iter().flat_map(|table| [table.to_owned(), toml.stem.to_owned()]).collect();
            let (path, table) = (toml.file.path.clone(), toml.file.text.parse().unwrap_or_default());
            self.tomls.push(Toml { layer: at, path, under, table, written: toml.file.clone() });
        }
        let script = |file: &SourceFile| Script { layer: at, path: file.path.clone(), text: file.text.clone() };
        self.scripts.extend(layer.rhai().map(|rhai| script(rhai.file)));
    }

    /// Whether any table passes a test, which gets the keys that lead to it.
    pub fn any(&mut self, test: impl Fn(&[String], &Table) -> bool) -> bool {
        let mut is_found = false;
        self.tomls.iter_mut().for_each(|toml| toml.visit(&mut |keys, table| is_found |= test(keys, table)));
        is_found
    }

    /// Whether the keys that lead to some table end in these.
    pub fn has(&mut self, last: &[&str]) -> bool {
        self.any(|keys, _| ends_with(keys, last))
    }

    /// A TOML file that has changed is written anew, and so loses its comments.
    pub fn into_layers(self) -> Vec<Layer> {
        let mut layers: Vec<Layer> = self.ids.into_iter().map(|id| Layer { id, files: Vec::new() }).collect();
        for Toml { layer, path, table, written, .. } in self.tomls {
            let is_same = written.text.parse::<Table>().ok().is_none_or(|old| old == table);
            let text = if is_same { written.text.clone() } else { table.to_string() };
            layers[layer].files.push(Arc::new(SourceFile { path, text }));
        }
        for Script { layer, path, text } in self.scripts {
            layers[layer].files.push(Arc::new(SourceFile { path, text }));
        }
        layers
    }
}

pub fn ends_with(keys: &[String], last: &[&str]) -> bool {
    keys.len() >= last.len() && keys[keys.len() - last.len()..] == *last
}
