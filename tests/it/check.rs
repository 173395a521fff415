//! `moonrule check` beyond loading: the shipped packs pass, and each check fails on a pack made to fail it.

mod bots;
mod effects;
mod pairs;
mod reach;
mod secrets;
mod sweep;

use crate::support::{Folder, ROOT, Run, run_in};
use serde_json::Value;
use std::path::Path;

fn is_clean(args: &[&str], games: &str) {
    let run = run_in(Path::new(ROOT), &[&["check", "--play", games], args].concat(), b"");
    run.exits(0).says(&format!(": 0 error(s), 0 warning(s) in {games} game(s)"));
}

#[test]
fn la_mafia_passes_random_games() {
    is_clean(&["la-mafia"], "24");
}

#[test]
fn salem_passes_random_games() {
    is_clean(&["salem"], "10");
    is_clean(&["salem-tos", "--seed", "10"], "5");
}

#[test]
fn the_rpg_passes_random_games() {
    is_clean(&["rpg"], "3");
}

#[test]
fn the_examples_pass_random_games() {
    is_clean(&["werewolf", "--dir", "examples/werewolf"], "24");
    is_clean(&["starter", "--dir", "src/tools/scaffold/starter"], "24");
}

/// A folder with the pack `bad`, which makes these changes to a built-in pack, or with `base` to the starter game.
fn variant(base: &str, toml: &str, rhai: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&["new", "base"]).exits(0);
    folder.write("content/bad/pack.toml", format!("extends = \"{base}\"\n{toml}")).write("rules/bad/rules.rhai", rhai);
    folder
}

/// What `check bad` says of that pack.
fn report(folder: &Folder, flags: &[&str]) -> Value {
    let run = folder.run(&[&["check", "bad", "--json"], flags].concat());
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(run.status, i32::from(report["errors"] != 0));
    report["packs"][0].clone()
}

fn findings_in(folder: &Folder, flags: &[&str]) -> Vec<Value> {
    report(folder, flags)["findings"].as_array().unwrap().clone()
}

/// What `check` finds in a pack that makes these changes to the starter game.
fn findings(toml: &str, rhai: &str, flags: &[&str]) -> Vec<Value> {
    findings_in(&variant("base", toml, rhai), flags)
}

/// Asserts that a finding's command shows it again, and gives what its lines do in `moonrule play`.
#[track_caller]
fn see_again(folder: &Folder, finding: &Value) -> Run {
    let (message, game) = (finding["message"].as_str().unwrap(), &finding["game"]);
    let command: Vec<_> = game["command"].as_str().unwrap().split(' ').skip(1).collect();
    folder.run(&command).says(message).says(&format!("Seed {}.", game["seed"]));
    let lines = game["play"].as_array().unwrap().iter().map(|line| format!("{}\n", line.as_str().unwrap()));
    folder.play(&lines.collect::<String>())
}

/// Asserts that one check, and no other, has something to say.
#[track_caller]
fn only(found: &[Value], check: &str, severity: &str, words: &str) {
    let fits =
        |finding: &Value| finding["severity"] == severity && finding["message"].as_str().unwrap().contains(words);
    assert!(found.iter().any(fits) && found.iter().all(|finding| finding["check"] == check), "{found:#?}");
}

#[test]
fn faults_that_need_no_play_are_found() {
    let refuse = "fn check_deal() { if count(\"anyone\") > 8 { refuse(\"crowd\"); } }";
    let picky = "fn check_deal() { if seat(1).has(\"guest\") && count(\"anyone\") == 5 { refuse(\"crowd\"); } }";
    let crowd = "[event.crowd]\nen = \"Too many.\"\nes = \"Demasiados.\"";
    for (toml, rhai, check, severity, words) in [
        ("[mode.standard]\nslots = \"spy*3 guest*4\"", "", "deal", "error", "cannot be dealt to 5-6 players"),
        ("[role.spy]\ndealt = false", "", "deal", "error", "the slot `spy` has no role"),
        ("[mode.standard]\ndefault-players = 11", "", "deal", "error", "`default-players` is 11"),
        (crowd, refuse, "deal", "error", "to 9-10 players: Too many."),
        (crowd, picky, "deal", "warning", "some deals of the mode `standard` to 5 players are refused"),
        ("", "fn on_start() { seat(99).kill(); }", "script", "error", "rules/bad/rules.rhai:1"),
        ("[role.cook]\nside = \"guests\"", "", "text", "warning", "`cook` has no `name` and no `about`"),
        ("[option.spare]\nname = \"Spare\"\nabout = \"Unread.\"", "", "unused", "warning", "option `spare`"),
        ("sim-report.hits.columns = [{ id = \"wounds\" }]", "", "unused", "warning", "figure called `wounds`"),
        ("[event.spare]\nen = \"a\"\nes = \"a\"\naliases = []\nname = \"a\"", "", "unused", "warning", "event `spare`"),
        (
            "[role]\nspy.tags = [\"sneaky\"]\ndetective.tags = [\"sneaky\"]\nguest.tags = [\"snaeky\"]",
            "",
            "unused",
            "warning",
            "Did you mean `sneaky`?",
        ),
        ("", "fn audit_spies() { fault(\"role\", \"spy\", \"too sly\"); }", "audit", "error", "too sly"),
    ] {
        only(&findings(toml, rhai, &[]), check, severity, words);
    }
}

#[test]
fn a_script_that_fails_in_play_is_found_once() {
    let found = findings(
        "",
        "fn on_death(player) { 1 / (game.round - game.round); }\nfn order_day(steps) { steps }",
        &["--play", "6"],
    );
    let errors: Vec<_> = found.into_iter().filter(|finding| finding["severity"] == "error").collect();
    assert_eq!(errors.len(), 1);
    only(&errors, "script", "error", "rules/bad/rules.rhai:1: in `on_death`");
}

#[test]
fn a_game_that_never_ends_is_found() {
    let found = findings("", "fn check_win() {}", &["--play", "1"]);
    only(&found[..1], "endless", "error", "still going in round 301");
}

#[test]
fn what_a_bot_writes_is_saved_and_undone_as_it_was_played() {
    let toml = "[action.say]\nname = \"say\"\nphase = \"day\"\ninstant = true\noptional = true\n\
        args = [{ name = \"text\", text = 99 }]\n[property.said]\ntype = \"text\"";
    // The play language drops the spaces around a text, and composes its accents.
    let rhai = "fn say(me, text) { me.said = text; }\nfn sensible_say(me, options) { \"  adio\u{301}s\u{a0}\" }";
    assert_eq!(findings(toml, rhai, &["--play", "40"]), [] as [Value; 0]);
}

#[test]
fn a_result_that_depends_on_who_chose_first_is_found() {
    let rhai = "fn chose_vote(me, target) { game.latest = target; }\nfn before_count() { game.latest?.kill(); }";
    let found =
        findings("[property.latest]\non = \"game\"\ntype = \"seat\"\nlasts = \"phase\"", rhai, &["--play", "8"]);
    only(&found, "choice-order", "warning", "the result of `day` depends on who chooses first");
}

#[test]
fn a_step_that_a_reordering_made_useless_is_found() {
    let rhai = "fn order_night(steps) { steps.place_after(\"strike\", \"dawn\") }";
    let found = findings("", rhai, &["--play", "40"]);
    only(&found, "idle-step", "warning", "the step `strike` ran");
    assert_eq!(found[0]["file"], "rules/bad/rules.rhai");
}

#[test]
fn a_finding_says_how_to_see_it_again() {
    let folder = Folder::new();
    folder.run(&["new", "base"]).exits(0);
    folder.write("rules/base/late.rhai", "fn before_count() { if game.round == 2 { seat(99).kill(); } }");
    let run = folder.run(&["check", "base", "--play", "20", "--seed", "5", "--json"]).exits(1);
    let finding = &serde_json::from_str::<Value>(&run.out).unwrap()["packs"][0]["findings"][0];
    see_again(&folder, finding).exits(1).says(finding["message"].as_str().unwrap());
}

#[test]
fn one_run_reports_every_pack_and_a_folder_that_is_none() {
    let folder = Folder::new();
    folder
        .write("content/a/pack.toml", "extends = \"a\"")
        .write("content/b/pack.toml", "extends = \"rpg\"\nnmae = \"B\"");
    folder.write("rules/salen/x.rhai", "");
    let run = folder.run(&["check"]).exits(1).says("a -> a").says("Did you mean `name`?").says("salem: 0 error(s)");
    run.says("rules/salen/ is ignored, since there is no content/salen/pack.toml. Did you mean `salem`?");
    folder.run(&["check", "rpg", "nothing"]).exits(2).says("there is no pack `nothing`");
}

#[test]
fn a_role_with_no_side_is_a_fault_even_if_a_script_looks_it_up_at_load() {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", "[role.guest]\n[phase.day]");
    folder.write("rules/ours/game.rhai", "fn order_day() { content(\"role\", \"guest\").tags }");
    folder.run(&["check", "ours"]).exits(1).says("`guest` needs a `side`");
}
