//! `moonrule test`: its report, coverage and watching.

use crate::support::Folder;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{sync::mpsc, thread, time::Duration};

fn starter() -> Folder {
    let folder = Folder::new();
    folder.run(&["new", "ours"]).exits(0);
    folder
}

fn coverage(folder: &Folder) -> Value {
    serde_json::from_str::<Value>(&folder.run(&["test", "--coverage", "--json"]).exits(0).out).unwrap()["coverage"]
        .take()
}

#[test]
fn json_names_each_file_and_why_it_failed() {
    let folder = starter();
    folder.write("tests/bad.play", "game ours\nstart\nexpect dead Ana\n");
    let run = folder.run(&["test", "--json"]).exits(1);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((&report["passed"], &report["failed"]), (&json!(1), &json!(1)));
    assert!(report["files"][0]["error"].as_str().unwrap().starts_with("tests/bad.play:3: "));
    assert_eq!(run.err, "1 passed, 1 failed\n");
}

#[test]
fn a_broken_pack_is_reported_once_for_all_its_scenarios() {
    let folder = starter();
    folder.write("tests/other.play", "game ours\nstart\nexpect playing\n").write("rules/ours/x.rhai", "fn (");
    let run = folder.run(&["test"]).exits(1);
    assert_eq!(run.out.matches("rules/ours/x.rhai:1").count(), 1);
    assert!(run.out.ends_with("0 passed, 2 failed\n"));
}

#[test]
fn coverage_lists_the_roles_and_actions_that_no_scenario_used() {
    let folder = starter();
    assert!(coverage(&folder).as_array().unwrap().iter().all(|tally| tally["unused"] == json!([])));
    folder.run(&["add", "ours", "role", "cook", "--like", "spy"]).exits(0);
    std::fs::remove_file(folder.path("tests/scenarios/ours/cook.play")).unwrap();
    let run = folder.run(&["test", "--coverage"]).exits(0).says("never used: cook\n").says("never used: cook.poison\n");
    assert!(run.out.ends_with("1 passed, 0 failed\n"));
}

#[test]
fn coverage_counts_an_item_or_spell_when_it_is_used_and_leaves_out_the_base_pack() {
    let folder = Folder::new();
    folder.run(&["new", "ours", "--from", "rpg"]).exits(0);
    for (kind, id, like) in [("spell", "zap", "fireball"), ("spell", "zip", "fireball"), ("item", "zip", "potion")] {
        folder.run(&["add", "ours", kind, id, "--like", like]).exits(0);
        if (kind, id) == ("spell", "zip") {
            std::fs::remove_file(folder.path("tests/scenarios/ours/zip.play")).unwrap();
        }
    }
    let tally = |kind, total, unused| json!({ "pack": "ours", "kind": kind, "total": total, "unused": unused });
    assert_eq!(coverage(&folder), json!([tally("item", 1, json!([])), tally("spell", 2, json!(["zip"]))]));
}

#[test]
fn watching_runs_again_after_an_edit() {
    let folder = starter();
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
    command.current_dir(folder.path("")).args(["test", "--watch"]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (stdout, (sender, summaries)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
    thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let comes = |wanted: &str| {
        std::iter::from_fn(|| summaries.recv_timeout(Duration::from_secs(120)).ok()).any(|line| line == wanted)
    };

    let first = comes("1 passed, 0 failed");
    folder.write("rules/ours/roles/spy.rhai", folder.read("rules/ours/roles/spy.rhai").replace("target.kill();", ""));
    let second = comes("0 passed, 1 failed");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first && second);
}
