//! An entry's TOML keys in Spanish, each with the id that its file has beside it.

use super::Found;
use engine::game::{Term, beside};
use pack::keys::{self, Shape, Table};
use pack::{Category, Content, Lang, RoleSlot, Type, join};
use serde_json::Value as Json;
use table::play::describe_selector;

/// Words the keys of one entry.
pub(super) struct KeyNamer<'a> {
    pub(super) content: &'a Content,
    pub(super) found: Found<'a>,
}

impl KeyNamer<'_> {
    /// A key of the entry's own table, or the heading of what is related to it, and its value.
    pub(super) fn row(&self, key: &str, value: &Json) -> [String; 2] {
        let (content, category) = (self.content, self.found.category());
        let declared = match category {
            Some(Category::Role | Category::Modifier) => {
                content.properties.get(key).map(|property| (self.entry(Category::Property, key), &property.ty))
            }
            Some(Category::Kind(kind)) => {
                let field = content.kinds.get(&kind).and_then(|kind| kind.fields.iter().find(|(id, _)| *id == key));
                field.map(|(_, ty)| (self.field(key), ty))
            }
            _ => None,
        };
        match (declared, key) {
            (Some((name, ty)), _) => [crate::capitalized(&name), self.typed(value, ty)],
            (_, "roles") => ["Roles".into(), self.value(value, Shape::Entry(Category::Role))],
            (_, "steps") => ["Pasos (steps)".into(), self.value(value, Shape::Step)],
            (_, "phases") => ["Fase (phases)".into(), self.value(value, Shape::Entry(Category::Phase))],
            _ => self.key(key, value, category.map(keys::of_entries), Shape::Word),
        }
    }

    /// A key of some table. One that the table does not declare is the pack's own, and has the shape `otherwise`.
    fn key(&self, name: &str, value: &Json, table: Option<&Table>, otherwise: Shape) -> [String; 2] {
        let declared = table.and_then(|table| table.key(name));
        let labelled = declared.into_iter().chain(keys::all()).find(|key| key.name == name && !key.label.is_empty());
        let label = labelled.map_or_else(|| self.field(name), |key| format!("{} ({name})", key.label));
        [label, self.value(value, declared.map_or(otherwise, |key| key.shape))]
    }

    fn value(&self, value: &Json, shape: Shape) -> String {
        let content = self.content;
        match (value, shape) {
            (_, Shape::Typed) => {
                let ty = match self.found {
                    Found::Entry(Category::Option, label) => content.options.get(&label.id).map(|it| &it.ty),
                    found => content.properties.get(&found.id()).map(|it| &it.ty),
                };
                self.typed(value, ty.unwrap_or(&Type::Table))
            }
            (Json::String(text), _) => shape.find(|shape| self.text(text, shape)).unwrap_or_else(|| text.clone()),
            (Json::Bool(is_set), _) => if *is_set { "sí" } else { "no" }.into(),
            (Json::Array(items), _) if items.is_empty() => "nada".into(),
            (Json::Array(items), _) => {
                let has_commas = matches!(shape, Shape::Several(Shape::Selector)) || items.iter().any(Json::is_object);
                let items: Vec<_> = items.iter().map(|item| self.value(item, shape)).collect();
                items.join(if has_commas { "; " } else { ", " })
            }
            (Json::Object(keys), Shape::Options) => join(keys.iter().map(|(id, value)| {
                let ty = content.options.get(id).map_or(&Type::Table, |option| &option.ty);
                format!("{}: {}", self.entry(Category::Option, id), self.typed(value, ty))
            })),
            (Json::Object(keys), Shape::ById(entry)) => {
                join(keys.iter().map(|(id, value)| self.key(id, value, None, *entry).join(": ")))
            }
            (Json::Object(keys), _) => match ["es", "en"].iter().find_map(|code| keys.get(*code)?.as_str()) {
                Some(sentence) => sentence.to_owned(),
                None => {
                    join(keys.iter().map(|(key, value)| self.key(key, value, shape.table(), Shape::Word).join(": ")))
                }
            },
            (other, _) => other.to_string(),
        }
    }

    /// A string in words, unless this shape is shown as it is written.
    fn text(&self, text: &str, shape: Shape) -> Option<String> {
        let (content, lang) = (self.content, Lang::Es);
        Some(match shape {
            Shape::Entry(category) => self.entry(category, text),
            Shape::Step => Term::Step.beside_id(content, text, lang),
            Shape::Tag => Term::Tag.beside_id(content, text, lang),
            Shape::Field => self.field(text),
            Shape::Selector => describe_selector(content, text, lang),
            Shape::Slots => {
                let names = RoleSlot::parse_list(text, content).map(|slots| RoleSlot::describe(&slots, content, lang));
                beside(names.ok().as_deref(), text, lang)
            }
            Shape::Name | Shape::Function => format!("`{text}`"),
            Shape::Choice(words) | Shape::Open(words) => {
                let label = words.iter().find(|(word, ..)| *word == text).map(|(_, label, _)| *label);
                let noun = || content.catalog.category(text).map(|category| content.noun(category, lang));
                beside(label.or_else(noun), text, lang)
            }
            _ => return None,
        })
    }

    /// A value of a type that the pack declares.
    fn typed(&self, value: &Json, ty: &Type) -> String {
        match (value, ty) {
            (Json::Array(items), Type::List(of)) if !items.is_empty() => {
                join(items.iter().map(|item| self.typed(item, of)))
            }
            (Json::Object(counts), Type::Counts(of)) => {
                join(counts.iter().map(|(key, count)| format!("{} {count}", self.typed(&key.as_str().into(), of))))
            }
            (Json::Object(keys), _) => {
                join(keys.iter().map(|(key, item)| format!("{}: {}", self.field(key), self.typed(item, &Type::Table))))
            }
            (_, Type::Entry(category)) => self.value(value, Shape::Entry(*category)),
            (_, Type::Function) => self.value(value, Shape::Function),
            (Json::String(text), _) => Term::Value.beside_id(self.content, text, Lang::Es),
            (Json::Array(items), _) if !items.is_empty() => join(items.iter().map(|item| self.typed(item, ty))),
            _ => self.value(value, Shape::Any),
        }
    }

    fn field(&self, id: &str) -> String {
        Term::Field.beside_id(self.content, id, Lang::Es)
    }

    fn entry(&self, category: Category, written: &str) -> String {
        let Content { roles, catalog, .. } = self.content;
        // The catalog lacks the roles with modifiers.
        let role = roles.get(written).filter(|_| category == Category::Role).map(|role| &role.label);
        match role.or_else(|| catalog.get(category, &catalog.meant(category, written).ok()?)) {
            Some(label) => beside(Some(label.name.get(Lang::Es)), &label.id, Lang::Es),
            None => beside(None, written, Lang::Es),
        }
    }
}
