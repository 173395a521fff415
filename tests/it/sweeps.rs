//! `moonrule sim --vary` and `moonrule balance --vary`.

use crate::sim::{faulty, json, number, run};
use crate::support::Folder;
use serde_json::{Value, json};

const DUEL: &str = r#"
name = "Duel"
first-phase = "fight"
default-mode = "duel"
side.hero.name = "<b>Heroes</b>"
side.monster.name = "Monsters"
role.knight = { name = "Knight", side = "hero" }
role.ogre = { name = "Ogre", side = "monster", hp = 50 }
property.hp.default = 0
mode.duel = { name = "Duel", slots = "knight ogre" }
mode.short = { name = "Short", slots = "knight ogre", games = 7 }
option.luck = { default = 0, min = -200, max = 200 }
option.motto.default = "none"
option.fair.default = true
phase.fight = { name = "Fight", next = "fight", new-round = true }
metric.odds.name = "Odds"
"#;

/// A folder with the pack `duel`, whose hero wins with the percentage that a Rhai expression of `hp` and `luck` gives.
fn duel(odds: &str) -> Folder {
    let rules = format!(
        r#"
fn odds() {{ let hp = content("role", "ogre").hp; let luck = option("luck"); {odds} }}
fn metric_odds() {{ odds() }}
fn order_fight() {{ ["blow"] }}
fn step_blow() {{
    let winner = if roll("blow", 1, 100) <= odds() {{ "hero" }} else {{ "monster" }};
    if winner == "hero" {{ seats("monster").first.kill(); }} else {{ seats("hero").first.kill(); }}
    finish(seats(winner));
}}
fn on_start() {{ if option("luck") == 177 {{ throw "too lucky"; }} }}
fn audit_ogre() {{ if content("role", "ogre").hp == 777 {{ fault("role", "ogre", "an unlucky ogre"); }} }}
"#
    );
    let folder = Folder::new();
    folder.write("content/duel/pack.toml", DUEL).write("rules/duel/game.rhai", rules);
    folder
}

fn report(folder: &Folder, line: &str) -> Value {
    let run = run(folder, line, &["--json"]);
    let misses_target = run.out.contains(r#""meets":false"#);
    json(&run.exits(misses_target.into()))
}

fn values(list: &Value) -> Value {
    list.as_array().unwrap().iter().map(|point| point["value"].clone()).collect()
}

fn solve(odds: &str, values: &str, target: u32) -> Value {
    report(&duel(odds), &format!("balance duel --vary {values} --side hero --target {target} --seed 1"))
}

#[test]
fn a_point_is_the_plain_run_with_that_value() {
    let folder = duel("hp + luck");
    for (pack, vary, plain) in [
        ("duel --set luck=5", "role.ogre.hp=10..30:20", "--set role.ogre.hp=30"),
        ("duel --against duel --where true", "luck+role.ogre.hp=10,20", "--set luck=20 --set role.ogre.hp=20"),
        ("la-mafia --bots blind", "players=5..6", "--players 6"),
        ("salem --include veteran", "role.veteran.action.alert.uses=1,2", "--set role.veteran.action.alert.uses=2"),
        (
            "rpg --max-rounds 2",
            "role.ogre.hp+role.ogre.max-hp=50,90",
            "--set role.ogre.hp=90 --set role.ogre.max-hp=90",
        ),
    ] {
        let mut sweep = report(&folder, &format!("sim {pack} --games 6 --seed 3 --vary {vary}"));
        assert_eq!(sweep["vary"], vary.split_once('=').unwrap().0);
        assert!(sweep["points"][1].as_object_mut().unwrap().shift_remove("value").unwrap().is_number());
        assert_eq!(sweep["points"][1], report(&folder, &format!("sim {pack} --games 6 --seed 3 {plain}")), "{vary}");
    }
}

#[test]
fn ranges_and_lists_give_their_values_on_one_seed() {
    let folder = duel("hp");
    for (vary, expected) in [
        ("luck=-2..2", json!([-2, -1, 0, 1, 2])),
        ("luck=10..35:10", json!([10, 20, 30])),
        ("luck=4..4", json!([4])),
        ("luck=1..99", json!([1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 99])),
        ("role.ogre.hp=50..400", json!([50, 100, 150, 200, 250, 300, 350, 400])),
        ("fair=true,false", json!([true, false])),
        ("motto=onward,1.5,NaN,\"a,b\"", json!(["onward", 1.5, "NaN", "\"a,b\""])),
    ] {
        let points = &report(&folder, &format!("sim duel --games 1 --vary {vary}"))["points"];
        assert_eq!(values(points), expected);
        assert!(points.as_array().unwrap().iter().all(|point| point["seed"] == points[0]["seed"]));
    }
}

#[test]
fn a_sweep_is_a_table_and_a_curve_in_every_form() {
    let (folder, line) = (duel("hp"), "sim duel --vary role.ogre.hp=0,100 --games 10 --seed 1");
    let text = run(&folder, line, &["--html", "page.html"]).exits(0).says("0.0% [0.0, 27.8]").says("Odds");
    text.says("<b>Heroes</b> by role.ogre.hp").says("●──────────────····").says("····──────────────●");
    run(&folder, line, &["--lang", "es", "--side", "monster"]).exits(0).says("Monsters según role.ogre.hp");
    run(&folder, line, &["--skills", "--against", "duel"]).exits(0).says("(weak)").says("(change)");

    let page = folder.read("page.html");
    assert!(page.contains("<polygon class=\"band\" points=\"70.0,199.0 860.0,14.0 860.0,85.0 70.0,270.0\""), "{page}");
    assert!(page.contains("<table") && page.contains("&lt;b&gt;Heroes") && !page.contains("<b>Heroes"));

    let csv = run(&folder, line, &["--csv"]).exits(0).out;
    let rows: Vec<_> = csv.lines().collect();
    assert!(
        rows[0].starts_with("\u{feff}value,side.hero,side.hero_low,side.hero_high,") && rows[0].contains("metric.odds")
    );
    assert!(rows.len() == 3 && rows[1].starts_with("0,0.000000,0.000000,0.277533,"), "{csv}");
    assert!(rows.iter().all(|row| row.split(',').count() == rows[0].split(',').count()));
}

#[test]
fn a_value_stays_text() {
    let (folder, line) = (duel("hp"), "sim duel --games 2 --vary motto=@SUM(1),<script>");
    run(&folder, line, &["--csv", "--html", "page.html"]).exits(0).says("\n'@SUM(1),").says("motto never mattered");
    assert!(!folder.read("page.html").contains("<script"));
}

#[test]
fn bad_input_is_reported_before_any_game() {
    let folder = duel("hp");
    for (call, problem) in [
        ("duel --vary luck", "expected KEY=LOW..HIGH"),
        ("duel --vary luck=", "a value is empty"),
        ("duel --vary luck+=1,2", "expected a key"),
        ("duel --vary luck=..", "in whole numbers"),
        ("duel --vary luck=5..1", "reversed"),
        ("duel --vary luck=1..5:0", "at least 1, not 0"),
        ("duel --vary luck=1..5:-1", "at least 1, not -1"),
        ("duel --vary luck=NaN..1e999", "in whole numbers"),
        ("duel --vary luck=1..3,7", "not both"),
        ("duel --vary luck=1,1", "twice"),
        ("duel --vary luck=-9223372036854775808..9223372036854775807:1", "18446744073709551616 values"),
        ("duel --vary luck=-9223372036854775808..9223372036854775807", "luck must be >= -200"),
        ("duel --vary lukc=1..3", "Did you mean `luck`?"),
        ("duel --vary role.oger.hp=1..3", "Did you mean `ogre`?"),
        ("duel --vary luck=199..202", "luck=201: luck must be <= 200"),
        ("duel --vary luck=175..179", "--vary luck=177: "),
        ("duel --vary role.ogre.hp=770..780", "role.ogre.hp=777: an unlucky ogre"),
        ("duel --vary luck=1,2 --set luck=3", "--vary and --set both give `luck`"),
        ("duel --vary luck=1,2 --bots clever", "error: --bots"),
        ("duel --vary luck=1,2 --side heor", "Did you mean `hero`?"),
        ("la-mafia --vary players=14..16", "players=16: the mode `standard` is for 4-15 players"),
        ("la-mafia --vary players=-1,5", "players=-1: expected a number of players"),
        ("la-mafia --vary players=5,6 --players 7", "--vary and --players"),
    ] {
        for command in ["sim", "balance"] {
            // With this many games, a run that had begun would never end.
            let refused = run(&folder, &format!("{command} {call} --games 1000000000"), &[]).exits(2).says(problem);
            assert_eq!(refused.out, "");
        }
    }
    run(&folder, "balance duel --vary role.ogre.hp=600..900", &[]).exits(2).says("role.ogre.hp=777");
    for call in ["sim duel --first 1", "sim duel --keep games", "balance duel --pool ogre", "balance duel --top 2"] {
        run(&folder, call, &["--vary", "luck=1,2"]).exits(2).says("cannot be used with");
    }
}

#[test]
fn games_that_fail_are_reported() {
    for command in ["sim", "balance"] {
        let line = format!("{command} house --vary players=7,8 --games 120 --seed 1");
        run(&faulty(), &line, &[]).exits(1).says("boom");
    }
}

#[test]
fn a_mode_may_set_the_number_of_games() {
    let folder = duel("hp");
    assert_eq!(report(&folder, "sim duel")["games"], 1000);
    assert_eq!(report(&folder, "sim duel --mode short")["games"], 7);
    assert_eq!(report(&folder, "sim duel --mode short --games 9")["games"], 9);
    assert_eq!(report(&folder, "sim duel --mode short --vary luck=1,2")["points"][1]["games"], 7);
    let battles = report(&folder, "sim rpg --set battles=60 --max-rounds 1");
    assert_eq!(battles["games"], 10, "a function may give the number");
    for games in ["0", "1000000001", "true"] {
        run(&folder, &format!("sim duel --set mode.duel.games={games}"), &[]).exits(2).says("expected a");
    }
}

#[test]
fn the_value_is_found_whichever_way_the_rate_goes() {
    for (odds, exact) in [("hp / 2", 120.0), ("100 - hp / 2", 80.0)] {
        let found = solve(odds, "role.ogre.hp=0..240", 60);
        assert!((number(&found["best"]["value"]) - exact).abs() <= 8.0, "{found}");
        assert_eq!((&found["best"]["meets"], &found["verdict"]), (&json!(true), &json!("met")));
        // The ends are far from the target, and get few games.
        assert_eq!(found["tried"][0]["games"], 50);
    }
}

#[test]
fn the_confirmation_is_a_plain_run_on_other_seeds() {
    let found = solve("luck", "luck=90,10,60,30", 60);
    assert_eq!((&found["best"]["value"], values(&found["tried"])), (&json!(60), json!([10, 30, 60, 90])));
    let plain = report(&duel("luck"), "sim duel --set luck=60 --seed 2");
    assert_eq!((&found["confirmation"], &found["best"]["rate"]), (&plain, &plain["sides"]["hero"]["rate"]));
}

#[test]
fn a_curve_that_turns_back_is_not_misread() {
    let found = solve("90 - 2 * (luck - 50).abs()", "luck=0..100", 60);
    assert!(((number(&found["best"]["value"]) - 50.0).abs() - 15.0).abs() <= 2.0, "{found}");
    assert!(found["warnings"][0].as_str().unwrap().contains("more than once"));
}

#[test]
fn a_target_that_no_value_meets_is_placed() {
    for (odds, verdict, nearest) in [
        ("luck / 3", "above-range", 100),
        ("35 - luck / 3", "below-range", 0),
        ("if luck > 41 { 75 } else { 0 }", "between", 42),
    ] {
        let found = solve(odds, "luck=0..100", 60);
        assert_eq!((&found["verdict"], &found["best"]["meets"]), (&json!(verdict), &json!(false)), "{found}");
        if verdict == "between" {
            assert_eq!(found["between"], json!([nearest - 1, nearest]));
        } else {
            assert_eq!(found["best"]["value"], nearest);
        }
    }
    let never = solve("0", "luck=0..100", 60);
    assert_eq!((&never["verdict"], number(&never["best"]["rate"])), (&json!("missed"), 0.0));
    let text = run(&duel("luck"), "balance duel --vary luck=10,30,90 --side hero --target 50 --seed 1", &[]).exits(1);
    text.says("No value in the list meets").says("Nearest: luck=30").says("neighbouring values 30 and 90");
}

#[test]
fn a_peak_between_the_scanned_values_is_found() {
    let found = solve("72 - 4 * (luck - 44).abs()", "luck=0..100", 60);
    assert_eq!((number(&found["best"]["value"]) - 44.0).abs(), 3.0, "{found}");
}

#[test]
fn too_few_games_confirm_nothing() {
    let found = report(&duel("0"), "balance duel --vary luck=1..3 --side hero --games 3 --seed 1");
    assert_eq!((&found["verdict"], &found["best"]["meets"]), (&json!("unsettled"), &json!(false)));
}

#[test]
fn the_table_size_can_be_solved_for() {
    // With blind bots and one Mafia, the civilians' exact odds are 33% at 4 seats, 38% at 7 and 63% at 12.
    let line = "balance la-mafia --vary players=4,7,12 --roles mafia --bots blind --target 63 --games 600 --seed 1";
    let found = report(&Folder::new(), line);
    assert_eq!((&found["side"], &found["best"]["value"]), (&json!("civil"), &json!(12)));
    assert!(number(&found["games"]) <= 600.0);
}

/// The duel, in which the trick `luck=30` adds 30 points, and whose `bot_tricks` gives this.
fn duel_with_tricks(tricks: &str) -> Folder {
    let folder = duel("100 - hp + luck");
    folder.write("rules/duel/tricks.rhai", format!("fn bot_tricks() {{ {tricks} }}"));
    folder
}

const TRICKS: &str = r#"#{ side: "hero", options: #{ luck: [-20, 1, 30], motto: ["onward"] } }"#;
const TUNING: &str = "balance duel --vary role.ogre.hp=10..100:10 --games 1500 --seed 1";

#[test]
fn a_value_is_tuned_against_the_best_trick() {
    let folder = duel_with_tricks(TRICKS);
    // The trick is the heroes', whichever side is aimed at.
    for aim in ["--side hero --target 60", "--side monster --target 40"] {
        let tuned = report(&folder, &format!("{TUNING} {aim}"));
        assert_eq!(
            (&tuned["best"]["value"], &tuned["trick"], &tuned["set"]),
            (&json!(70), &json!("luck=30"), &json!(["luck=30"]))
        );
        let beaten_by = |race: &Value| -> Vec<Value> {
            let tried = race["tried"].as_array().unwrap().iter();
            tried.filter(|it| it["beats"] == true).map(|it| it["trick"].clone()).collect()
        };
        let [first, second] = &tuned["tricks"].as_array().unwrap()[..] else { panic!("{tuned}") };
        assert_eq!((&first["value"], beaten_by(first)), (&json!(40), vec![json!("luck=30")]));
        assert_eq!((&second["value"], beaten_by(second)), (&json!(70), vec![]));
    }
    let aimed = format!("{TUNING} --side hero --target 60");
    run(&folder, &format!("{aimed} --html page.html"), &[])
        .exits(0)
        .says("luck=30 beats usual play")
        .says("--set luck=30");
    assert!(folder.read("page.html").contains("luck=30 beats usual play"));
    run(&folder, &format!("{aimed} --lang es"), &[]).exits(0).says("luck=30 gana más que el juego habitual");
}

#[test]
fn no_trick_is_tried_on_a_set_option_or_with_blind_bots() {
    let folder = duel_with_tricks(TRICKS);
    for flags in ["--set luck=0", "--bots blind"] {
        let tuned = report(&folder, &format!("{TUNING} --side hero --target 60 {flags}"));
        assert_eq!((&tuned["best"]["value"], &tuned["tricks"]), (&json!(40), &json!([])));
    }
}

#[test]
fn malformed_tricks_are_refused_with_their_place() {
    for (tricks, problem) in [
        ("[]", "it must give"),
        (r#"#{ side: "hero", options: #{ lukc: [1] } }"#, "lukc"),
        (r#"#{ side: "hero", options: #{ luck: [999] } }"#, "must be <= 200"),
        (r#"#{ side: "heros", options: #{} }"#, "heros"),
    ] {
        let refused = run(&duel_with_tricks(tricks), TUNING, &[]);
        assert!(
            refused.status != 0 && refused.err.contains(problem) && refused.err.contains("tricks.rhai:1"),
            "{refused:?}"
        );
    }
}

#[test]
fn the_rpgs_bots_can_lean_on_a_spell_or_an_item() {
    let fight = "sim rpg --games 2 --seed 1 --set battles=1 --set encounter=ogre,ogre,golem";
    let uses = |set: &str, table: &str| report(&Folder::new(), &format!("{fight} {set}"))["reports"][table].clone();
    let spells = uses("--set bots-lean-on-spell=expose", "spells");
    assert_eq!(spells.as_object().unwrap().keys().collect::<Vec<_>>(), ["expose"]);
    assert!(
        uses("--set role.party.inventory.iron-tonic=1 --set bots-lean-on-item=iron-tonic", "items")
            .get("iron-tonic")
            .is_some()
    );
}

#[test]
fn a_monster_that_the_campaign_never_meets_changes_nothing() {
    let sim = |set: &str| report(&Folder::new(), &format!("sim campaign --games 2 --seed 1 {set}"))["reports"].clone();
    assert_eq!(sim("--set role.drake.weapon=battle-axe --set role.drake.power=500"), sim("--jobs 2"));
}
