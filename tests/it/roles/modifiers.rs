//! Modifiers, and roles that are `like` another.

use super::{plays_and_resumes, table};
use crate::pitfalls::variant;
use crate::sim::json;
use crate::support::Folder;

const LOUD: &str = r#"
    [modifier.loud]
    name = "Loud"
    tags = ["noisy"]
    each-action.cooldown = 2
    action.shout = { name = "shout", phase = "day", instant = true, uses = 1 }"#;

#[test]
fn a_modifier_adds_limits_tags_actions_and_hooks_to_any_role() {
    let folder = variant("la-mafia", LOUD, "");
    let script = "fn shout(me) { print(\"Oi!\"); }\nfn on_death(me) { print(\"Argh!\"); }";
    folder.write("rules/ours/modifiers/loud.rhai", script);
    let start = table("ours", "medico+loud mafia policia+loud civil civil civil");
    let lines = "expect that seats(\"noisy\") == Ana + Caro && seats(\"medico\") == seats(\"medico+loud\")
        Ana: protect Dani\nnext\nAna: shout\nexpect refused Dani: shout\nuntil night 2";
    let last = "expect refused Ana: protect Eva\nCaro: check Beto\nBeto: kill Caro\nnext\nexpect dead Caro";
    let printed = plays_and_resumes(&folder, &(start + lines), last);
    assert!(printed.contains("Oi!") && printed.contains("Argh!"), "{printed}");
    folder.run(&["check", "ours", "--play", "4"]).exits(0);
}

#[test]
fn a_modifier_goes_wherever_a_role_or_a_slot_is_written() {
    let folder = Folder::new();
    let deal = folder.run(&["deal", "salem", "--roles", "mafioso,town-investigative+one-shot,doctor*2", "--seed", "1"]);
    deal.exits(0).says("(One-shot)");
    let sim = ["sim", "forum", "--players", "7", "--roles", "goon*2,doctor+macho", "--games", "20", "--json"];
    assert_eq!(json(&folder.run(&sim).exits(0))["roles"]["doctor+macho"]["dealt"], 20);
    let lines = "put Ana role Policía+un-solo-uso\nexpect Ana role cop\nexpect that Ana.card() == \"cop+one-shot\"";
    folder.play(&(table("forum", "townie goon townie") + lines)).exits(0);
}

#[test]
fn a_modifier_that_cannot_apply_names_both_places() {
    for (slots, cause, places) in [
        ("townie+one-shot", "has none", ["content/common/modifiers.toml:", "content/forum/roles/townie.toml"]),
        ("doctor+insane", "leaves that role out", ["modifiers/insane.toml:3", "content/forum/roles/doctor.toml"]),
        ("cop+insane+naive", "cannot go together", ["modifiers/insane.toml:5", "modifiers/naive.toml:5"]),
    ] {
        let folder = variant("forum", &format!("[mode.ours]\nslots = 'goon townie {slots}'"), "");
        folder.run(&["check", "ours"]).exits(1).says(cause).says(places[0]).says(places[1]).says("ours/pack.toml:");
        folder.play(&format!("game forum\nseat Ana {slots}")).exits(2).says(cause);
    }
    Folder::new().play("game forum\nseat Ana cop+one-shoot").exits(2).says("one-shot");
}

#[test]
fn a_hidden_modifier_is_told_to_nobody_until_the_end() {
    let start = table("forum", "cop+insane goon townie townie townie");
    let folder = Folder::new();
    let seen =
        |lines: &str| folder.play(&format!("{start}{lines}")).exits(0).out.rsplit("MARK").next().unwrap().to_owned();
    for lines in ["eval \"MARK\"\nview Ana\nactions Ana", "all: vote Ana\neval \"MARK\"\nview Beto\nlog Beto"] {
        assert!(!seen(lines).to_lowercase().contains("insane"), "{}", seen(lines));
    }
    assert!(seen("all: vote Beto\neval \"MARK\"\nview Ana").contains("Insane"));

    let giveaway = "[modifier.lazy]\nname = 'Lazy'\nhidden = true\neach-action.uses = 1";
    variant("forum", giveaway, "").run(&["check", "ours"]).exits(1).says("would show in the menu");
}

#[test]
fn a_role_that_is_like_another_has_its_table_and_its_script() {
    let folder = variant("la-mafia", "[role.nurse]\nname = 'Nurse'\nlike = 'medico'\naction.protect.uses = 1", "");
    let lines = "Ana: protect Caro\nBeto: kill Caro\nnext\nexpect dead none\nuntil night 2";
    let start = table("ours", "nurse mafia civil civil civil");
    plays_and_resumes(&folder, &(start + lines), "expect refused Ana: protect Dani\nexpect Ana side civil");

    let cycle = "role.a = { name = 'A', like = 'b' }\nrole.b = { name = 'B', like = 'a' }";
    variant("la-mafia", cycle, "").run(&["check", "ours"]).exits(1).says("a -> b -> a");
}
