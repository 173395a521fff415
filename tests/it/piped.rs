//! `moonrule play` with piped input, and its autosave.

use crate::support::Folder;
use crate::tables::{MAFIA, SAVED};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn each_error_names_its_line_and_the_rest_still_runs() {
    let run = Folder::new().play(&format!("{MAFIA}nxt\nBeto: kill Beto\n{SAVED}")).exits(2);
    assert!(run.out.contains("Beto looks bad"), "{run:?}");
    run.says("line 9: unknown command `nxt`. Did you mean `next`?").says("line 10: Beto cannot pick themself");
}

#[test]
fn a_failed_expectation_is_status_1_and_quit_ends_the_input() {
    Folder::new().play(&format!("{MAFIA}expect dead Ana\nquit\nnonsense")).exits(1).says("line 9: expected `dead Ana`");
}

#[test]
fn the_seed_is_0_unless_given() {
    let folder = Folder::new();
    let deal = |seed: &str| folder.play(&format!("game salem\n{seed}\nplayers 15\nstart")).exits(0).out;
    assert_eq!(deal(""), deal("seed 0"));
    assert_ne!(deal(""), deal("seed 1"));
}

#[test]
fn byte_order_marks_and_any_line_end_are_read() {
    let (folder, text) = (Folder::new(), format!("{MAFIA}rename Ana Íñigo\nview inigo"));
    let plain = folder.play(&text).exits(0).says("Íñigo");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for input in
        [marked.clone().into(), text.replace('\n', "\r").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(folder.pipe(&["play"], input), plain);
    }
}

#[test]
fn a_line_that_is_too_long_or_not_text_fails_alone() {
    let input = ["x".repeat(100_000).as_bytes(), b"\nseat \xf1\n", MAFIA.as_bytes(), b"oops"].concat();
    let run = Folder::new().pipe(&["play"], input).exits(2).says("line 1: this line is over the limit");
    run.says("line 2: this is not UTF-8").says("Night 1").says("line 11: unknown command");
}

#[test]
fn a_line_is_answered_before_the_input_ends() {
    let folder = Folder::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
    command.current_dir(folder.path("")).arg("play").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "game la-mafia").unwrap();
    let (mut output, mut answer) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut answer).unwrap();
    assert_eq!(answer, "La Mafia\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_table_from_flags_starts_when_told_to_or_when_play_begins() {
    let (folder, flags) = (Folder::new(), ["play", "la-mafia", "--names", "Zoe,Yul", "--players", "7", "--seed", "4"]);
    let told = folder.pipe(&flags, "start\nbot all\nauto").exits(0).says("Zoe").says("The game is over");
    let untold = folder.pipe(&[&flags[..], &["--bots", "sensible"]].concat(), "auto").exits(0);
    assert_eq!(told.out.lines().last(), untold.out.lines().last());
    folder.run(&["play", "--players", "7"]).exits(2).says("these flags need a game");
}

#[test]
fn resume_opens_the_last_game_that_started() {
    let folder = Folder::new();
    folder.run(&["play", "--resume"]).exits(2).says("no game to resume");
    folder.play(&format!("{MAFIA}{SAVED}")).exits(0);
    folder.play("game salem\nplayers 9").exits(0);
    folder.pipe(&["play", "--resume"], "expect phase day 1\nundo").exits(0);
    folder.pipe(&["play", "la-mafia", "--resume"], "expect phase night 1\nredo\nexpect phase day 1").exits(0);
    folder.run(&["play", "salem", "--resume"]).exits(2).says("is of `la-mafia`");
}

#[test]
fn json_gives_a_line_for_each_reply() {
    let run = Folder::new().pipe(&["play", "--json"], format!("{MAFIA}eval 6 * 7")).exits(0);
    assert_eq!(run.out.lines().last(), Some(r#"{"line":9,"reply":[{"tone":"plain","text":"42"}]}"#));
}
