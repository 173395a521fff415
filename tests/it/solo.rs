//! `play --solo` and the launcher.

use crate::keyboard::{Keyboard, first_item, items};
use crate::support::Folder;

#[test]
fn the_rpg_is_played_to_game_over_in_both_languages() {
    for (lang, ending) in [("en", "Game over. Battles won:"), ("es", "Fin del juego. Combates ganados:")] {
        let folder = Folder::new();
        let mut person = Keyboard::open(
            &folder,
            &format!("play rpg --solo --mode adventure --seed 1 --lang {lang} --set monster-growth=300"),
        );
        person.sees("██████████").play_out(first_item).sees(ending);
    }
}

#[test]
fn a_jailor_hears_the_prisoner_before_the_night_ends() {
    let folder = Folder::new();
    let mut person = Keyboard::open(&folder, "play salem --solo --players 7 --role jailor --seed 47");
    person.answer("jail").answer("Dani").answer("").sees("Night 1");
    person.answer("").sees("My role:").misses("Day 2").answer("").sees("Day 2");
}

#[test]
fn menus_ask_again_and_have_a_way_back() {
    let folder = Folder::new();
    let mut person = Keyboard::open(&folder, "play rpg --solo --mode adventure --seed 1");
    for wrong in ["9", "", "-1", "xyzzy"] {
        person.answer(wrong).sees("not on the menu");
    }
    person.answer("use").sees("Which item?").answer("potion").sees("On which hero?");
    person.answer("0").sees("Which item?").answer("0").sees("Fight");
    person.answer("fight").sees("A monster appears");
    person.press("\x04").sees("moonrule play --solo --resume").ends_well();
}

#[test]
fn a_house_rules_values_are_offered_by_their_names_and_found_by_their_ids_too() {
    let run = Folder::new().pipe(&["play", "la-mafia", "--solo", "--lang=es"], "\n5\nvote-tie\nrevote\nq\n").exits(0);
    assert!(run.out.contains("  3  repetir la votación\n") && run.out.contains("[repetir la votación]"), "{}", run.out);
}

#[test]
fn a_monster_is_described_once_in_each_battle() {
    for (lang, about) in [("en", "Wolf: Lean, grey"), ("es", "Lobo: Flaco, gris")] {
        let args = ["play", "rpg", "--solo", "--mode=original", "--set=encounter=wolf,wolf", "--set=battles=2"];
        let run = Folder::new().pipe(&[&args[..], &["--lang", lang]].concat(), "1\n".repeat(200)).exits(0);
        assert_eq!(run.out.matches(about).count(), 2, "{}", run.out);
    }
}

const ARENA: &str = r#"
first-phase = "fight"
[side.hero]
[side.monster]
[role.mage]
side = "hero"
[role.rat]
side = "monster"
[role.bat]
side = "monster"
[mode.arena]
cast = ["mage"]
[phase.fight]
next = "fight"
new-round = true
waits = "choices"
[kind.spell]
[spell.flare]
[spell.zap]
[spell.mend]
[role.mage.action.pray]
step = "act"
uses = 1
[role.mage.action.cast]
step = "act"
args = [
    { name = "spell", kind = "spell", options = "known" },
    { name = "target", seat = "living", first = "meant_for" },
]
"#;

/// Flare is known in the first round only. Any spell kills a monster, and two more come when both are dead.
const ARENA_RULES: &str = r#"
fn order_fight() { ["act", "refill"] }
fn on_start() { let mage = seats("mage").first; mage.shown_role = "mage"; step_refill(); }
fn step_refill() {
    if exists("living monster") { return; }
    for old in seats("monster") { old.remove(); }
    for role in ["rat", "bat"] { let monster = add_seat(role); monster.shown_role = role; }
}
fn known(me) { if game.round == 1 { ["flare", "zap", "mend"] } else { ["zap", "mend"] } }
fn meant_for(me, spell) { if spell == "mend" { seats("hero") } else { seats("monster") } }
fn pray(me) {}
fn cast(me, spell, target) { if target != me { target.kill(); } }
"#;

/// Asserts the number and the start of each item on the latest menu.
#[track_caller]
fn assert_menu(person: &Keyboard, expected: &[&str]) {
    let shown: Vec<_> = items(&person.shown).map(|(number, name)| format!("{number} {name}").to_lowercase()).collect();
    let fits = shown.len() == expected.len() && shown.iter().zip(expected).all(|(item, start)| item.starts_with(start));
    assert!(fits, "expected {expected:?} in:\n{}", person.shown);
}

#[test]
fn numbers_stay_when_items_go_and_targets_are_numbered_anew_for_each_battle() {
    let folder = Folder::new();
    folder.write("content/arena/pack.toml", ARENA).write("rules/arena/rules.rhai", ARENA_RULES);
    let mut person = Keyboard::open(&folder, "play arena --solo");
    assert_menu(&person, &["1 pray", "2 cast"]);
    assert_menu(person.answer("2"), &["1 flare", "2 zap", "3 mend"]);
    assert_menu(person.answer("3"), &["1 mage", "2 rat", "3 bat"]);
    assert_menu(person.answer("0").answer("1"), &["1 rat", "2 bat", "3 mage"]);
    assert_menu(person.answer("1").answer("1"), &["2 cast"]);
    person.answer("1").sees("Number 1 is not available now.").answer("q").ends_well();

    let mut person = Keyboard::open(&folder, "play --solo --resume --lang es");
    assert_menu(person.answer("2"), &["2 zap", "3 mend"]);
    assert_menu(person.answer("1").sees("El número 1 no está disponible").answer("2"), &["2 bat", "3 mage"]);
    assert_menu(person.answer("2").answer("2").answer("2"), &["1 rat", "2 bat", "3 mage"]);
}

#[test]
fn a_player_has_their_seats_number_in_every_menu() {
    let folder = Folder::new();
    let mut person = Keyboard::open(&folder, "play la-mafia --solo --role policia --names Zoe --players 5 --seed 2");
    assert_menu(person.answer("check"), &["2 ", "3 ", "4 ", "5 "]);
    person.answer("1").sees("Number 1 is not available now.");
}

#[test]
fn only_affordable_spells_are_listed() {
    let magic = |hero| format!("--set=role.{hero}.mp=10");
    let [knight, mage, rogue] = ["knight", "mage", "rogue"].map(magic);
    let args = ["play", "rpg", "--solo", "--mode=adventure", &knight, &mage, &rogue];
    let run = Folder::new().pipe(&args, "fight\ncast\n").exits(0).says("Fireball");
    assert!(!run.out.contains("Lightning"), "{}", run.out);
}

#[test]
fn a_cop_plays_a_whole_game_and_sees_only_their_own_view() {
    let folder = Folder::new();
    let mut person = Keyboard::open(&folder, "play la-mafia --solo --role policia --names Zoe --players 8 --seed 2");
    person.sees("Zoe, your role: Cop").misses("(Mafia)").answer("t").misses("Doctor");
    person.answer("check").misses("(Mafia)").answer("Beto").sees("Beto looks ");
    person.play_out(first_item).sees("Mafia").sees("moonrule replay");
}

#[test]
fn the_role_list_is_a_key_away_and_a_will_shows_what_it_replaces() {
    let args = ["play", "salem", "--solo", "--roles", "jailor,random-town*4,godfather,mafioso"];
    let run = Folder::new().pipe(&args, "l\nwill\nFirst words.\nwill\n").exits(0);
    run.says("Jailor, Random Town ×4, Godfather, Mafioso").says("It replaces: First words.");
}

#[test]
fn the_first_votes_are_seen_before_the_person_casts_theirs() {
    let args = ["play", "la-mafia", "--solo", "--role", "mafia", "--players", "8", "--seed", "1"];
    let run = Folder::new().pipe(&args, "pass\n\n\n").exits(0).says("== Vote 1 ==").says("With you:").says("Vote → ");
    assert!(!run.out.contains("Votes:"), "{}", run.out);
}

#[test]
fn salem_is_played_to_its_end_through_pipes() {
    let args = ["play", "salem", "--solo", "--players", "7", "--role", "jailor", "--lang", "es"];
    Folder::new().pipe(&args, "1\n".repeat(1000)).exits(0).says("tu rol: Carcelero").says("moonrule replay");
}

#[test]
fn a_resumed_game_ends_as_an_unbroken_one_does() {
    let (start, ones) = (["play", "la-mafia", "--solo", "--players", "9", "--role", "medico"], "1\n".repeat(500));
    let ending = |out: &str| out.rsplit("> 1\n").next().unwrap().to_owned();
    let whole = Folder::new().pipe(&start, &ones).exits(0).says("moonrule replay");
    let folder = Folder::new();
    folder.run(&["play", "--solo", "--resume"]).exits(2).says("no game to resume");
    folder.pipe(&start, "1\n1\n").exits(0).says("The game is saved");
    folder.run(&["play", "rpg", "--solo", "--resume"]).exits(2).says("is of `la-mafia`");
    let resumed = folder.pipe(&["play", "--solo", "--resume"], &ones).exits(0).says("your role: Doctor");
    assert_eq!(ending(&resumed.out), ending(&whole.out));
}

#[test]
fn it_asks_for_whatever_setup_is_missing() {
    let answers = "la-mafia\n99\n6\npick my\nloco\nchange the roles\nadd\nmedico\n\nhouse\nreveal-roles\n0\n\n";
    let run = Folder::new().pipe(&["play", "--solo"], answers).exits(0).says("is for 4-15 players");
    run.says("Remove: Doctor ×2").says("show their role. [no]").says("your role: Fool");
}

#[test]
fn bad_flags_are_refused() {
    let folder = Folder::new();
    folder.run(&["play", "la-mafia", "--solo", "--role", "polica"]).exits(2).says("policia");
    folder.run(&["play", "la-mafia", "--solo", "--players", "2"]).exits(2).says("4-15");
    folder.run(&["play", "la-mafia", "--solo", "--bots", "clever"]).exits(2).says("unknown bot policy");
    folder.run(&["play", "rpg", "--solo", "--mode=adventure", "--role", "mage"]).exits(2).says("its own cast");
    folder.run(&["play", "la-mafia", "--role", "policia"]).exits(2).says("--solo");
}

#[test]
fn what_is_typed_cannot_steer_the_terminal() {
    let args = ["play", "salem", "--solo", "--players", "7"];
    let run =
        Folder::new().pipe(&args, b"\xff\nsay\nhi \x1b[2J # there\n").exits(0).says("Ana: hi \u{fffd}[2J # there");
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn the_launcher_leads_to_a_game_and_back_to_it() {
    let folder = Folder::new();
    let mut person = Keyboard::open(&folder, "");
    person.sees("La Mafia").sees("REPL").misses("Resume").answer("la mafia").sees("Narrate").answer("0");
    person.answer("rpg").answer("solo").sees("Fight").answer("q").ends_well();
    Keyboard::open(&folder, "").answer("resume").answer("solo").sees("Fight");
}

#[test]
fn a_command_typed_at_the_launcher_opens_the_repl() {
    let folder = Folder::new();
    Keyboard::open(&folder, "").answer("game la-mafia").sees("La Mafia").misses("not on the menu").sees("help");
    Keyboard::open(&folder, "").press("\x04").ends_well();
}

#[test]
fn a_name_alone_leaves_the_table_size_to_ask() {
    Folder::new()
        .pipe(&["play", "la-mafia", "--solo", "--names", "Zoe"], "\n")
        .exits(0)
        .says("Enter = 8")
        .says("Zoe, your role");
}

#[test]
fn a_spell_whose_script_fails_is_reported_and_costs_nothing() {
    let folder = Folder::new();
    folder.write("content/mine/pack.toml", "extends = 'rpg'\n[spell.dud]\nname = 'Dud'\ncost = 5\nscript = 'dud'\n");
    folder.write("rules/mine/dud.rhai", "fn dud(by, target, params) { throw \"fizzled\"; }");
    let run = folder
        .pipe(&["play", "mine", "--solo", "--mode=adventure"], "fight\ncast\ndud\n1\nt\n")
        .exits(1)
        .says("fizzled");
    let magic = |text: &str| {
        text.lines()
            .filter_map(|line| Some(line.split_once("magic █")?.1.trim_matches([' ', '◀']).to_owned()))
            .collect::<Vec<_>>()
    };
    let (before, after) = run.out.split_once("fizzled").unwrap();
    assert!(!magic(after).is_empty());
    for (was, is) in magic(before).iter().rev().zip(magic(after).iter().rev()) {
        assert!(is.starts_with(was), "{was} became {is}");
    }
}

#[test]
fn the_game_goes_on_when_the_rules_take_the_persons_seat_away() {
    let folder = Folder::new();
    folder.write("content/mine/pack.toml", "extends = 'la-mafia'");
    folder.write(
        "rules/mine/gone.rhai",
        "fn before_count() { if game.round == 1 { seats(\"anyone\").first.remove(); } }",
    );
    let args = ["play", "mine", "--solo", "--players", "9", "--role", "civil"];
    folder.pipe(&args, "1\n".repeat(500)).exits(0).says("moonrule replay");
}

#[test]
fn the_role_list_does_not_tell_the_only_cop_that_they_are_insane() {
    let args = ["play", "forum", "--solo", "--players=5", "--roles=goon,cop+insane"];
    let run = Folder::new().pipe(&args, "l\n").exits(0).says("Goon, Cop, ");
    assert!(!run.out.contains("Insane"), "{}", run.out);
}
