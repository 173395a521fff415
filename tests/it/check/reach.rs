//! `check --play` gets to whatever a pack adds, in a few games, and names what it does not.

use super::{findings, findings_in, only, report, see_again, variant};
use crate::support::Folder;
use serde_json::json;

/// Divides by zero.
const FAIL: &str = "1 / (game.round - game.round);";
const STATS: &str = "weapon = \"sword\"\nhp = 90\nmax-hp = 90\nagility = 30\nmax-agility = 30\n";

/// An entry with its text.
fn entry(table: &str, keys: &str) -> String {
    format!("[{table}]\nname = \"{table}\"\nabout = \"New.\"\n{keys}\n")
}

/// Asserts that so many games find the failure in `boom` as an error, and that its command and its lines show it again.
#[track_caller]
fn finds_boom(games: &str, folder: &Folder) {
    let found = findings_in(folder, &["--play", games]);
    only(&found, "script", "error", "in `boom`");
    see_again(folder, &found[0]).exits(1).says(found[0]["message"].as_str().unwrap());
}

fn cook(role_keys: &str, step: &str, action_keys: &str) -> String {
    entry("role.cook", role_keys)
        + entry("role.cook.action.boom", &format!("step = \"{step}\"\n{action_keys}")).as_str()
}

#[test]
fn a_role_that_no_mode_lists_is_played() {
    for (base, role, step) in [
        ("la-mafia", "side = \"civil\"", "kill"),
        ("salem", "side = \"town\"\nbucket = 1", "commit"),
        ("base", "side = \"guests\"\ndealt = false", "strike"),
    ] {
        finds_boom("1", &variant(base, &cook(role, step, ""), &format!("fn boom(me) {{ {FAIL} }}")));
    }
}

#[test]
fn an_action_that_is_seldom_open_is_taken() {
    let seen = "seen-by = \"self\"";
    for (keys, more) in [
        ("from-round = 12".to_owned(), ""),
        ("when = \"is_late\"".into(), "fn is_late(me) { game.round > 9 }"),
        (
            format!(
                "who = \"living blessed rank=4\"\n[property.blessed]\n{seen}\n[property.rank]\ndefault = 0\n{seen}"
            ),
            "",
        ),
        (format!("when = \"is_rich\"\n[property.gold]\ndefault = 0\n{seen}"), "fn is_rich(me) { me.gold == 77 }"),
        ("who = \"dead\"\nuntil-round = 1".into(), ""),
    ] {
        let rhai = format!("fn boom(me) {{ {FAIL} }}\n{more}");
        finds_boom("4", &variant("base", &cook("side = \"guests\"", "strike", &keys), &rhai));
    }
}

#[test]
fn an_optional_argument_is_given() {
    let keys = "args = [{ name = \"dish\", one-of = [\"soup\"], optional = true }]";
    let rhai = format!("fn boom(me, dish) {{ if dish != () {{ {FAIL} }} }}");
    finds_boom("1", &variant("base", &cook("side = \"guests\"", "strike", keys), &rhai));
}

#[test]
fn a_new_mode_is_played_first() {
    let mode = entry("mode.pair", "slots = \"mafioso sheriff doctor\"");
    let rhai = format!("fn metric_boom() {{ if count(\"anyone\") == 3 {{ {FAIL} }} }}");
    let folder = variant("salem", &format!("{mode}[metric.boom]\nname = \"Boom\""), &rhai);
    only(&findings_in(&folder, &["--play", "1"]), "script", "error", "in `metric_boom`");
}

#[test]
fn a_new_item_weapon_or_dear_spell_is_used() {
    for (table, keys) in [
        ("item.honey", ""),
        ("item.pike", "tags = [\"weapon\"]"),
        ("item.ankh", "target = \"dead\""),
        ("spell.meteor", "cost = 5000"),
    ] {
        let toml = entry(table, &format!("script = \"boom\"\n{keys}"));
        finds_boom("1", &variant("rpg", &toml, &format!("fn boom(user, target, params) {{ {FAIL} }}")));
    }
}

#[test]
fn a_new_monster_appears_and_a_new_hero_joins_the_cast() {
    let monster = variant("rpg", &entry("role.imp", &format!("side = \"monster\"\n{STATS}")), "");
    let script = format!("fn take_turn(me) {{ boom(); }}\nfn boom() {{ {FAIL} }}");
    finds_boom("1", monster.write("rules/bad/roles/imp.rhai", script));
    let hero = cook(&format!("side = \"hero\"\n{STATS}"), "act", "when = \"has_the_turn\"");
    finds_boom("1", &variant("rpg", &hero, &format!("fn boom(me) {{ {FAIL} }}")));
}

#[test]
fn one_failing_role_does_not_hide_another() {
    let role = |id: &str| cook("side = \"guests\"", "strike", &format!("run = \"{id}\"")).replace("cook", id);
    let rhai = format!("fn one(me) {{ {FAIL} }}\nfn two(me) {{ {FAIL} }}");
    assert_eq!(findings(&[role("one"), role("two")].concat(), &rhai, &["--play", "5"]).len(), 2);
}

#[test]
fn a_role_is_not_blamed_for_what_its_put_left_out() {
    let toml = cook("side = \"guests\"\ndealt = false", "strike", "[property.master]\ntype = \"seat\"");
    let found = findings(&toml, "fn boom(me) { me.master.kill(); }", &["--play", "5"]);
    only(&found, "script", "warning", "This game was forced");
    assert_eq!(found.len(), 1);
}

#[test]
fn a_pack_is_not_blamed_for_the_listed_role_that_another_displaced() {
    let toml = entry("role.cook", "side = \"guests\"")
        + "[mode.standard]\nslots = \"spy detective guest\"\nplayers = [3, 3]\ndefault-players = 3";
    let rhai = "fn on_start() { for role in [\"detective\", \"guest\"] { seats(role).first.revive(); } }";
    only(&findings(&toml, rhai, &["--play", "3"]), "script", "warning", "This game was forced");
}

#[test]
fn a_metric_that_fails_never_ends_or_is_no_number_is_found() {
    for (body, words) in [(FAIL, "Division by zero"), ("loop {}", "ran away"), ("\"many\"", "must give a whole")] {
        let folder = variant("base", "[metric.odd]\nname = \"Odd\"", &format!("fn metric_odd() {{ {body} }}"));
        let found = findings_in(&folder, &["--play", "3"]);
        only(&found, "script", "error", words);
        see_again(&folder, &found[0]).says(if body == "\"many\"" { "many" } else { words });
    }
}

#[test]
fn what_no_game_reaches_is_named_and_fails_nothing() {
    let toml = cook("side = \"guests\"", "strike", "when = \"never\"");
    let folder = variant("base", &toml, "fn boom(me) {}\nfn never(me) { false }");
    assert_eq!(
        report(&folder, &["--play", "6"])["unreached"],
        json!([{ "kind": "action", "id": "cook.boom", "own": true }])
    );
    let run = folder.run(&["check", "bad", "--play", "6"]).exits(0);
    run.says("bad: never reached: action cook.boom\n").says("0 error(s), 0 warning(s)");
    assert_eq!(report(&folder, &[])["unreached"], json!([]));
    variant("salem", "", "").run(&["check", "bad", "--play", "1"]).says("bad: inherited and never reached: mode ");
}

#[test]
fn an_aim_can_be_given() {
    let folder = variant("la-mafia", "", "");
    let unreached = report(&folder, &["--play", "3", "--aim", "role.loco,action.espejo.swap"])["unreached"].to_string();
    assert!(!unreached.contains("loco") && !unreached.contains("espejo"), "{unreached}");
    folder.run(&["check", "bad", "--play", "1", "--aim", "loco"]).exits(2).says("role.loco");
}
