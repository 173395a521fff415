//! What a key may hold, and how JSON Schema says so.

use super::keys::Table;
use pack::Lang;
use serde_json::{Value, json};

/// The name that stands for every key that its table does not list.
pub const OTHERS: &str = "*";

/// The name that stands for the code of any further language.
pub const LANGUAGE: &str = "^[a-z]{2,3}$";

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    /// In English and in Spanish.
    pub about: [&'static str; 2],
}

#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    /// Anything, in a table that has this other key.
    Beside(&'static str),
    Flag,
    Number,
    /// A string: an id, a selector, a function's name.
    Word,
    Choice(&'static [&'static str]),
    /// `[LOW, HIGH]`.
    Range,
    List(&'static Shape),
    Keys(Table),
    /// A table whose keys the pack chooses.
    ById(&'static Shape),
    /// Alternatives, no two of which are the same type of JSON value.
    Either(&'static [Shape]),
}

pub type Schema = serde_json::Map<String, Value>;

pub struct Writer {
    lang: Lang,
    /// The tables that have been referred to.
    pub definitions: Schema,
}

impl Writer {
    pub fn new(lang: Lang) -> Writer {
        Writer { lang, definitions: Schema::new() }
    }

    pub fn object(&mut self, keys: Vec<Key>) -> Schema {
        let (mut properties, mut others) = (Schema::new(), Value::Bool(false));
        let needed = keys.iter().find_map(|key| if let Shape::Beside(other) = key.shape { Some(other) } else { None });
        let has_languages = keys.iter().any(|key| key.name == LANGUAGE);
        for Key { name, shape, about: [en, es] } in keys.into_iter().filter(|key| key.name != LANGUAGE) {
            let about = self.lang.pick(en, es);
            if name == OTHERS {
                // Taplo shows what describes the other keys on the listed ones too, so these get no description.
                let mut schema =
                    self.write(if let Shape::ById(_) = shape { Shape::ById(&Shape::ById(&Shape::Any)) } else { shape });
                schema.insert("$comment".into(), about.into());
                others = schema.into();
            } else {
                let mut schema = self.write(shape);
                schema.shift_insert(0, "description".into(), about.into());
                properties.insert(name.into(), schema.into());
            }
        }
        let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": others });
        if has_languages {
            schema["patternProperties"] = json!({ LANGUAGE: { "type": "string" } });
        }
        if let Some(needed) = needed {
            let listed: Schema = properties.keys().map(|key| (key.clone(), json!({}))).collect();
            schema["if"] = json!({ "required": [needed] });
            schema["else"] = json!({ "properties": listed, "additionalProperties": false });
        }
        keywords(schema)
    }

    fn write(&mut self, shape: Shape) -> Schema {
        keywords(match shape {
            Shape::Any | Shape::Beside(_) => json!({}),
            // Either may be in quotes.
            Shape::Flag => json!({ "type": ["boolean", "string"], "pattern": "^([Tt]rue|TRUE|[Ff]alse|FALSE)$" }),
            Shape::Number => json!({ "type": ["integer", "string"], "pattern": "^ *[-+]?[0-9]+ *$" }),
            Shape::Word => json!({ "type": "string" }),
            Shape::Choice(words) => json!({ "type": "string", "enum": words }),
            Shape::Range => {
                json!({ "type": "array", "items": self.write(Shape::Number), "minItems": 2, "maxItems": 2 })
            }
            Shape::List(item) => json!({ "type": "array", "items": self.refer(*item) }),
            Shape::Keys(table) => self.object(table.keys()).into(),
            Shape::ById(entry) => json!({ "type": "object", "additionalProperties": self.refer(*entry) }),
            // One schema with several types. With `anyOf`, an editor would fault a whole table for one wrong key.
            Shape::Either(shapes) => {
                let (mut types, mut merged) = (Vec::new(), Schema::new());
                for mut schema in shapes.iter().map(|shape| self.write(*shape)) {
                    match schema.shift_remove("type") {
                        Some(Value::Array(several)) => types.extend(several),
                        one => types.extend(one),
                    }
                    merged.extend(schema);
                }
                if shapes.iter().any(|shape| matches!(shape, Shape::Word)) {
                    merged.shift_remove("pattern");
                }
                let types: indexmap::IndexSet<&str> = types.iter().filter_map(Value::as_str).collect();
                merged.shift_insert(0, "type".into(), types.into_iter().collect());
                merged.into()
            }
        })
    }

    /// As [`Writer::write`], but a table is defined once. It is for places that have no description of their own, which
    /// editors would drop beside a reference.
    fn refer(&mut self, shape: Shape) -> Schema {
        let Shape::Keys(table) = shape else { return self.write(shape) };
        if !self.definitions.contains_key(&table.name()) {
            let definition = self.write(shape);
            self.definitions.insert(table.name(), definition.into());
        }
        keywords(json!({ "$ref": format!("#/definitions/{}", table.name()) }))
    }
}

fn keywords(schema: Value) -> Schema {
    if let Value::Object(keywords) = schema { keywords } else { Schema::new() }
}
