//! The slips of someone who does not program. Each answer says what to write instead.

use crate::support::{Folder, run_in};

const SPY: &str = "content/ours/roles/spy.toml";
const SCRIPT: &str = "rules/ours/roles/spy.rhai";

fn starter() -> Folder {
    let folder = Folder::new();
    folder.run(&["new", "ours"]).exits(0);
    folder
}

#[test]
fn habits_from_speech_and_other_languages_are_translated() {
    let folder = starter();
    let wrong = [
        (SPY, "\"spies\"", "town", "a text needs quotes: \"town\""),
        (SPY, "seen-by = \"ally\"", "optional = True", "write `true`"),
        (SPY, "seen-by = \"ally\"", "optional = no", "write `false`"),
        (SPY, "living !ally", "alive !ally", "Did you mean `living`?"),
        (SPY, "seen-by = \"ally\"", "groups = []", "nearest [heading] above it"),
        (SCRIPT, "target.kill();", "if target.alive and true { }", "`&&`"),
        (SCRIPT, "target.kill();", "if target.alive or true { }", "`||`"),
        (SCRIPT, "target.kill();", "if not target.alive { }", "`!`"),
        (SCRIPT, "target.kill();", "if target.role = \"spy\" { }", "To compare, write `==`"),
        (SCRIPT, "target.kill();", "# a note", "starts with `//`"),
        (SCRIPT, "target.kill();", "count('spy');", "double quotes"),
        (SCRIPT, "target.kill();", "print(seats(\"spy\").length);", "write `len`"),
        (SCRIPT, "target.kill();", "target.tell(\"You feel ill\");", "not its sentence"),
        (SCRIPT, "#{ by", "{ by", "the `#` is missing"),
        (SCRIPT, "#{ by", "{ me", "the `#` is missing"),
    ]
    .into_iter()
    .filter_map(|(file, right, slip, advice)| {
        let text = folder.read(file);
        let run = folder.write(file, text.replacen(right, slip, 1)).run(&["check", "ours"]);
        folder.write(file, text);
        (run.status != 1 || !run.out.contains(advice)).then(|| format!("{slip}: {}{}", run.out, run.err))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn seats_taken_for_an_array_or_a_condition_say_what_they_have() {
    for (expression, advice) in [
        ("seats(\"living\").map(|one| one.name)", "`.list` makes them an array"),
        ("seats(\"living\").filter(|one| one.alive)", "`.only(\"SELECTOR\")`"),
        ("seats(\"living\")[0]", "`.first`"),
        ("if seats(\"living\") { 1 } else { 2 }", "this is `Seats`. To ask whether there are any, write `.len > 0`"),
        ("if seat(1) { 1 } else { 2 }", "this is `Seat`. To ask whether there is one, write `!= ()`"),
        ("if count(\"living\") { 1 } else { 2 }", "Compare it"),
    ] {
        Folder::new().play(&format!("game la-mafia\nstart\neval {expression}")).says(advice);
    }
}

#[test]
fn packs_paths_and_scenarios_taken_for_each_other() {
    let folder = starter();
    let alone = folder.run(&["test"]).exits(0).out;
    folder.write("tests/scenarios/other/bad.play", "game ours\n");
    assert_eq!(folder.run(&["test", "ours"]).exits(0).out, alone);
    folder.run(&["test", "theirs"]).exits(2).says("no file or folder theirs");
    folder.run(&["play", "demo.play"]).exits(2).says("`moonrule test demo.play`");
    folder.run(&["check", "content/ours/"]).exits(2).says("write `ours`");
    run_in(&folder.path("content/ours"), &["check", "ours"], b"").exits(2).says("run this from there");
}

#[test]
fn an_expectation_in_the_order_of_speech_is_turned_round() {
    for words in ["Ana dead", "Ana is dead"] {
        Folder::new().play(&format!("game la-mafia\nstart\nexpect {words}")).exits(2).says("`expect dead Ana`?");
    }
}

#[test]
fn a_choice_is_confirmed_in_spanish() {
    let lines = "juego la-mafia\nasiento Ana medico\nasiento Beto mafia\njugadores 4\nempezar\nAna: proteger Beto";
    Folder::new().pipe(&["play", "--lang", "es"], lines).exits(0).says("✓ Ana: proteger Beto");
}

#[test]
fn a_pack_names_its_own_kinds_in_spanish() {
    let folder = Folder::new();
    folder.run(&["list", "rpg", "--lang", "es"]).exits(0).says("\nhechizos\n");
    folder.run(&["show", "rpg", "fireball", "--lang", "es"]).exits(0).says("(hechizo fireball)");
    folder.run(&["show", "rpg", "mage", "--lang", "es"]).exits(0).says("lanzar HECHIZO");
    folder.write("tests/a.play", "game rpg\nstart\nexpect playing");
    folder.run(&["test", "--coverage", "--lang", "es"]).exits(0).says("  hechizo ");
}
