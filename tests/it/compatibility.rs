//! What earlier releases made must go on working. See `docs/compatibility.md` before touching a fixture.

use crate::support::{Folder, ROOT, run_in};
use std::{fs, path::Path};

const FORMAT_1: &str = "tests/fixtures/format-1";

#[test]
fn an_outside_pack_still_loads_and_plays() {
    let run = |args: &[&str]| run_in(&Path::new(ROOT).join(FORMAT_1), args, b"").exits(0);
    run(&["test", "tests"]).says("1 passed, 0 failed");
    run(&["check", "lanterns", "lantern-salem", "--play", "5"]);
}

/// Each `.play` file beside a save loads it, checks where it stands, plays on, and goes back to the start.
#[test]
fn a_save_of_each_game_still_opens_whole() {
    for game in ["la-mafia", "salem", "rpg"] {
        let read = |extension| fs::read_to_string(format!("{ROOT}/{FORMAT_1}/saves/{game}.{extension}")).unwrap();
        let folder = Folder::new();
        folder.write("game.save", read("save")).write("game.play", read("play")).run(&["test", "game.play"]).exits(0);
        let told = folder.play("load game.save\nlog").exits(0).out;
        let mut lines = told.lines();
        assert_eq!(read("txt").lines().find(|line| !lines.any(|other| other == *line)), None, "{game}");
    }
}
