//! `moonrule sim`.

use crate::support::{Folder, Run};
use serde_json::Value;
use std::fs;

/// Runs the program with the words of a line, then with further arguments that may hold spaces.
pub fn run(folder: &Folder, line: &str, more: &[&str]) -> Run {
    folder.run(&line.split(' ').chain(more.iter().copied()).collect::<Vec<_>>())
}

pub fn json(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap()
}

fn report(line: &str) -> Value {
    json(&run(&Folder::new(), line, &["--json"]).exits(0))
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn files_in(folder: &Folder, inside: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(inside)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| format!("{inside}/{}", entry.unwrap().file_name().display())).collect();
    names.sort();
    names
}

/// A folder with the pack `house`, which extends La Mafia with this TOML.
fn house(toml: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/house/pack.toml", format!("extends = \"la-mafia\"\n{toml}"));
    folder
}

/// A pack whose games fail when the Policía finds the Mafia.
pub fn faulty() -> Folder {
    let folder = house("");
    folder.write(
        "rules/house/roles/policia.rhai",
        "fn check(me, target) {\n if target.has(\"looks-bad\") { throw \"boom\"; }\n}",
    );
    folder
}

#[test]
fn blind_bots_match_the_published_odds() {
    // Exact, for a kill every night and a uniformly random execution every day.
    for (players, mafia, odds) in [(4, 1, 0.3333), (7, 1, 0.375), (12, 1, 0.6306), (12, 2, 0.3521_f64)] {
        let report = report(&format!(
            "sim la-mafia --players {players} --roles mafia*{mafia} --bots blind --games 1000 --seed 1"
        ));
        let (rate, deviation) = (number(&report["sides"]["civil"]["rate"]), (odds * (1.0 - odds) / 1000.0).sqrt());
        assert!((rate - odds).abs() < 3.3 * deviation, "{mafia} of {players}: {rate}");
    }
}

#[test]
fn sensible_beats_blind_on_the_same_side() {
    let table = "sim la-mafia --players 9 --roles mafia*2,medico,policia --games 400 --seed 1 --bots";
    let [blind, sensible] = ["blind", "blind,civil=sensible"].map(|bots| report(&format!("{table} {bots}")));
    assert!(number(&sensible["sides"]["civil"]["low"]) > number(&blind["sides"]["civil"]["high"]));
    assert_eq!(sensible["bots"], "blind,civil=sensible");
}

#[test]
fn the_counts_add_up() {
    let report = report("sim la-mafia --players 7 --roles mafia*2,loco --games 100 --seed 2");
    let wins = |side: &str| number(&report["sides"][side]["wins"]);
    assert_eq!(wins("civil") + wins("mafia") + wins("loco") + number(&report["draws"]), 100.0);
    assert_eq!([&report["games"], &report["errors"], &report["unfinished"]], [100, 0, 0]);
    assert_eq!(report["roles"]["mafia"]["dealt"], 200);
    assert_eq!(number(&report["roles"]["mafia"]["wins"]), 2.0 * wins("mafia"));
    assert_eq!(report["rounds"]["ended"].as_object().unwrap().values().map(number).sum::<f64>(), 100.0);
    assert_eq!(report["actions"]["kill"]["count"], report["actions"]["kill"]["roles"]["mafia"]);
}

#[test]
fn a_seed_gives_the_same_bytes_for_any_number_of_jobs() {
    let folder = Folder::new();
    for line in [
        "sim salem --players 7 --games 12 --json",
        "sim la-mafia --games 60 --set kill-tie=random --against la-mafia",
        "sim la-mafia --games 5000 --where game.round>2 --first 9 --csv",
    ] {
        let out = |more: &str| run(&folder, &format!("{line} {more}"), &[]).exits(0).out;
        let alone = out("--seed 5 --jobs 1");
        assert_eq!(alone, out("--seed 5 --jobs 3"), "{line}");
        assert_ne!(alone.replace('5', "6"), out("--seed 6 --jobs 2").replace('5', "6"), "{line}");
    }
}

#[test]
fn random_bots_finish_games_of_any_roles() {
    let report = report("sim salem --mode all-any --bots random --games 30 --seed 1");
    assert_eq!([&report["errors"], &report["unfinished"]], [0, 0]);
}

#[test]
fn a_packs_metrics_are_averaged_over_the_games_that_have_them() {
    let folder = house("[metric.length]\nname = \"Length\"\n[metric.late]\nname = \"Late\"");
    folder.write(
        "rules/house/metrics.rhai",
        "fn metric_length() { game.round }\nfn metric_late() { if game.round > 2 { 7 } }",
    );
    let report = json(&run(&folder, "sim house --games 50 --seed 1 --json --where game.round>2", &[]).exits(0));
    assert_eq!(report["metrics"]["length"]["mean"], report["rounds"]["mean"]);
    assert_eq!(report["metrics"]["late"]["games"], report["matches"]);
    assert_eq!(report["metrics"]["late"]["mean"], 7.0);
}

#[test]
fn games_past_the_last_round_are_unfinished_and_spells_are_counted_by_name() {
    let folder = Folder::new();
    let played = run(&folder, "sim rpg --games 3 --seed 1 --max-rounds 2 --bots blind --keep kept --json", &[]);
    let report = json(&played.exits(0).says("did not end"));
    assert_eq!(report["unfinished"], 3);
    let spells = report["actions"]["cast"]["with"].as_object().unwrap();
    assert_eq!(
        spells.values().map(|spell| number(&spell["count"])).sum::<f64>(),
        number(&report["actions"]["cast"]["count"])
    );
    folder
        .play(&format!("load {}\nexpect playing\nexpect that game.round == 3", files_in(&folder, "kept")[0]))
        .exits(0);
}

#[test]
fn a_refused_deal_is_dealt_again() {
    let report = report("sim la-mafia --players 5 --roles mafia|civil --games 40 --seed 1");
    assert_eq!([&report["roles"]["mafia"]["dealt"], &report["errors"]], [40, 0]);
    assert!(number(&report["redeals"]) > 0.0);
}

#[test]
fn kept_games_are_the_ones_that_matched() {
    let (folder, condition) = (Folder::new(), r#"game.round == 3 && exists("dead espejo") && exists("living mafia")"#);
    let line =
        "sim la-mafia --include espejo --set kill-tie=random --games 900 --seed 3 --first 4 --keep kept --json --where";
    let report = json(&run(&folder, line, &[condition]).exits(0));
    assert_eq!(report["matches"], 4);
    assert!(number(&report["games"]) < 900.0);
    assert_eq!(report["roles"]["espejo"]["dealt"], report["games"]);
    let kept = files_in(&folder, "kept");
    assert_eq!(kept.len(), 4);
    for file in kept {
        let lines = format!("load {file}\nexpect that {condition}\nexpect refused next\nwhy Ana");
        folder.play(&lines).exits(0);
    }
}

#[test]
fn kept_games_are_the_ones_that_were_played_under_every_flag() {
    for flags in [
        "forum --mode matrix6 --include vigilante",
        "forum --mode matrix6 --include cop+one-shot,doctor --bots blind,town=strong",
        "forum --mode dethy --include doctor --names Uno,Dos --players 5",
        "forum --players 7 --roles goon*2,cop+insane|doctor+macho --include tracker+ninja",
        "salem --mode all-any --players 7 --include veteran --set role.veteran.action.alert.uses=1",
        "la-mafia --players 6 --roles mafia|civil,medico --include kamikaze --set vote-tie=random",
    ] {
        let folder = Folder::new();
        let line = format!("sim {flags} --games 12 --seed 1 --where true --keep kept --json");
        let (played, kept) = (json(&run(&folder, &line, &[]).exits(0)), files_in(&folder, "kept"));
        let saves: Vec<Value> = kept.iter().map(|file| serde_json::from_str(&folder.read(file)).unwrap()).collect();
        let entries = saves.iter().flat_map(|save| save["game"]["journal"].as_array().unwrap());
        let moves: Vec<_> = entries.flat_map(|entry| entry["moves"].as_array().into_iter().flatten()).collect();
        let votes = moves.iter().filter(|line| line.as_str().unwrap().contains(": vote ")).count();
        let lines: String =
            kept.iter().map(|file| format!("load {file}\neval game.round\nrecord {file}.play\n")).collect();
        let rounds: u64 = folder.play(&lines).exits(0).out.lines().flat_map(str::parse::<u64>).sum();
        let counted =
            [&played["rounds"]["total"], &played["actions"]["vote"]["count"]].map(|it| it.as_f64().unwrap_or(0.0));
        assert_eq!([rounds as f64, votes as f64], counted, "{flags}");
        folder.run(&["test", "kept"]).exits(0).says("12 passed");
    }
}

#[test]
fn a_csv_is_what_a_spreadsheet_expects() {
    for flags in ["", " --vary players=6,7"] {
        let csv = run(&Folder::new(), &format!("sim la-mafia --games 2 --csv --lang es{flags}"), &[]).exits(0).out;
        assert!(csv.starts_with('\u{feff}') && csv.ends_with("\r\n") && !csv.replace("\r\n", "").contains('\n'));
    }
}

#[test]
fn a_failing_game_is_counted_and_kept_and_the_rest_go_on() {
    let folder = faulty();
    let [alone, together] =
        ["1", "4"].map(|jobs| run(&folder, "sim house --games 60 --seed 1 --json --jobs", &[jobs]).exits(1));
    assert_eq!(alone.out, together.out);
    let report = json(&alone);
    assert_eq!(report["games"], 60);
    assert!((1.0..60.0).contains(&number(&report["errors"])));
    let seed = report["failures"][0]["seed"].as_str().unwrap();
    alone.says(&format!("seed {seed}: rules/house/roles/policia.rhai:2"));

    let kept = format!(".moonrule/failed-{seed}");
    assert_eq!(files_in(&folder, ".moonrule"), [format!("{kept}.play"), format!("{kept}.save")]);
    folder.play(&folder.read(&format!("{kept}.play"))).exits(1).says("boom");
    folder.play(&format!("load {kept}.save")).exits(0);
    folder.play(&format!("load {kept}.save\nnext")).exits(1).says("boom");
}

#[test]
fn a_house_rule_is_measured_beside_its_base() {
    let table = "sim la-mafia --players 5 --roles mafia,policia --games 300 --seed 1";
    let paired = report(&format!("{table} --set role.policia.action.check.from-round=9 --against la-mafia"));
    assert_eq!(paired["against"]["sides"], report(table)["sides"]);
    let [ours, theirs] = [&paired, &paired["against"]].map(|arm| number(&arm["sides"]["civil"]["rate"]));
    let difference = &paired["differences"]["sides"]["civil"];
    assert!((number(&difference["difference"]) - (ours - theirs)).abs() < 1e-5);
    assert!(number(&difference["high"]) < 0.0);
    assert_eq!(paired["warnings"], serde_json::json!(["Changed but never used by a bot: check (policia)."]));
}

#[test]
fn a_change_that_was_never_dealt_gets_a_warning() {
    let folder =
        house("[role.espejo.action.swap]\nuses = 1\n[role.alcalde]\nside = \"civil\"\n[role.loco]\nname = \"Clown\"");
    let line = "sim house --players 6 --roles mafia,medico --games 20 --seed 1 --against la-mafia";
    run(&folder, line, &[]).exits(0).says("never dealt: espejo, alcalde.").says("No game came out differently");
    let included = run(&folder, line, &["--include", "espejo,alcalde"]).exits(0);
    assert!(!included.err.contains("never dealt"), "{}", included.err);
}

#[test]
fn users_text_stays_text_in_every_form() {
    let folder = house("[side.civil]\nname = \"=1+1,\\\"<script>\\u001b[2J\"");
    let line = "sim house --games 10 --seed 1 --bots blind --html page.html";
    let text = run(&folder, line, &["--where", "\"<img>\" != \"\""]).exits(0).says("blind").out;
    let page = folder.read("page.html");
    assert!(page.contains("=1+1,&quot;&lt;script&gt;") && page.contains("<dd>blind</dd>"));
    assert!(["<script", "<img", "<link", "http:", "https:"].iter().all(|outside| !page.contains(outside)));
    let csv = run(&folder, line, &["--csv"])
        .exits(0)
        .says("side,civil,\"'=1+1,\"\"<script>")
        .says(",house,blind,1,10,0\r\n")
        .out;
    assert!([text, page, csv].iter().all(|form| !form.contains('\u{1b}')));
}

#[test]
fn the_report_speaks_spanish() {
    run(&Folder::new(), "sim la-mafia --games 5 --lang es", &[]).exits(0).says("Victorias por bando").says("Civiles");
}

#[test]
fn bad_input_is_refused_with_no_report() {
    let folder = Folder::new();
    folder.write("a-file", "");
    for (flags, problem) in [
        ("--games 0", "--games must be at least 1"),
        ("--games 18446744073709551615", "--games is limited"),
        ("--jobs 0", "--jobs must be at least 1"),
        ("--jobs 100000", "--jobs is limited"),
        ("--max-rounds 0", "--max-rounds must be at least 1"),
        ("--first 0", "--first must be at least 1"),
        ("--bots sensble", "Did you mean `sensible`?"),
        ("--bots blind,civl=random", "Did you mean `civil`?"),
        ("--where game.round>", "--where: "),
        ("--where no_such_function()", "no_such_function"),
        ("--where game.round", "true or false"),
        ("--where loop{}", "ran away"),
        ("--include medic", "Did you mean `medico`?"),
        ("--against la-mafa", "--against: "),
        ("--set no-such=1", "no-such"),
        ("--players 3", "players"),
        ("--players 6 --roles medico", "Mafia"),
        ("--csv --json", "not both"),
        ("--html missing/page.html", "cannot write"),
        ("--keep a-file", "cannot write"),
    ] {
        let refused = run(&folder, &format!("sim la-mafia {flags}"), &[]).exits(2).says(problem);
        assert_eq!(refused.out, "", "{flags}");
    }
}

#[test]
fn a_bot_that_keeps_choosing_illegal_moves_gets_a_warning() {
    let folder = house("");
    folder.write("rules/house/roles/policia.rhai", "fn sensible_check(me, options) { me }");
    run(&folder, "sim house --games 20", &[]).exits(0).says("`sensible_check` chose an illegal move for `check`");
}

#[test]
fn a_margin_reaches_the_further_end_of_its_interval() {
    let line = "sim la-mafia --games 20 --seed 1 --roles mafia*3,civil*4 --bots blind";
    run(&Folder::new(), line, &[]).exits(0).says("give or take 16.1 points").says("[83.9, 100.0]");
}

#[test]
fn the_commands_that_open_kept_games_quote_their_paths() {
    let line = "sim la-mafia --games 60 --seed 1 --set reveal-roles=false --against la-mafia --keep";
    run(&Folder::new(), line, &["my games"]).exits(0).says("moonrule replay \"my games");
    let failed = run(&faulty(), "sim house --games 20 --seed 1 --include policia --keep", &["my games"]).exits(1);
    failed.says("`load \"my games").says("play < \"my games");
}

#[test]
fn every_level_of_skill_counts_the_games_that_match() {
    let line = "sim la-mafia --games 10 --vary players=6..7 --skills --where game.round<3 --csv";
    let table = run(&Folder::new(), line, &[]).exits(0).out;
    assert!(!table.contains(",,"), "{table}");
}

#[test]
fn one_value_one_game_and_one_trick_are_told_as_one() {
    let folder = house("option.bold.default = false");
    let one = run(&folder, "sim la-mafia --games 1 --vary players=6", &[]).exits(0).says("1 game in");
    assert!(one.says("% (players=6).\n").out.matches("(players=6)").count() == 1);
    run(&folder, "balance la-mafia --games 3 --vary players=6,7 --lang es", &[]).says("en 1 partida nueva ");
    folder.write("rules/house/house.rhai", r#"fn bot_tricks() { #{ side: "mafia", options: #{ bold: [true] } } }"#);
    run(&folder, "balance house --games 60 --seed 1 --vary players=6,7", &[]).says("The one other way to play");
}
