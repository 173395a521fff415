//! What a change is worth and why: learning new powers, `worth`, the verdict, and outcomes.

use crate::pitfalls::variant;
use crate::sim::{files_in, json, number, run};
use crate::support::Folder;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use serde_json::{Value, json};

const TABLE: &str = "--players 7 --roles mafia*2,policia";
const ROLES: &str = r#"
    role.baker.side = "civil"
    role.bungler = { side = "civil", action.bungle = { step = "kill", target = "living other" } }
    role.hexer = { side = "civil", action.hex = { step = "kill", target = "living other" } }
    role.assassin = { like = "mafia", action.guess = { step = "kill", slot = "power", target = "living !ally", args = [{ name = "role", kind = "role" }] } }
"#;
/// The Bungler's power only kills its user, and the Hexer's only the Mafia.
const SCRIPTS: &str = r#"
    fn bungle(me, target) { me.pend("kill", #{ by: me }); }
    fn hex(me, target) { if target.has("mafia") { target.pend("kill", #{ by: me }); } }
    fn guess(me, target, role) { let loser = if target.role == role { target } else { me }; loser.pend("kill", #{ by: me }); }
"#;

fn ours() -> Folder {
    variant("la-mafia", ROLES, SCRIPTS)
}

fn report(folder: &Folder, line: &str) -> Value {
    json(&run(folder, &format!("{line} --seed 1 --json"), &[]).exits(0))
}

fn parts(role: &Value, end: &str) -> [f64; 3] {
    ["total", "name", "power"].map(|part| number(&role[part][end]))
}

#[test]
fn a_name_alone_has_a_worth_and_a_harmful_power_is_left_unused() {
    let found = report(&ours(), &format!("worth ours baker,bungler,civil {TABLE} --games 300"));
    let [total, name, power] = parts(&found["roles"]["baker"], "difference");
    assert!(number(&found["roles"]["baker"]["name"]["low"]) > 0.0 && total == name && power == 0.0, "{found}");
    assert_eq!(found["ways"], json!({ "bungler.bungle": "left-unused" }));
    assert!(parts(&found["roles"]["bungler"], "difference")[2].abs() < 0.03, "{found}");
    assert_eq!(parts(&found["roles"]["civil"], "difference"), [0.0; 3]);
}

#[test]
fn a_comparison_splits_an_included_role_as_worth_does_on_any_number_of_threads() {
    let (folder, flags) = (ours(), format!("{TABLE} --games 100"));
    let compare = |jobs| report(&folder, &format!("sim ours --include hexer --against la-mafia {flags} --jobs {jobs}"));
    let compared = compare(1);
    assert_eq!(compared, compare(3));
    assert_eq!(compared["included"], report(&folder, &format!("worth ours hexer {flags}"))["roles"]);
    assert_eq!(compared["included"]["hexer"]["total"], compared["differences"]["sides"]["civil"]);
    assert!(parts(&compared["included"]["hexer"], "low")[2] > 0.0 && compared["ways"]["hexer.hex"] != "left-unused");
    assert!(compared["changed_most"].as_array().unwrap().contains(&json!("hexer.hex enemies-killed")), "{compared}");
}

#[test]
fn a_guess_of_a_role_goes_by_the_odds() {
    let found = report(
        &ours(),
        &format!("sim ours --include assassin {TABLE} --games 60 --bots sensible,assassin.guess=on-trusted"),
    );
    let [right, wrong] =
        ["enemies", "friends"].map(|whose| &found["outcomes"]["assassin.guess"][format!("{whose}-killed")]);
    // A guess at random among the pack's roles would be right once in fifteen.
    assert!(number(&right["mean"]) > wrong["mean"].as_f64().unwrap_or(0.0), "{right} {wrong}");
}

#[test]
fn a_tag_or_a_function_settles_how_a_power_is_used() {
    let line = format!("sim ours --include bungler {TABLE} --games 20");
    let tagged =
        variant("la-mafia", &ROLES.replace("action.bungle = {", "action.bungle = { tags = 'on-trusted',"), SCRIPTS);
    let scripted = variant("la-mafia", ROLES, &format!("{SCRIPTS} fn sensible_bungle(me, options) {{ options }}"));
    for found in [tagged, scripted].map(|folder| report(&folder, &line)) {
        assert!(found["ways"] == json!({}) && found["actions"]["bungle"]["count"] == 20, "{found}");
    }
    for table in ["la-mafia --players 11", "salem --mode all-any --players 15", "forum --mode matrix6"] {
        assert_eq!(report(&Folder::new(), &format!("sim {table} --games 10"))["ways"], json!({}), "{table}");
    }
}

#[test]
fn kept_games_and_solo_bots_use_what_was_learnt() {
    let folder = ours();
    run(&folder, &format!("sim ours --include bungler {TABLE} --seed 1 --games 100 --first 3 --keep k"), &[])
        .exits(0)
        .says("Its tag is `left-unused`");
    for file in files_in(&folder, "k") {
        assert!(!folder.run(&["replay", &file]).exits(0).out.contains(": bungle "));
    }
    let solo = "play ours --solo --players 5 --roles mafia,bungler*3 --role civil --seed 1".split(' ');
    folder.pipe(&Vec::from_iter(solo), "").says("trying out the new powers").says("Day 1");
}

#[test]
fn an_included_role_changes_one_seat_of_the_deal() {
    let folder = variant("salem", "role.clerk = { like = 'lookout' }", "");
    let roles = |pack: &str, seed: u64, more: &str| {
        let out = folder.play(&format!(
            "game {pack}\nseed {seed}\nplayers 15\n{more}start\neval seats(\"anyone\").list.map(|it| it.role)\n"
        ));
        Vec::from_iter(out.exits(0).out.lines().last().unwrap().split(',').map(str::to_owned))
    };
    for seed in 0..4 {
        let (with, without) = (roles("ours", seed, "include clerk\n"), roles("salem", seed, ""));
        assert_eq!((with.len(), with.iter().zip(&without).filter(|(a, b)| a != b).count()), (15, 1));
    }
}

#[test]
fn a_doctors_saves_are_the_quiet_nights_and_a_comparison_keeps_a_game_of_each_change() {
    let folder = variant("la-mafia", "[metric.quiet]", r#"fn metric_quiet() { seat(1).told("quiet-night").len }"#);
    let line = "sim ours --players 7 --roles mafia,medico --games 120";
    let found = report(&folder, line);
    assert_eq!(found["outcomes"]["medico.protect"]["saves"]["count"], found["metrics"]["quiet"]["total"]);
    assert!(found["outcomes"]["mafia.kill"]["friends-killed"].is_null());
    run(&folder, &format!("{line} --seed 1 --set role.medico.action.protect.uses=0 --against ours --keep k"), &[])
        .exits(0)
        .says("protect (Doctor), saves: 0.00 a game, from 0.")
        .says("protect (Doctor), saves: moonrule replay k/base-");
    let shows_a_save = |file: &String| folder.run(&["replay", file]).out.contains("obody d");
    assert!(files_in(&folder, "k").iter().any(shows_a_save));
}

#[test]
fn the_verdict_comes_first_in_both_languages() {
    let line = "sim la-mafia --players 9 --roles mafia*2,policia,medico --games 150 --seed 1";
    for (flags, verdict) in [
        ("--lang en", "The game leans toward Civilians"),
        ("--lang es", "El juego se inclina hacia Civiles"),
        ("--against la-mafia", "The change made no difference"),
        ("--against la-mafia --set role.policia.action.check.uses=0", "The change helps Mafia: +"),
    ] {
        let out = run(&Folder::new(), &format!("{line} {flags}"), &[]).exits(0).out;
        assert!(out.lines().nth(1).unwrap().starts_with(verdict), "{out}");
    }
}

#[test]
fn worth_says_why_a_role_cannot_be_weighed() {
    for (line, cause) in [
        ("rpg knight", "--against"),
        ("la-mafia loco", "no plain role on the side Fool"),
        ("salem jester --players 7", "no plain role on the side Independents"),
        ("salem medusa", "no seat on the side Coven"),
        ("forum rolecop --mode matrix6", "would take a seat of another side"),
        ("forum cop --roles goon*2,doctor,vigilante", "fewer than half of the table"),
        ("la-mafia polisia", "policia"),
        ("la-mafia policia --bots sensible,policia.check=cleverly", "unknown way"),
    ] {
        run(&Folder::new(), &format!("worth {line}"), &[]).exits(2).says(cause);
    }
}

/// A seeded slice, or with `WORTH_SWEEP=1` every role and part. With these games a loss of five points shows.
#[test]
fn no_optional_power_measures_as_a_loss() {
    // These may change sides, lose the game by dying, or be unable to decline.
    let burdens = ["estudiante", "flagbearer"];
    let mut cases = Vec::new();
    for (game, side, table) in [
        ("la-mafia", "civil", "--players 9"),
        ("forum", "town", "--players 9 --roles goon*2,cop"),
        ("salem", "town", "--players 10"),
    ] {
        let listed = json(&run(&Folder::new(), &format!("list {game} --json"), &[]).exits(0));
        let ids = |key: &str| {
            Vec::from_iter(listed[key].as_array().into_iter().flatten().map(|it| it["id"].as_str().unwrap().to_owned()))
        };
        let roles = ids("roles").into_iter().filter(|role| !burdens.contains(&role.as_str()));
        cases.extend(roles.map(|role| (game, table, role, String::new())));
        for (part, side) in ids("ready-made").iter().flat_map(|part| [(part, side), (part, "mafia")]) {
            // A member of the Mafia keeps the side's kill, as one that `add` writes does.
            let kill = if side == "mafia" && game != "salem" { "abilities = ['kill'], " } else { "" };
            let toml = format!("role.made = {{ side = '{side}', {kill}action.act.does = '{part}' }}");
            cases.push((game, table, "made".into(), toml));
        }
    }
    if std::env::var("WORTH_SWEEP").is_err() {
        cases.retain(|(game, .., toml)| *game != "salem" && !toml.is_empty());
        cases.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        cases.truncate(2);
    }
    let (mut weighed, mut losses) = (0, Vec::new());
    for (game, table, role, toml) in cases {
        let found =
            run(&variant(game, &toml, ""), &format!("worth ours {role} {table} --games 800 --seed 1 --json"), &[]);
        if found.status == 0 {
            let power = &json(&found)["roles"][&role]["power"];
            weighed += 1;
            losses.extend((number(&power["high"]) < 0.0).then(|| format!("{game} {role} {toml}: {power}")));
        }
    }
    assert!(weighed >= 2 && losses.is_empty(), "{losses:#?}");
}

#[test]
fn a_role_is_weighed_in_a_plain_seat_and_in_the_lists_that_its_mode_draws() {
    let (folder, line) = (Folder::new(), "worth forum vigilante --games 20");
    let [alone, included] =
        ["", " --include vigilante"].map(|it| report(&folder, &format!("{line} --mode matrix6{it}")));
    assert_eq!(alone, included);
    let wide = report(&folder, &format!("{line} --players 5 --roles goon,townie*3,townie|doctor"));
    assert!(wide["slots"].as_str().unwrap().contains("townie|doctor"), "{wide}");
}

#[test]
fn weighing_tells_of_the_games_that_fail_or_do_not_end() {
    let folder = variant("la-mafia", "", r#"fn on_start() { if count("policia") == 0 { throw "no cop"; } }"#);
    run(&folder, "worth la-mafia policia --games 20 --seed 1 --max-rounds 1", &[])
        .exits(0)
        .says("20 games did not end");
    for (line, warning) in [
        ("worth ours policia", "5 of 5 games failed"),
        ("sim ours --against la-mafia --include policia", "5 of 5 games for “What it is worth” failed"),
    ] {
        let failed = run(&folder, line, &["--games", "5"]).exits(1).says(warning);
        failed.says("with moonrule-name-only in place of policia").says("that game is not kept");
    }
    assert!(!folder.path(".moonrule").exists());
}
