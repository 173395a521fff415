//! `list`, `show`, `deal` and `completions`.

use crate::support::Folder;
use serde_json::{Value, json};

fn json_of(folder: &Folder, args: &[&str]) -> Vec<Value> {
    let out = folder.run(&[args, &["--json"]].concat()).exits(0).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_list_of_packs_has_those_on_disk_even_if_broken() {
    let folder = Folder::new();
    folder
        .write("content/ours/pack.toml", "extends = \"salem\"\nname = \"Our table\"")
        .write("content/bad/pack.toml", "[");
    folder.run(&["list"]).exits(0).says("Our table").says("la-mafia").says("`moonrule check bad`");
    folder.run(&["list", "bad"]).exits(1).says("content/bad/pack.toml:1");
    folder.run(&["list", "salm"]).exits(2).says("Did you mean `salem`?");
}

#[test]
fn a_packs_list_has_every_kind_of_content_by_its_plural() {
    let folder = Folder::new();
    let rpg = &json_of(&folder, &["list", "rpg"])[0];
    for (key, id) in [
        ("roles", "knight"),
        ("modes", "adventure"),
        ("items", "potion"),
        ("options", "mp-recovery"),
        ("properties", "hp"),
        ("steps", "begin-turn"),
    ] {
        assert!(rpg[key].as_array().unwrap().iter().any(|entry| entry["id"] == id), "{key}");
    }
    folder.run(&["list", "la-mafia", "--lang", "es"]).exits(0).says("Médico").says("estudio (study), bloqueo (block)");
}

#[test]
fn everything_that_is_listed_can_be_shown() {
    let folder = Folder::new();
    for (plural, entries) in json_of(&folder, &["list", "rpg"])[0].as_object().unwrap() {
        let Some(id) = entries[0]["id"].as_str() else { continue };
        let kind = plural.replace("properties", "property");
        let kind = kind.trim_end_matches('s');
        let shown = &json_of(&folder, &["show", "rpg", &format!("{kind}:{id}"), "--source"])[0];
        assert_eq!((&shown["kind"], &shown["id"]), (&json!(kind), &json!(id)));
        assert!(shown["source"][0]["text"].is_string(), "{shown}");
    }
}

#[test]
fn show_finds_an_entry_by_any_name_and_prints_its_source() {
    let folder = Folder::new();
    folder.run(&["show", "la-mafia", "Médico", "--source"]).exits(0).says("roles/medico.toml").says("fn protect(");
    folder.run(&["show", "salem", "escort", "--source"]).exits(0).says("abilities/distract.toml").says("fn distract(");
    folder.run(&["show", "la-mafia", "mafia"]).exits(0).says("(role mafia)").says("side:mafia");
    folder.run(&["show", "salem", "docter"]).exits(2).says("Did you mean `doctor`?");
    folder.write(
        "content/ours/pack.toml",
        "extends = \"salem\"\n[role.jailor]\ndefense = 1\n[role.veteran.action.alert]\nuses = 2\n",
    );
    let run =
        folder.run(&["show", "ours", "veteran", "--source"]).exits(0).says("[role.veteran.action.alert]\nuses = 2");
    assert!(!run.out.contains("[role.jailor]"), "{run:?}");
}

#[test]
fn source_is_found_as_the_parsers_read_it() {
    let folder = Folder::new();
    folder.run(&["show", "rpg", "action:travel", "--source"]).exits(0).says("fn choose_way(").says("fn ways_ahead(");

    let note = "[mode.duel]\nname = '''\n[Duel]'''\nslots = 'mafia civil*3'";
    let script = "/*\nfn chose_vote(me) { 1 }\n*/\n  // Ours.\n  private fn chose_vote(me, target) {\n  }\n// }\n";
    folder.write("content/ours/pack.toml", format!("extends = 'la-mafia'\n{note}")).write("rules/ours/a.rhai", script);
    folder.run(&["show", "ours", "duel", "--source"]).exits(0).says(note);
    let shown = &json_of(&folder, &["show", "ours", "action:vote", "--source"])[0];
    let ours = shown["source"].as_array().unwrap().last().unwrap();
    assert_eq!(ours["text"], "  // Ours.\n  private fn chose_vote(me, target) {\n  }\n");
}

#[test]
fn a_mode_shows_its_slots_length_and_note() {
    let folder = Folder::new();
    let mode =
        "[mode.duel]\nname = \"Duel\"\nsize.4 = { slots = \"TI*3 mafioso\", minutes = \"3-7\", note = \"Be quick.\" }";
    folder.write("content/ours/pack.toml", format!("extends = \"salem\"\n{mode}"));
    for args in [&["show", "ours", "duel"][..], &["deal", "ours", "--mode", "duel"]] {
        folder.run(args).exits(0).says("town-investigative*3 mafioso").says("3-7").says("Be quick.");
    }
}

#[test]
fn each_deal_is_the_one_that_play_makes_with_its_seed() {
    let folder = Folder::new();
    let deals = json_of(&folder, &["deal", "salem", "--players", "9", "--seed", "5", "--count", "3"]);
    assert_eq!(deals.len(), 3);
    let roles = deals[2]["roles"].as_array().unwrap().iter().enumerate();
    let expected: String = roles.map(|(at, role)| format!("expect {} role {role}\n", at + 1)).collect();
    folder.play(&format!("game salem\nseed 7\nplayers 9\nstart\n{expected}")).exits(0);
}

#[test]
fn shares_stand_beside_the_recommended_ones() {
    let out = Folder::new().run(&["deal", "salem", "--roles", "RT*8,mafioso,jester", "--count", "4"]).exits(0).out;
    let rows: Vec<String> = out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in ["Town 8 80% 50-60% high", "Mafia 1 10% 25-33% low", "Random Neutral 1 10% 10-20%"] {
        assert!(rows.iter().any(|found| found == row), "no `{row}` in:\n{out}");
    }
}

#[test]
fn deal_refuses_what_start_would() {
    let folder = Folder::new();
    folder.run(&["deal", "la-mafia", "--roles", "civil*5"]).exits(2).says("at least one Mafia");
    folder.run(&["deal", "salem", "--roles", "jailor*2,mafioso,RT"]).exits(2).says("These slots clash: jailor, jailor");
    folder.run(&["deal", "salem", "--mode", "coven", "--players", "9"]).exits(2).says("is for 15 players");
    folder.run(&["deal", "salem", "--count", "0"]).exits(2);
}

#[test]
fn shells_get_a_completion_script() {
    Folder::new().run(&["completions", "bash"]).exits(0).says("_moonrule()").says("--against");
}

#[test]
fn an_expression_can_show_a_seat_that_only_it_has_added() {
    let lines = format!("{}eval add_seat(\"civil\")\nexpect that [add_seat(\"civil\")]", crate::tables::MAFIA);
    Folder::new().play(&lines).exits(1).says("\ncivil\n").says("but it is [civil]");
}

#[test]
fn a_property_with_nothing_to_say_is_not_shown() {
    let folder = Folder::new();
    let night = folder.play("game salem\nplayers 9\nstart\nuntil night\nstate").exits(0).says("Chat: mafia");
    assert!(!night.out.contains("Chat:\n") && !night.out.contains("Chat: ;"), "{}", night.out);

    let motto = "[property.motto]\nname = 'Motto'\ndefault = 'Onward'\ndisplay = 'label'\nseen-by = 'anyone'";
    folder.write("content/ours/pack.toml", format!("extends = 'la-mafia'\n{motto}"));
    let lines = "game ours\nstart\nput 1 motto \"\"\nput 2 motto \" \"\nput 3 motto Back\nstate\nview 1";
    let run = folder.play(lines).exits(0);
    assert_eq!((run.out.matches("Motto").count(), run.out.matches("Motto: Back").count()), (2, 2), "{}", run.out);
}

#[test]
fn an_action_that_was_never_reached_is_named_once() {
    let run = Folder::new().run(&["check", "la-mafia", "--play", "1", "--aim", "none"]).exits(0);
    assert!(!run.says("never reached").out.contains("report, report"));
}
