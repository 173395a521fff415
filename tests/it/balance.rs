//! `moonrule balance`.

use crate::sim::{faulty, json, number, run};
use crate::support::Folder;
use serde_json::Value;

fn lists(report: &Value) -> Vec<&str> {
    report["lists"].as_array().unwrap().iter().map(|list| list["slots"].as_str().unwrap()).collect()
}

#[test]
fn it_finds_the_list_whose_known_odds_are_nearest() {
    // With blind bots the civilians win 63% of games against one Mafia, 35% against two, and fewer against more.
    let line = "balance la-mafia --players 12 --pool mafia*7 --bots blind --games 400 --top 1 --seed 1 --json --target";
    for (target, best) in [("65", "mafia civil*11"), ("37%", "mafia*2 civil*10")] {
        let report = json(&run(&Folder::new(), line, &[target]).exits(0));
        assert_eq!(lists(&report), [best]);
        assert_eq!(report["side"], "civil");
    }
}

#[test]
fn the_best_are_confirmed_on_fresh_seeds_that_sim_repeats() {
    let folder = Folder::new();
    let line =
        "balance la-mafia --players 6 --pool mafia,medico,policia --games 500 --top 2 --confirm 50 --seed 7 --json";
    let report = json(&run(&folder, line, &[]).exits(0));
    assert_eq!([&report["tried"], &report["confirming-seed"]], [4, 8]);
    let again =
        run(&folder, "sim la-mafia --players 6 --games 50 --seed 8 --json --roles", &[lists(&report)[0]]).exits(0);
    assert_eq!(report["lists"][0]["rate"], json(&again)["sides"]["civil"]["rate"]);
    let miss = |at: usize| (number(&report["lists"][at]["rate"]) - 0.5).abs();
    assert!(miss(0) <= miss(1));
}

#[test]
fn a_search_around_a_list_stays_near_it_whatever_the_jobs() {
    let line = "balance la-mafia --players 6 --roles mafia*2,medico --include espejo --changes 1 --games 500 --top 3 --confirm 20 --seed 1 --json --jobs";
    let [alone, together] = ["1", "3"].map(|jobs| run(&Folder::new(), line, &[jobs]).exits(0));
    assert_eq!(alone.out, together.out);
    let report = json(&alone);
    assert_eq!(report["given"]["slots"], "mafia*2 medico civil*2 espejo");
    assert!(number(&report["games"]) <= 500.0 + 4.0 * 20.0);
    for list in lists(&report) {
        let kept = ["mafia*2", "medico", "civil*2"].iter().filter(|part| list.contains(**part)).count();
        assert!(list.contains("espejo") && kept >= 1, "{list}");
    }
}

#[test]
fn a_failing_game_is_reported_and_kept() {
    let folder = faulty();
    let failed = run(&folder, "balance house --pool mafia,policia --games 200 --seed 1", &[]).exits(1).says("boom");
    let script = failed.err.split("moonrule play < ").nth(1).and_then(|rest| rest.split('`').next()).unwrap();
    folder.play(&folder.read(script)).exits(1).says("boom");
}

#[test]
fn bad_input_is_refused_with_no_report() {
    for (flags, problem) in [
        ("la-mafia --games 0", "--games must be at least 1"),
        ("la-mafia --top 0", "--top must be at least 1"),
        ("la-mafia --confirm 0", "--confirm must be at least 1"),
        ("la-mafia --changes 0", "--changes must be at least 1"),
        ("la-mafia --target 101", "--target takes a percentage"),
        ("la-mafia --target 0.5", "--target takes a percentage"),
        ("la-mafia --target NaN", "--target takes a percentage"),
        ("la-mafia --side civl", "Did you mean `civil`?"),
        ("la-mafia --pool mafai", "Did you mean `mafia`?"),
        ("la-mafia --pool medico", "accepts none"),
        ("la-mafia --bots clever", "unknown bot policy"),
        ("salem --players 7 --pool sheriff,mafioso", "fills 2 of 7 seats"),
        ("rpg", "no role list to balance"),
    ] {
        let refused = run(&Folder::new(), &format!("balance {flags}"), &[]).exits(2).says(problem);
        assert_eq!(refused.out, "", "{flags}");
    }
}
