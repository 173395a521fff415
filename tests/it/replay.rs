//! `moonrule replay`.

use crate::support::Folder;
use crate::tables::{MAFIA, OURS_TOML, SAVED, USELESS_DOCTOR, ours};
use serde_json::{Value, json};

/// A folder with `a.save`, in which the Cop is saved and then has the Mafia executed.
fn with_save() -> Folder {
    let folder = Folder::new();
    folder.write(OURS_TOML.0, OURS_TOML.1);
    folder.play(&format!("{}{SAVED}next\nCaro: vote Beto\nnext\nsave a.save", ours())).exits(0);
    folder
}

fn report(folder: &Folder, args: &[&str]) -> Value {
    serde_json::from_str(&folder.run(&[&["replay", "--json"], args].concat()).exits(0).out).unwrap()
}

#[test]
fn a_game_is_told_to_its_end_or_to_a_phase() {
    let folder = with_save();
    folder.run(&["replay", "a.save"]).exits(0).says("> Beto: kill Caro").says("Winners: Civilians");
    for until in [&["day"][..], &["day", "1"], &["día 1"]] {
        let stopped = &report(&folder, &[&["a.save", "--until"], until].concat())["original"];
        assert_eq!((&stopped["phase"], &stopped["over"]), (&json!("day"), &json!(false)));
    }
    folder.run(&["replay", "a.save", "--until", "day", "5"]).exits(2).says("never waits in day 5");
}

#[test]
fn an_edit_to_the_pack_shows_where_the_game_would_part_and_both_outcomes() {
    let folder = with_save();
    folder.run(&["replay", "a.save", "--against", "ours"]).exits(0).says("No difference");
    folder.write(USELESS_DOCTOR.0, USELESS_DOCTOR.1);
    let run = folder.run(&["replay", "a.save", "--against", "ours"]).exits(0);
    run.says("First difference: Night 1, command 12, `next`").says("Nobody died").says("Caro is dead");
    let found = report(&folder, &["a.save", "--against", "ours"]);
    assert_eq!((&found["original"]["dead"], &found["changed"]["dead"]), (&json!(["Beto"]), &json!(["Caro"])));
    assert_eq!(found["skipped"][0]["move"], "Caro: vote Beto");
}

#[test]
fn set_wins_over_the_games_own_and_a_refused_move_is_a_difference() {
    let folder = Folder::new();
    let game = MAFIA.replace("start", "set medico-self-protect true\nstart");
    folder.write("a.play", format!("{game}Ana: protect Ana\nBeto: kill Ana\nnext\nexpect dead Fito\nsave b.save"));
    let found = report(&folder, &["a.play", "--set", "medico-self-protect=false"]);
    assert_eq!(
        (&found["difference"]["move"], &found["changed"]["dead"]),
        (&json!("Ana: protect Ana"), &json!(["Ana"]))
    );
    assert!(!folder.path("b.save").exists());
}

#[test]
fn the_changed_game_catches_up_after_a_phase_of_its_own() {
    let folder = Folder::new();
    folder.write("a.play", format!("{MAFIA}until vote\nAna: vote Dani\nBeto: vote Eva\nnext\nBeto: kill Fito\nnext"));
    let found = report(&folder, &["a.play", "--set", "vote-tie=revote"]);
    assert_eq!(found["difference"]["phase"], "vote");
    assert_eq!((&found["changed"]["dead"], &found["skipped"]), (&json!(["Fito"]), &json!([])));
}

#[test]
fn the_same_rules_give_the_same_dice() {
    let folder = Folder::new();
    for (pack, play) in [("salem", "players 12\nstart\nbot all\nauto"), ("rpg", "start\nbot all\nuntil rest 2")] {
        folder.play(&format!("game {pack}\nseed 3\n{play}\nsave {pack}.save")).exits(0);
        let found = report(&folder, &[&format!("{pack}.save"), "--against", pack]);
        assert_eq!((&found["difference"], &found["changed"]), (&Value::Null, &found["original"]));
    }
}

#[test]
fn bad_input_names_its_cause() {
    let folder = with_save();
    folder.run(&["replay", "a.save", "--set", "vote-ty=random"]).exits(2).says("Did you mean `vote-tie`?");
    folder.run(&["replay", "a.save", "--against", "rpg"]).exits(2).says("the other rules fail at command 2");
    folder.run(&["replay", "missing.save"]).exits(2).says("cannot read missing.save");
    folder.write("cut.save", &folder.read("a.save")[..200]).run(&["replay", "cut.save"]).exits(2).says("truncated");
    folder.write("empty.play", "").run(&["replay", "empty.play"]).exits(2).says("no game starts");
}

#[test]
fn a_second_round_is_refused() {
    let folder = Folder::new();
    folder.write("a.play", "game la-mafia\nstart\nnext\n").run(&["replay", "a.play", "--until", "day", "1"]).exits(0);
    folder.run(&["replay", "a.play", "--until", "day 1", "3"]).exits(2).says("one round");
}
