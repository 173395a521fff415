//! No unfinished game is lost by starting another.

use crate::support::Folder;
use crate::tables::{MAFIA, SAVED};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// The lines that start a game with this player in the first seat.
fn game_of(name: &str) -> String {
    MAFIA.replace("Ana", name)
}

/// What `moonrule saves` lists, the latest first.
pub fn saves(folder: &Folder) -> Vec<Value> {
    let listed: Value = serde_json::from_str(&folder.run(&["saves", "--json"]).exits(0).out).unwrap();
    listed["saves"].as_array().unwrap().clone()
}

/// The number and the first player of each saved game.
fn numbered(folder: &Folder) -> Vec<String> {
    saves(folder).iter().map(|save| format!("{} {}", save["number"], save["names"][0].as_str().unwrap())).collect()
}

/// A piped REPL that stays open.
struct Open(Child);

impl Open {
    fn new(folder: &Folder, args: &[&str]) -> Open {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
        command.current_dir(folder.path("")).args(["play", "--lang", "en"]).args(args);
        Open(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    /// Runs some lines, and waits until they are saved, which happens before more input is read.
    fn types(&mut self, lines: &str) {
        for text in [format!("{lines}\neval 6 * 7\n"), "eval 6 * 7\n".to_owned()] {
            self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
            assert!(BufReader::new(self.0.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "42"));
        }
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_game_keeps_its_number_and_resume_chooses_by_number_or_pack() {
    let folder = Folder::new();
    folder.run(&["saves"]).exits(0).says("No game is saved");
    for lines in [game_of("Uno"), "game rpg\nstart".to_owned(), game_of("Tres")] {
        assert_eq!(folder.play(&lines).exits(0).err, "");
    }
    assert_eq!(numbered(&folder), ["3 Tres", "2 Party", "1 Uno"]);
    assert!(folder.read(".moonrule/repl.3.save").contains("seat Tres"));
    folder.pipe(&["play", "--resume"], "expect alive Tres").exits(0);
    folder.pipe(&["play", "--resume", "rpg"], "expect alive knight").exits(0);
    folder.pipe(&["play", "--resume", "1"], "expect alive Uno\nnext").exits(0);
    folder.pipe(&["play", "--resume"], "expect alive Uno\nexpect phase day 1").exits(0);
    assert_eq!(numbered(&folder), ["1 Uno", "2 Party", "3 Tres"]);
    folder.run(&["saves"]).says("moonrule play --resume 1").says("La Mafia, Day 1: Uno, Beto, Caro +3");
    folder.run(&["saves", "--lang", "es"]).says("Día 1");
    folder.run(&["play", "--resume", "9"]).exits(2).says("no saved game 9").says("`moonrule saves`");
}

#[test]
fn finished_and_piped_games_are_pruned() {
    let folder = Folder::new();
    let unfinished: String = (1..=25).map(|number| game_of(&format!("U{number}"))).collect();
    let finished: String = (1..=25).map(|seed| format!("game la-mafia\nseed {seed}\nstart\nbot all\nauto\n")).collect();
    folder.play(&format!("{unfinished}{finished}")).exits(0);
    let count = |standing: &str| saves(&folder).iter().filter(|save| save["standing"] == standing).count();
    assert_eq!((count("unfinished"), count("finished")), (10, 11));
    folder.pipe(&["play", "--resume"], "expect alive U25").exits(0).says("Resuming game 25");
    folder.pipe(&["play", "--resume", "16"], "expect alive U16").exits(0);
}

#[test]
fn piped_menus_do_not_pile_up_either() {
    let folder = Folder::new();
    for seed in 0..13 {
        folder.run(&["play", "la-mafia", "--solo", "--players", "6", "--seed", &seed.to_string()]).exits(0);
    }
    assert_eq!(saves(&folder).len(), 11);
    assert!(std::fs::read_dir(folder.path(".moonrule")).unwrap().count() <= 2 * 11 + 2);
}

#[cfg(unix)]
#[test]
fn a_game_that_was_typed_or_resumed_outlasts_any_number_of_piped_ones() {
    let folder = Folder::new();
    let mut repl = crate::keyboard::Keyboard::open(&folder, "play la-mafia --names Uno,Beto,Caro,Dani");
    repl.sees("Uno").answer("start").sees("Night 1").press("\x04").sees("--resume 1");
    drop(repl);
    folder.play(&game_of("Dos")).exits(0);
    folder.pipe(&["play", "--resume"], "next").exits(0);
    folder.play(&(1..=15).map(|number| game_of(&format!("U{number}"))).collect::<String>()).exits(0);
    assert_eq!(numbered(&folder)[11..], ["2 Dos", "1 Uno"]);
}

#[test]
fn a_one_liner_run_again_and_again_does_not_pile_up() {
    let folder = Folder::new();
    (0..5).for_each(|_| drop(folder.play(MAFIA).exits(0)));
    assert_eq!(numbered(&folder), ["5 Ana", "4 Ana"]);
}

#[test]
fn game_load_amend_and_undo_each_leave_the_last_game_whole() {
    let folder = Folder::new();
    let (uno, dos) = (game_of("Uno"), game_of("Dos"));
    folder
        .play(&format!("{uno}next\ngame salem\nundo\nnext\n{dos}save a.save\nnext\nload a.save\nrename Dos Tres"))
        .exits(0);
    assert_eq!(numbered(&folder), ["3 Tres", "2 Dos", "1 Uno"]);
    folder.pipe(&["play", "--resume", "2"], "expect phase day 1").exits(0);
    folder.pipe(&["play", "--resume", "1"], "expect phase vote 1\namend 1 game rpg").exits(0);
    folder.pipe(&["play", "--resume", "1"], "expect phase vote 1").exits(0);
}

#[test]
fn open_repls_and_one_liners_share_a_folder() {
    let folder = Folder::new();
    let [mut first, mut second] = [(); 2].map(|()| Open::new(&folder, &[]));
    first.types(&game_of("Uno"));
    second.types(&game_of("Dos"));
    folder.play(&game_of("Tres")).exits(0);
    second.types("next");
    first.types("next\nnext");
    drop((first, second));
    assert_eq!(numbered(&folder), ["1 Uno", "2 Dos", "3 Tres"]);
    folder.pipe(&["play", "--resume"], "expect alive Uno\nexpect phase vote 1").exits(0);
    folder.pipe(&["play", "--resume", "2"], "expect phase day 1").exits(0);
}

#[test]
fn games_that_start_at_once_each_get_a_file() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let folder = &folder;
            scope.spawn(move || assert_eq!(folder.play(&game_of(&format!("U{number}"))).exits(0).err, ""));
        }
    });
    let mut names: Vec<_> = saves(&folder).iter().map(|save| save["names"][0].to_string()).collect();
    names.sort();
    assert_eq!(names, (0..8).map(|number| format!("\"U{number}\"")).collect::<Vec<_>>());
}

#[test]
fn resuming_a_game_that_is_being_played_makes_a_copy() {
    let folder = Folder::new();
    let mut first = Open::new(&folder, &[]);
    first.types(&game_of("Uno"));
    folder.pipe(&["play", "--resume"], "expect alive Uno").exits(0).says("this is a copy");
    assert_eq!(numbered(&folder), ["1 Uno"]);
    folder.pipe(&["play", "--resume"], "rename Uno Dos").exits(0);
    first.types("next");
    assert_eq!(numbered(&folder), ["1 Uno", "2 Dos"]);
}

#[test]
fn the_command_in_a_farewell_opens_that_game_after_others() {
    for (start, seen) in
        [("play la-mafia --solo --players 6 --names", "Uno, your role"), ("narrate la-mafia --names", "Uno (")]
    {
        let folder = Folder::new();
        folder.write("games/notes.txt", "");
        let [first, _, _] = ["Uno", "Dos", "Tres"].map(|name| {
            let words = format!("{start} {name},Beto,Caro,Dani --dir games");
            folder.pipe(&words.split(' ').collect::<Vec<_>>(), "").exits(0).out
        });
        let command = first.trim().rsplit_once("To carry on: moonrule ").unwrap().1;
        folder.run(&command.split(' ').collect::<Vec<_>>()).exits(0).says(seen);
    }
}

#[test]
fn a_damaged_autosave_is_reported_and_kept() {
    let folder = Folder::new();
    folder.play(&format!("{MAFIA}{SAVED}")).exits(0);
    let half: String = folder.read(".moonrule/repl.1.save").chars().take(2_000).collect();
    folder.write(".moonrule/repl.1.save", &half).run(&["play", "--resume"]).exits(2).says("truncated");
    folder.play(MAFIA).exits(0);
    folder.run(&["saves"]).exits(0).says("repl.1.save: this save is truncated");
    assert_eq!(folder.read(".moonrule/repl.1.save"), half);
}

#[test]
fn the_first_releases_autosaves_outlast_new_games() {
    let folder = crate::compatibility::left_with(&["solo.save", "repl.save"]);
    folder.run(&["play", "rpg", "--solo"]).exits(0);
    folder.play(MAFIA).exits(0);
    folder.run(&["play", "--solo", "--resume", "1"]).exits(0).says("Zoe, your role: Doctor");
    folder.pipe(&["play", "--resume", "1"], "expect dead nada\namend 9 1: protect 5\nexpect dead nada").exits(0);
}

#[cfg(unix)]
#[test]
fn a_terminal_is_told_of_unfinished_games_and_the_launcher_offers_each() {
    use crate::keyboard::Keyboard;
    let folder = Folder::new();
    let party = |names| Keyboard::open(&folder, &format!("party la-mafia --names {names},Beto,Caro,Dani"));
    party("Uno").misses("unfinished").press("\x04").sees("moonrule party --resume 1");
    party("Dos").sees("unfinished game is kept").sees("Uno").press("\x04").sees("moonrule party --resume 2");
    folder.play(&game_of("Tres")).exits(0);
    let mut launcher = Keyboard::open(&folder, "");
    launcher.answer("resume").sees("REPL").sees("Night 1: Tres").sees("Night 1: Dos").sees("Night 1: Uno");
    launcher.answer("3").sees("moonrule party --resume 1").answer("").sees("Pass the device to Uno");
}

#[test]
fn whatever_stands_in_place_of_the_last_change_the_game_opens_before_it() {
    let folder = Folder::new();
    let mut repl = Open::new(&folder, &[]);
    ["game la-mafia\nstart", "next", "next"].into_iter().for_each(|lines| repl.types(lines));
    let text = folder.read(".moonrule/repl.1.save");
    let (start, last) = text.split_at(text.trim_end().rfind('\n').unwrap() + 1);
    let (start, last) = (start.as_bytes(), last.as_bytes());
    for torn in [&b"\0\0\0\n"[..], b"\0\0", b"garbage\n", b"12\n\xff\n", &[&last[..40], b"\0\0\n"].concat()] {
        let folder = Folder::new();
        folder.write(".moonrule/repl.1.save", [start, torn].concat());
        folder.pipe(&["play", "--resume"], "expect phase day 1").exits(0).says("in the middle of a move");
        folder.write("a.save", [start, torn, b"\n", last].concat()).play("load a.save").exits(2);
    }
}
