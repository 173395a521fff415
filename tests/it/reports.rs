//! The tables that a pack declares for `sim`, and what it says was never used.

use crate::sim::{json, run};
use crate::support::{Folder, Run};
use serde_json::json;

const PACK: &str = r#"
first-phase = "fight"
[side.all]
[role.mage]
side = "all"
name = { en = "Mage", es = "Maga" }
[role.wolf]
side = "all"
name = { en = "Wolf", es = "Lobo" }
[mode.duel]
cast = ["mage", "wolf"]
[phase.fight]
next = "fight"
new-round = true
[option.power]
type = "int"
default = 30

[kind.item]
[item.fire]
name = "Torch"
[kind.spell]
[spell.fire]
name = { en = "Fire", es = "Fuego" }
[spell.mend]
name = "<b>Mend"
[spell.dud]
name = "Dud"
[spell.secret]

[role.mage.action.cast]
step = "act"
args = [{ name = "target", seat = "living" }, { name = "spell", kind = "spell", options = "known" }]
[role.mage.action.flee]
step = "act"

[sim-report.spells]
name = { en = "Spells", es = "Hechizos" }
columns = [
    { id = "uses", name.en = "Uses", name.es = "Usos" },
    { id = "per-magic", of = "damage", per = "magic-spent" },
    { id = "hit", of = "hits", per = "uses", percent = true },
]
[sim-report.other]
columns = [{ id = "count" }]
"#;

/// The mage casts fire, fire and mend, and then `at_end` runs.
const RULES: &str = r#"
fn order_fight() { ["act", "end"] }
fn known(me, target) { ["fire", "mend", "dud"] }
fn sensible_cast(me, options) { [me, if game.round < 3 { "fire" } else { "mend" }] }
fn sensible_flee(me, options) { false }
fn flee(me) {}
fn cast(me, target, spell) {
    measure("spells", spell, #{ uses: 1, magic_spent: if spell == "fire" { 5 } else { 0 }, ignored: 7 });
    measure("spells", content("spell", spell), #{ damage: option("power") });
    if game.round == 1 { measure("spells", spell, #{ hits: 1 }); }
}
fn step_end() { if game.round == 3 { at_end(); finish("anyone"); } }
"#;

fn duel(at_end: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/duel/pack.toml", PACK);
    folder.write("rules/duel/rules.rhai", format!("{RULES}\nfn at_end() {{ {at_end} }}"));
    folder
}

fn sim(folder: &Folder, more: &[&str]) -> Run {
    run(folder, "sim duel --games 40 --seed 1", more)
}

/// The output with its columns closed up.
fn squeezed(run: &Run) -> String {
    run.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn columns_divide_totals_and_an_empty_table_is_left_out() {
    let folder = duel("");
    let spells = json!({
        "fire": { "uses": 2.0, "per-magic": 6.0, "hit": 0.5 },
        "mend": { "uses": 1.0, "per-magic": null, "hit": null },
    });
    assert_eq!(json(&sim(&folder, &["--json"]).exits(0))["reports"], json!({ "spells": spells }));
    let text = squeezed(&sim(&folder, &[]).exits(0));
    assert!(text.contains("Spells\nUses per-magic hit\nFire 2.00 6.00 50.0%\n<b>Mend 1.00 - -\n"), "{text}");
    assert!(!text.contains("other"), "{text}");
    sim(&folder, &["--lang", "es"]).says("Hechizos").says("Usos").says("Fuego").says("Ofrecido y nunca usado");
}

#[test]
fn what_was_offered_and_never_chosen_is_named() {
    let folder = duel("");
    let unused = json!({ "actions": ["flee"], "entries": { "spell": ["dud"] } });
    assert_eq!(json(&sim(&folder, &["--json"]))["unused"], unused);
    sim(&folder, &[]).says("Offered and never used: flee, Dud (spell).");
    assert_eq!(json(&sim(&folder, &["--json", "--bots", "random"]))["unused"], json!({ "actions": [], "entries": {} }));
    assert!(json(&run(&folder, "sim la-mafia --games 2 --json", &[]).exits(0)).get("unused").is_none());
}

#[test]
fn seats_texts_and_arrays_make_rows() {
    let folder = duel(
        r#"let wolf = seats("wolf").first;
        measure("other", [wolf, "wolf", "mage"], #{ count: 3 });
        measure("other", wolf, #{ count: 0.25 });
        measure("other", "wolf", #{ count: 1 });
        measure("other", "a draw", #{ count: -1 });"#,
    );
    let rows =
        json!({ "wolf + wolf + mage": { "count": 3.0 }, "wolf": { "count": 1.25 }, "a draw": { "count": -1.0 } });
    assert_eq!(json(&sim(&folder, &["--json"]).exits(0))["reports"]["other"], rows);
    let text = squeezed(&sim(&folder, &["--lang", "es"]));
    assert!(text.contains("Lobo + Lobo + Maga 3.00\nLobo 1.25\na draw -1.00\n"), "{text}");
}

#[test]
fn the_terminal_cuts_a_long_table_and_files_keep_texts_as_text() {
    let folder = duel(r#"for n in 1..=25 { measure("other", `=row,${n}`, #{ count: n }); }"#);
    let text = sim(&folder, &["--html", "out.html"]).exits(0).says("=row,6 ").says("and 5 more");
    assert!(!text.out.contains("=row,5 "), "{}", text.out);
    let page = folder.read("out.html");
    assert_eq!(page.matches("=row,").count(), 25);
    assert!(page.contains("&lt;b&gt;Mend") && page.contains("Offered and never used: flee"), "{page}");
    let csv =
        sim(&folder, &["--csv"]).exits(0).says("report,spells per-magic fire,Fire: per-magic,2400,400,6.000000,,,");
    let csv = csv.says("report,\"other count =row,1\",\"'=row,1: count\",40,40,").says("unused,spell dud,");
    let commas = |line: &str| line.split('"').step_by(2).map(|part| part.matches(',').count()).sum::<usize>();
    assert!(csv.out.lines().all(|line| commas(line) == 12), "{}", csv.out);
}

#[test]
fn a_comparison_shows_the_base_beside_each_figure() {
    let (folder, variant) = (duel(""), ["--set", "power=60", "--against", "duel"]);
    let text = squeezed(&sim(&folder, &variant).exits(0));
    assert!(text.contains("Fire 2.00 (2.00) 12.00 (6.00) 50.0% (50.0%)"), "{text}");
    let report = json(&sim(&folder, &[&variant[..], &["--json"]].concat()));
    assert_eq!(report["reports"]["spells"]["fire"]["per-magic"], 12.0);
    assert_eq!(report["against"]["reports"]["spells"]["fire"]["per-magic"], 6.0);
    sim(&folder, &[&variant[..], &["--csv"]].concat()).says(",12.000000,,,6.000000,,,6.000000,,,");
}

#[test]
fn threads_change_nothing_and_failed_games_do_not_count() {
    let folder = duel(
        r#"measure("other", roll("row", 1, 5), #{ count: roll("size", 1, 1000) / 7.0 });
        measure("other", "always", #{ count: 1 });
        if roll("fail", 1, 4) == 1 { throw "failed"; }"#,
    );
    let [one, three] = ["1", "3"].map(|jobs| json(&sim(&folder, &["--json", "--jobs", jobs])));
    assert_eq!(one, three);
    assert!(one["errors"].as_u64() > Some(0) && one["reports"]["other"]["5"]["count"].as_f64() > Some(0.0), "{one}");
    assert_eq!(one["reports"]["other"]["always"]["count"], 1.0);
}

#[test]
fn bad_calls_are_errors_in_play_as_in_sim() {
    for (call, problem) in [
        (r#"measure("spels", "a", #{ uses: 1 })"#, "unknown report `spels`"),
        (r#"measure("spells", "a", #{ uses: "one" })"#, "the figure `uses` must be a number, not a text"),
        (r#"measure("spells", "a", #{ uses: 0.0 / 0.0 })"#, "the figure `uses` must be a number from"),
        (r#"measure("spells", (), #{ uses: 1 })"#, "a row is an entry"),
        (r#"measure("spells", [], #{ uses: 1 })"#, "a row cannot be empty"),
    ] {
        let folder = duel(call);
        sim(&folder, &[]).says(problem).says("rules.rhai");
        folder.play("game duel\nstart\nnext\nnext\nnext\n").says(problem);
    }
}

#[test]
fn bad_declarations_are_reported_where_they_stand() {
    for (columns, problem) in [
        ("", "needs `columns`"),
        ("columns = ['uses']", "a column is a table with an `id`"),
        ("columns = [{ id = 'a' }, { id = 'a' }]", "already has a column `a`"),
        ("columns = [{ id = 'a', percnt = true }]", "`percent`"),
        ("columns = [{ id = 'a', per = 'Uses' }]", "cannot be an id"),
    ] {
        let folder = duel("");
        folder.write("content/duel/more.toml", format!("[sim-report.bad]\n{columns}"));
        sim(&folder, &[]).says(problem).says("more.toml");
    }
}
