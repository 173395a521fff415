//! No command replaces a file that is not its own earlier output of the same thing.

use crate::sim::{files_in, run};
use crate::support::{Folder, Run};
use crate::tables::{MAFIA, OURS_TOML, SAVED, USELESS_DOCTOR, ours};
use std::fs;

/// Each way to write the file `out`.
const WRITERS: [fn(&Folder) -> Run; 5] = [
    |folder| folder.play(&format!("{MAFIA}save out")),
    |folder| folder.play(&format!("{MAFIA}record out")),
    |folder| run(folder, "sim la-mafia --games 2 --html out", &[]),
    |folder| run(folder, "sim salem --games 2 --vary players=7,8 --html out", &[]),
    |folder| run(folder, "print la-mafia --seed 1 --out out", &[]),
];

fn make_read_only(folder: &Folder, file: &str) {
    let mut permissions = folder.path(file).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(file), permissions).unwrap();
}

#[test]
fn each_command_replaces_its_own_file_and_no_other() {
    for (at, write) in WRITERS.iter().enumerate() {
        let folder = Folder::new();
        write(folder.write("out", "")).exits(0);
        write(&folder).exits(0);
        let own = folder.read("out");
        for (_, other) in WRITERS.iter().enumerate().filter(|(other, _)| *other != at) {
            other(&folder).exits(2).says("out exists and is not");
            assert_eq!(folder.read("out"), own);
        }
        let mentioning = "Saves begin with \"moonrule-save\", and pages with <!-- moonrule print -->.\n";
        for mine in [mentioning.to_owned(), own.replacen("afia", "afia, mine", 1), format!("{own}Mine\n")] {
            write(folder.write("out", &mine)).exits(2).says("out exists and is not");
            assert_eq!(folder.read("out"), mine);
        }
        make_read_only(folder.write("out", &own), "out");
        write(&folder).exits(2).says("read-only");
        assert_eq!(folder.read("out"), own);
    }
}

#[test]
fn a_report_is_refused_before_any_game_is_played() {
    let folder = Folder::new();
    folder.write(OURS_TOML.0, OURS_TOML.1);
    run(&folder, "sim ours --games 1000000000 --html", &[OURS_TOML.0]).exits(2).says("pack.toml exists");
    assert_eq!(folder.read(OURS_TOML.0), OURS_TOML.1);
}

#[test]
fn a_page_or_a_recording_with_no_seal_stays() {
    for write in &WRITERS[1..] {
        let folder = Folder::new();
        write(&folder).exits(0);
        let unsealed = folder.read("out").trim_end().rsplit_once('\n').unwrap().0.to_owned() + "\n";
        write(folder.write("out", &unsealed)).exits(2).says("out exists and is not");
        assert_eq!(folder.read("out"), unsealed);
    }
}

#[test]
fn a_save_and_a_recording_follow_their_own_game_and_stay_for_another() {
    let (folder, keep) = (Folder::new(), "save a.save\nrecord a.play\n");
    folder.write(OURS_TOML.0, OURS_TOML.1);
    folder.play(&format!("game ours\nsave b.save\nstart\nsave b.save\n{}{keep}{SAVED}{keep}", ours())).exits(0);
    folder.write(USELESS_DOCTOR.0, USELESS_DOCTOR.1);
    folder.play(&format!("load a.save\nreload\nundo\nredo\n{keep}")).exits(0);
    let before = ["a.save", "a.play"].map(|file| folder.read(file));
    folder.play(&format!("{}{keep}", ours().replace("start", "seed 2\nstart"))).exits(2);
    assert_eq!(["a.save", "a.play"].map(|file| folder.read(file)), before);
    folder.write("mine.play", MAFIA).play(&format!("{MAFIA}record mine.play")).exits(2);
    assert_eq!(folder.read("mine.play"), MAFIA);
}

#[test]
fn a_kept_game_takes_a_free_name_unless_it_is_there_already() {
    let (folder, line) = (Folder::new(), "sim la-mafia --seed 1 --first 1 --keep kept --bots");
    run(&folder, line, &["sensible"]).exits(0);
    let first = files_in(&folder, "kept").remove(0);
    let played = folder.read(&first);
    (0..2).for_each(|_| drop(run(&folder, line, &["blind"]).exits(0)));
    assert_eq!(files_in(&folder, "kept"), [first.replace(".save", "-2.save"), first.clone()]);
    assert_eq!(folder.read(&first), played);
}

#[test]
fn a_failed_games_script_stays_once_it_is_edited() {
    let (folder, line) = (Folder::new(), "sim ours --games 1 --seed 1 --keep kept");
    folder.write(OURS_TOML.0, OURS_TOML.1).write("rules/ours/ours.rhai", "fn on_death(who) { 1 / (game.round * 0) }");
    (0..2).for_each(|_| drop(run(&folder, line, &[]).exits(1)));
    let [script, _] = &files_in(&folder, "kept")[..] else { panic!("{:?}", files_in(&folder, "kept")) };
    run(folder.write(script, "# Mine\n"), line, &[]).exits(1).says("-2.play");
    assert_eq!(folder.read(script), "# Mine\n");
}

#[test]
fn a_read_only_autosave_goes_on_as_a_copy() {
    let folder = Folder::new();
    folder.play(MAFIA).exits(0);
    let before = folder.read(".moonrule/repl.1.save");
    make_read_only(&folder, ".moonrule/repl.1.save");
    assert_eq!(folder.pipe(&["play", "--resume"], "next").exits(0).err, "");
    folder.pipe(&["play", "--resume"], "expect phase day 1").exits(0);
    assert_eq!(folder.read(".moonrule/repl.1.save"), before);
}
