//! How JSON Schema says what a key may hold.

use pack::Lang;
use pack::keys::{self, Key, LANGUAGE, OTHERS, Shape, Table};
use serde_json::{Value, json};

pub(super) type Schema = serde_json::Map<String, Value>;

pub(super) struct Writer {
    lang: Lang,
    /// The tables that have been referred to.
    pub(super) definitions: Schema,
}

impl Writer {
    pub(super) fn new(lang: Lang) -> Writer {
        Writer { lang, definitions: Schema::new() }
    }

    pub(super) fn object(&mut self, keys: Vec<&Key>) -> Schema {
        let (mut properties, mut others) = (Schema::new(), Value::Bool(false));
        let needed = keys.iter().find_map(|key| if let Shape::Beside(other) = key.shape { Some(other) } else { None });
        let has_languages = keys.iter().any(|key| key.name == LANGUAGE);
        for key @ &Key { name, shape, .. } in keys.into_iter().filter(|key| key.name != LANGUAGE) {
            let about = key.meaning(self.lang);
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
            Shape::Any | Shape::Beside(_) | Shape::Typed => json!({}),
            // Either may be in quotes.
            Shape::Flag => json!({ "type": ["boolean", "string"], "pattern": "^([Tt]rue|TRUE|[Ff]alse|FALSE)$" }),
            Shape::Number(_) => json!({ "type": ["integer", "string"], "pattern": "^ *[-+]?[0-9]+ *$" }),
            Shape::Choice(words) => json!({ "type": "string", "enum": Value::from_iter(words.iter().map(|it| it.0)) }),
            Shape::Range => {
                json!({ "type": "array", "items": self.write(Shape::Number(0)), "minItems": 2, "maxItems": 2 })
            }
            Shape::List(item) => json!({ "type": "array", "items": self.refer(*item) }),
            Shape::Keys(table) => self.object(table.keys()).into(),
            Shape::ById(entry) => json!({ "type": "object", "additionalProperties": self.refer(*entry) }),
            Shape::Options => self.write(Shape::ById(&Shape::Any)).into(),
            Shape::Text => self.either(&[Shape::Word, Shape::Keys(&keys::LANGUAGES)]),
            Shape::Several(item) => self.either(&[*item, Shape::List(item)]),
            Shape::Either(shapes) => self.either(shapes),
            _ => json!({ "type": "string" }),
        })
    }

    /// One schema with several types. With `anyOf`, an editor would fault a whole table for one wrong key.
    fn either(&mut self, shapes: &[Shape]) -> Value {
        let (mut types, mut merged, mut takes_any_string) = (Vec::new(), Schema::new(), false);
        for mut schema in shapes.iter().map(|shape| self.write(*shape)) {
            takes_any_string |= schema["type"] == "string";
            match schema.shift_remove("type") {
                Some(Value::Array(several)) => types.extend(several),
                one => types.extend(one),
            }
            merged.extend(schema);
        }
        if takes_any_string {
            merged.shift_remove("pattern");
        }
        let types: indexmap::IndexSet<&str> = types.iter().filter_map(Value::as_str).collect();
        merged.shift_insert(0, "type".into(), types.into_iter().collect());
        merged.into()
    }

    /// As [`Writer::write`], but a table is defined once. It is for places that have no description of their own, which
    /// editors would drop beside a reference.
    fn refer(&mut self, shape: Shape) -> Schema {
        let Shape::Keys(table) = shape else { return self.write(shape) };
        if !self.definitions.contains_key(&name_of(table)) {
            let definition = self.write(shape);
            self.definitions.insert(name_of(table), definition.into());
        }
        keywords(json!({ "$ref": format!("#/definitions/{}", name_of(table)) }))
    }
}

/// What schemas call a table.
pub(super) fn name_of(table: &Table) -> String {
    table.id.replace('_', "").to_lowercase()
}

fn keywords(schema: Value) -> Schema {
    if let Value::Object(keywords) = schema { keywords } else { Schema::new() }
}
