//! `new`, `add` and `export`: what they write works at once, and they never replace a file.

use crate::support::{Folder, ROOT};
use serde_json::Value;
use std::path::Path;

fn works(folder: &Folder, pack: &str) {
    folder.run(&["check", pack]).exits(0).says("0 error(s), 0 warning(s)");
    folder.run(&["test"]).exits(0).says(" passed, 0 failed");
}

fn files(folder: &Folder) -> Vec<(String, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.map(|entry| (entry.path().display().to_string(), std::fs::read(entry.path()).ok())).collect()
}

#[test]
fn a_new_pack_works_alone_or_over_any_other() {
    let folder = Folder::new();
    folder.run(&["new", "La Mansión"]).exits(0).says("Wrote content/la-mansion/pack.toml");
    assert!(folder.read("content/la-mansion/pack.toml").contains("name = \"La Mansión\""));
    works(&folder, "la-mansion");
    for base in ["la-mansion", "la-mafia", "rpg", "salem", "salem-tos"] {
        let (pack, lang) = (format!("my-{base}"), if base.starts_with("la") { "es" } else { "en" });
        folder.run(&["new", &pack, "--from", base, "--lang", lang]).exits(0);
        folder.run(&["check", &pack]).exits(0).says("0 error(s), 0 warning(s)");
    }
    folder.run(&["test"]).exits(0).says("6 passed, 0 failed");

    let script = folder.read("rules/my-la-mafia/rules.rhai").replace("// fn ", "fn ");
    folder.write("rules/my-la-mafia/rules.rhai", script).run(&["check", "my-la-mafia"]).exits(0);
}

/// Copies every entry of some kinds into one pack.
fn copies_work(base: &str, kinds: &[&str]) {
    let folder = Folder::new();
    folder.run(&["new", "ours", "--from", base]).exits(0);
    let listed: Value = serde_json::from_str(&folder.run(&["list", base, "--json"]).exits(0).out).unwrap();
    for kind in kinds {
        let ids = listed[format!("{kind}s")].as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap());
        for id in ids {
            let copy = format!("{id}-{kind}");
            folder.run(&["add", "ours", kind, &copy, "--like", id]).exits(0);
        }
    }
    works(&folder, "ours");
}

#[test]
fn every_la_mafia_entry_can_be_copied() {
    copies_work("la-mafia", &["role", "mode"]);
}

#[test]
fn every_salem_entry_can_be_copied() {
    copies_work("salem-tos", &["mode", "role"]);
}

#[test]
fn every_rpg_entry_can_be_copied() {
    copies_work("rpg", &["item", "spell", "condition", "mode"]);
    copies_work("rpg", &["role"]);
}

#[test]
fn a_copied_role_has_its_own_script_and_shares_its_events() {
    let folder = Folder::new();
    folder.run(&["add", "la-mafia", "rol", "Night Owl", "--like", "Cop"]).exits(0).says("content/la-mafia/pack.toml:");
    let toml = folder.read("content/la-mafia/roles/night-owl.toml");
    assert!(toml.contains("en = \"Night Owl\"") && toml.contains("with `policia`: [event.checked]."), "{toml}");
    assert!(folder.read("tests/scenarios/la-mafia/night-owl.play").contains("expect told Ana checked"));

    let script = folder.read("rules/la-mafia/roles/night-owl.rhai").replace("bad: target", "bad: !target");
    folder.write("rules/la-mafia/roles/night-owl.rhai", script);
    let game =
        "game la-mafia\nseat A night-owl\nseat B policia\nseat C mafia\nseat D civil\nstart\nA,B: check C\nnext\n";
    folder.play(&format!("{game}expect told A checked bad=false\nexpect told B checked bad=true\n")).exits(0);
}

#[test]
fn a_copy_has_what_every_pack_of_the_chain_says_of_its_model() {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", "extends = \"la-mafia\"\n[role.policia.action.check]\nuses = 2\n");
    folder.write("rules/ours/roles/policia.rhai", "// Ours.\nfn check(me, target) { target.kill(); }\n");
    folder.run(&["add", "ours", "role", "owl", "--like", "policia"]).exits(0);
    let (toml, script) = (folder.read("content/ours/roles/owl.toml"), folder.read("rules/ours/roles/owl.rhai"));
    assert!(toml.contains("uses = 2") && toml.contains("step = \"investigate\""), "{toml}");
    assert!(
        script.matches("fn check(").count() == 1 && script.contains("// Ours.") && script.contains("fn commit_check(")
    );
    works(&folder, "ours");
}

#[test]
fn an_exported_file_takes_the_place_of_the_built_in_one() {
    let folder = Folder::new();
    let path = "rules/la-mafia/roles/policia.rhai";
    folder.run(&["export", "la-mafia", "policia"]).exits(0).says("content/la-mafia/roles/policia.toml").says(path);
    assert_eq!(folder.read(path), std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap());
    folder.run(&["check", "la-mafia"]).exits(0);
    folder.write(path, "fn chek(me, target) {}").run(&["check", "la-mafia"]).exits(1).says("chek");
    folder
        .run(&["export", "salem-tos", "roles/town/doctor.toml"])
        .exits(0)
        .says("content/salem/roles/town/doctor.toml");
}

#[test]
fn a_refused_command_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("tests/scenarios/rpg/zap.play", "mine").write("rules/taken/game.rhai", "// mine");
    folder.write("rules/la-mafia/roles/loco.rhai", "fn sensible_vote(me, options) { me }");
    let before = files(&folder);
    for (args, words) in [
        ("new salem", "there is already a pack `salem`"),
        ("new taken", "rules/taken/game.rhai exists already"),
        ("new ../up", "cannot be an id"),
        ("new ours --from salen", "Did you mean `salem`?"),
        ("add rpg spell zap --like fireball", "tests/scenarios/rpg/zap.play exists already"),
        ("add rpg spell drain --like fireball", "already the id of the spell at content/rpg/spells.toml:"),
        ("add rpg spell a/b --like fireball", "cannot be an id"),
        ("add rpg spel zip --like fireball", "Did you mean `spell`?"),
        ("add rpg spell zip --like firebal", "Did you mean `fireball`?"),
        ("export la-mafia loco", "rules/la-mafia/roles/loco.rhai exists already"),
        ("export la-mafia polica.toml", "Did you mean `policia.toml`?"),
        ("export la-mafia ../../Cargo.toml", "has no built-in file"),
    ] {
        folder.run(&args.split(' ').collect::<Vec<_>>()).exits(2).says(words);
        assert!(files(&folder) == before, "{args}");
    }
}

#[test]
fn a_salem_role_with_only_more_votes_passes_check() {
    let folder = crate::pitfalls::variant("salem", "", "");
    folder.pipe(&["add", "ours", "role", "elder"], "town\nvotes\n2\n\n").exits(0);
    folder.run(&["check", "ours"]).exits(0);
}
