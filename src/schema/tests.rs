//! Keeps the schemas in step with the pack reader.

use super::shape::{LANGUAGE, OTHERS, Shape};
use super::{FileKind, Table, schema};
use crate::base::{Faults, Lang};
use crate::pack::{ASKED, Library, Node, PARTS_FOLDER, Sources, read_content};
use clap::ValueEnum;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::{path::Path, sync::Arc};

/// Tables and keys that the reader accepts only beside others, and that no pack of the project has.
const RARE: &str = r#"
extends = "la-mafia"
[event.counted]
en = "{found}"
es = "{found}"
means.found = { type = "int", max = 3 }
"#;

/// The built-in packs, those in `docs/`, and one with the rare keys.
fn packs() -> Vec<Arc<Sources>> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").read_dir().unwrap();
    let mut libraries: Vec<Library> = docs.map(|entry| Library::in_dir(entry.unwrap().path())).collect();
    libraries.push(Library::in_memory([("content/rare/pack.toml", RARE)]).unwrap());
    let packs: BTreeMap<String, &Library> =
        libraries.iter().flat_map(|library| library.ids().into_iter().map(move |id| (id, library))).collect();
    assert!(packs.contains_key("lantern") && packs.contains_key("salem"));
    packs.iter().map(|(id, library)| library.read(id).unwrap()).collect()
}

/// Where a table is written, which a merged copy of it keeps.
fn address(node: &Node) -> String {
    format!("{} {:?} {:?}", node.key.file.path, node.key.span, node.place.span)
}

/// Notes which of the schema's tables each table under a node is.
fn identify(node: &Node, shape: Shape, found: &mut BTreeMap<String, Table>) {
    let children = node.keys().into_iter().flatten();
    match shape {
        Shape::Either(shapes) => shapes.iter().for_each(|shape| identify(node, *shape, found)),
        Shape::List(item) => node.items().iter().for_each(|node| identify(node, *item, found)),
        Shape::ById(entry) => children.for_each(|(_, node)| identify(node, *entry, found)),
        Shape::Keys(table) if node.keys().is_some() => {
            found.insert(address(node), table);
            let keys = table.keys();
            for (name, node) in children {
                let key = [name, OTHERS].into_iter().find_map(|name| keys.iter().rfind(|key| key.name == name));
                key.inspect(|key| identify(node, key.shape, found));
            }
        }
        _ => {}
    }
}

/// Every table that a value of this shape can hold.
fn collect_tables(shape: Shape, tables: &mut BTreeSet<Table>) {
    match shape {
        Shape::Either(shapes) => shapes.iter().for_each(|shape| collect_tables(*shape, tables)),
        Shape::List(inner) | Shape::ById(inner) => collect_tables(*inner, tables),
        Shape::Keys(table) if tables.insert(table) => {
            table.keys().iter().for_each(|it| collect_tables(it.shape, tables))
        }
        _ => {}
    }
}

/// The keys that the reader accepts in each table, less those that a pack declares for itself.
fn accepted_keys() -> BTreeMap<Table, BTreeSet<String>> {
    let mut accepted = BTreeMap::<Table, BTreeSet<String>>::new();
    for sources in packs() {
        ASKED.take();
        let content = read_content(&sources, &[], &Faults::default()).unwrap();
        let (read, mut tables) = (ASKED.take(), BTreeMap::new());
        identify(&read.last().unwrap().0, Shape::Keys(Table::Pack), &mut tables);
        let is_a_part = |node: &&Node| node.key.span.is_empty() && node.key.file.path.contains(PARTS_FOLDER);
        for part in read.iter().map(|(node, _)| node).filter(is_a_part) {
            identify(part, Shape::Keys(Table::Part), &mut tables);
        }
        for (node, keys) in read {
            let table = *tables.get(&address(&node)).unwrap_or_else(|| panic!("no table is known at {}", node.key));
            let is_declared = |key: &String| match table {
                Table::Pack => content.kinds.get(key).is_some(),
                Table::Role | Table::Modifier => content.properties.get(key).is_some(),
                Table::Action => content.parts.iter().flat_map(|it| &it.settings).any(|it| it.label.id == **key),
                Table::Entry => content.kinds.iter().flat_map(|kind| &kind.fields).any(|(id, _)| id == key),
                _ => false,
            };
            accepted.entry(table).or_default().extend(keys.into_iter().filter(|key| !is_declared(key)));
        }
    }
    accepted
}

#[test]
fn the_schema_has_exactly_the_keys_that_the_reader_accepts() {
    let (mut accepted, mut tables) = (accepted_keys(), BTreeSet::new());
    // `private` and `languages` are taken out before reading, and `each-action` is a modifier's key, laid over a role's table.
    accepted.entry(Table::Pack).or_default().extend(["private", "languages"].map(String::from));
    accepted.entry(Table::Role).or_default().remove("each-action");
    collect_tables(Shape::Keys(Table::Pack), &mut tables);
    // The reader lists a text's keys only when one is wrong.
    tables.remove(&Table::Languages);
    let mut differences = Vec::new();
    for table in tables {
        let listed = table
            .keys()
            .into_iter()
            .map(|key| key.name.to_owned())
            .filter(|name| name != OTHERS && name != LANGUAGE)
            .collect();
        let accepted = accepted.remove(&table).unwrap_or_default();
        differences.extend(accepted.difference(&listed).map(|key| format!("{table:?} lacks `{key}`")));
        differences.extend(listed.difference(&accepted).map(|key| format!("the reader takes no `{key}` in {table:?}")));
    }
    assert!(differences.is_empty(), "src/schema/keys.rs:\n{}", differences.join("\n"));
}

/// The path of a value that breaks a schema. It knows the keywords that ours use.
fn fault(value: &Value, schema: &Value, root: &Value) -> Option<String> {
    if let Some(pointer) = schema["$ref"].as_str() {
        return fault(value, root.pointer(&pointer[1..]).unwrap(), root);
    }
    let kind = match value {
        Value::Bool(_) => "boolean",
        Value::Number(_) => "integer",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
        _ => "string",
    };
    let allows = |keyword: &str, it: &Value| {
        schema
            .get(keyword)
            .is_none_or(|allowed| allowed == it || allowed.as_array().is_some_and(|all| all.contains(it)))
    };
    if *schema == false || !allows("type", &kind.into()) || !allows("enum", value) {
        return Some(String::new());
    }
    let is_missing = |key: &Value| value.get(key.as_str().unwrap()).is_none();
    if schema["if"]["required"].as_array().is_some_and(|keys| keys.iter().any(is_missing))
        && let Some(path) = fault(value, &schema["else"], root)
    {
        return Some(path);
    }
    let mut items = value.as_array().into_iter().flatten();
    items.find_map(|item| fault(item, &schema["items"], root)).or_else(|| {
        value.as_object()?.iter().find_map(|(key, value)| {
            let language = schema["patternProperties"].get(LANGUAGE).filter(|_| key.len() <= 3);
            let schema = schema["properties"].get(key).or(language).unwrap_or(&schema["additionalProperties"]);
            fault(value, schema, root).map(|path| format!("/{key}{path}"))
        })
    })
}

fn validate(kind: FileKind, text: &str) -> Option<String> {
    let schema: Value = serde_json::from_str(&schema(kind, Lang::Es)).unwrap();
    fault(&toml::from_str(text).unwrap(), &schema, &schema)
}

#[test]
fn every_file_of_every_pack_is_valid() {
    for sources in packs() {
        for toml in sources.layers.last().unwrap().toml() {
            let kind = toml.folder.map_or(FileKind::Pack, |folder| {
                let mut kinds = FileKind::value_variants().iter().copied();
                kinds.find(|kind| kind.folders().contains(&folder)).unwrap_or(FileKind::Entry)
            });
            assert_eq!(validate(kind, &toml.file.text), None, "{}", toml.file.path);
        }
    }
}

#[test]
fn slips_are_invalid() {
    for (kind, text, path) in [
        (FileKind::Pack, "nombre = 'Mío'", "/nombre"),
        (FileKind::Pack, "phase.night.waits = 'always'", "/phase/night/waits"),
        (FileKind::Role, "action.look.args = [{ name = 'who', sit = 'living' }]", "/action/look/args/sit"),
        (FileKind::Role, "event.seen.tags = 3", "/event/seen/tags"),
        (FileKind::Role, "action.look.usos = 2", "/action/look/usos"),
        (FileKind::Mode, "size.7.slot = 'mafia'", "/size/7/slot"),
    ] {
        assert_eq!(validate(kind, text).as_deref(), Some(path));
    }
}

#[test]
fn further_languages_and_quoted_numbers_are_valid() {
    assert_eq!(validate(FileKind::Role, "name.fr = 'Guet'\naction.look.uses = '2'\nevent.seen.fr = 'Vu'"), None);
}
