//! `sim` gives what `play` gives, and says when a script is off the fast path.

use crate::pitfalls::variant;
use crate::sim::{json, run};

/// A kill takes effect only on the second wound.
const TWO_WOUNDS: &str = "fn commit_kill(target, kill) {
    let wound = target.effects(\"wound\").first ?? target.pend(\"wound\", #{ causes: [] }).keep();
    wound.causes += \"knife\";
    if wound.causes.len > 1 { target.kill(); }
}";

#[test]
fn a_house_rule_has_the_same_odds_with_and_without_the_fast_path() {
    let (folder, line) = (variant("la-mafia", "", TWO_WOUNDS), "sim ours --bots blind --games 200 --seed 1 --json");
    let fast = run(&folder, line, &[]).exits(0);
    assert!(!fast.err.contains("fast path"), "{}", fast.err);
    assert_eq!(json(&fast), json(&run(&folder, line, &["--no-fast-path"]).exits(0)));
    assert_ne!(json(&fast)["sides"], json(&run(&folder, &line.replace("ours", "la-mafia"), &[]))["sides"]);
}

#[test]
fn the_line_that_keeps_a_function_off_the_fast_path_is_named_once() {
    let rhai = "fn before_dawn() {\n let rows = [[0]];\n rows[0][0] = game.round;\n}\nfn before_count() {\n [1].map(|x| x);\n}";
    let folder = variant("la-mafia", "", rhai);
    let english = run(&folder, "sim ours --games 50 --jobs 2", &[])
        .exits(0)
        .says("rules/ours/ours.rhai:3: this line changes a list or a map inside another value, so `before_dawn` runs")
        .says("rules/ours/ours.rhai:6: this line uses a closure");
    assert_eq!(english.err.matches("fast path").count(), 2);
    run(&folder, "balance ours --players 5 --games 48 --lang es", &[]).exits(0).says("ours.rhai:3: esta línea cambia");
}

#[test]
fn a_long_run_with_a_large_pack_does_not_wear_out() {
    let roles: String = (0..600).map(|at| format!("role.r{at}.side = \"civil\"\n")).collect();
    let line = "sim ours --bots blind --players 4 --games 14000 --first 14000 --jobs 1 --json";
    assert_eq!(json(&run(&variant("la-mafia", &roles, ""), line, &[]).exits(0))["errors"], 0);
}

#[test]
fn check_names_such_a_line_too_and_still_passes() {
    let folder = variant("la-mafia", "", "fn before_dawn() {\n try { game.last_death += 0; } catch {}\n}");
    run(&folder, "check ours --play 2", &[]).exits(0).says("ours.rhai:2: this line uses `try`").says("0 warning(s)");
    assert_eq!(json(&run(&folder, "check ours --play 2 --json", &[]))["packs"][0]["off-fast-path"][0]["line"], 2);
}
