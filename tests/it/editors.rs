//! `api --schema`, and the editor settings that `new` writes. `src/schema/tests.rs` checks the schemas' keys.

use crate::support::Folder;
use serde_json::Value;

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

#[test]
fn the_rhai_definitions_may_lie_beside_the_scripts() {
    let folder = Folder::new();
    folder.run(&["new", "ours"]).exits(0);
    folder.write("rules/ours/moonrule.d.rhai", folder.run(&["api", "--definitions"]).out);
    folder.run(&["check", "ours"]).exits(0).says("0 warning(s)");
}
