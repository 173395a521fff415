//! `api --schema`, and the editor settings that `new` writes.

use crate::support::{Folder, ROOT};
use pack::keys::LANGUAGE;
use serde_json::Value;
use std::{collections::BTreeMap, fs, path::Path};

#[test]
fn the_schema_explains_keys_in_the_users_language() {
    for (lang, words) in [("en", "The side that it is on."), ("es", "El bando al que pertenece.")] {
        for (args, role) in [(&["--schema"][..], "/definitions/role"), (&["--schema", "role"], "")] {
            let run = Folder::new().run(&[&["api", "--lang", lang], args].concat()).exits(0);
            let schema: Value = serde_json::from_str(&run.out).unwrap();
            assert_eq!(schema.pointer(&format!("{role}/properties/side/description")).unwrap(), words);
        }
    }
}

#[test]
fn a_new_pack_points_editors_to_its_schemas() {
    let folder = Folder::new();
    folder.run(&["new", "ours"]).exits(0).says(".moonrule-schemas/, .taplo.toml, .vscode/extensions.json");
    let settings: Value = toml::from_str(&folder.read(".taplo.toml")).unwrap();
    let rules = settings["rule"].as_array().unwrap();
    for (pattern, kind) in [("content/*/*.toml", "pack"), ("content/*/roles/**/*.toml", "role")] {
        let rule = rules.iter().find(|rule| rule["include"][0] == pattern).unwrap();
        assert!(folder.read(rule["schema"]["path"].as_str().unwrap()) == folder.run(&["api", "--schema", kind]).out);
    }
    assert!(!folder.run(&["new", "another"]).exits(0).out.contains("taplo"));

    let older = "{\n  \"title\": \"Moonrule: role\"\n}\n";
    folder.write(".moonrule-schemas/role.json", older).run(&["api", "--editors"]).exits(0);
    assert!(folder.read(".moonrule-schemas/role.json").contains("\"thinks\""));
    let mine = r#"{"title": "Mine"}"#;
    folder.write(".moonrule-schemas/role.json", mine).run(&["api", "--editors"]).exits(2).says("role.json exists");
    assert_eq!(folder.read(".moonrule-schemas/role.json"), mine);
}

#[test]
fn the_users_own_settings_stay_as_they_are() {
    let own = ["taplo.toml", ".vscode/extensions.json", ".vscode/settings.json"];
    for args in [["new", "ours"], ["api", "--editors"]] {
        let folder = Folder::new();
        own.iter().for_each(|path| _ = folder.write(path, "mine"));
        folder.run(&args).exits(0).says("taplo.toml is yours").says(".moonrule-schemas/rules.toml");
        assert_eq!(own.map(|path| folder.read(path)), ["mine"; 3]);
        assert!(
            !folder.path(".taplo.toml").exists() && folder.read(".moonrule-schemas/rules.toml").contains("[[rule]]")
        );
        folder.run(&["api", "--editors", "--lang", "es"]).exits(0);
    }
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

fn schema(kind: &str) -> Value {
    serde_json::from_str(&Folder::new().run(&["api", "--schema", kind]).exits(0).out).unwrap()
}

fn validate(schema: &Value, text: &str) -> Option<String> {
    fault(&toml::from_str(text).unwrap(), schema, schema)
}

#[test]
fn every_file_of_every_pack_is_valid() {
    let mut schemas = BTreeMap::new();
    let tops = ["content", "examples", "benches", "src"].map(|top| walkdir::WalkDir::new(Path::new(ROOT).join(top)));
    for file in tops.into_iter().flatten().map(|entry| entry.unwrap().into_path()) {
        let parts = file.strip_prefix(ROOT).unwrap().iter().map(|part| part.to_str().unwrap());
        let kind = match Vec::from_iter(parts.skip_while(|part| *part != "content"))[..] {
            [.., name] if !name.ends_with(".toml") => continue,
            [_, _, _] => "pack",
            [_, _, pack::PARTS_FOLDER, _, ..] => "part",
            [_, _, folder, _, ..] => pack::FOLDERS.iter().find(|it| it.0 == folder).map_or("entry", |it| it.1),
            _ => continue,
        };
        let schema = schemas.entry(kind).or_insert_with(|| schema(kind));
        assert_eq!(validate(schema, &fs::read_to_string(&file).unwrap()), None, "{}", file.display());
    }
    assert!(["pack", "role", "mode", "part"].iter().all(|kind| schemas.contains_key(kind)));
}

#[test]
fn slips_are_invalid() {
    for (kind, text, path) in [
        ("pack", "nombre = 'Mío'", "/nombre"),
        ("pack", "phase.night.waits = 'always'", "/phase/night/waits"),
        ("role", "action.look.args = [{ name = 'who', sit = 'living' }]", "/action/look/args/sit"),
        ("role", "event.seen.tags = 3", "/event/seen/tags"),
        ("role", "action.look.usos = 2", "/action/look/usos"),
        ("mode", "size.7.slot = 'mafia'", "/size/7/slot"),
    ] {
        assert_eq!(validate(&schema(kind), text).as_deref(), Some(path));
    }
}

#[test]
fn further_languages_and_quoted_numbers_are_valid() {
    assert_eq!(validate(&schema("role"), "name.fr = 'Guet'\naction.look.uses = '2'\nevent.seen.fr = 'Vu'"), None);
}

#[test]
fn the_rhai_definitions_may_lie_beside_the_scripts() {
    let folder = Folder::new();
    folder.run(&["new", "ours"]).exits(0);
    folder.write("rules/ours/moonrule.d.rhai", folder.run(&["api", "--definitions"]).out);
    folder.run(&["check", "ours"]).exits(0).says("0 warning(s)");
}
