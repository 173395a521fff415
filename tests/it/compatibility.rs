//! What earlier releases made must go on working. See `docs/compatibility.md` before touching a fixture.

use crate::support::{Folder, ROOT, run_in};
use std::{fs, path::Path};

const FORMAT_1: &str = "tests/fixtures/format-1";
const LAST_RELEASE: &str = "tests/fixtures/release-1b1efcf";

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
        // The first release also showed a label whose value was empty.
        let story = read("txt").replace("Chat: ; ", "").replace("; Chat:\n", "\n").replace("Chat:\n", "\n");
        assert_eq!(story.lines().map(str::trim_end).find(|line| !lines.any(|other| other == *line)), None, "{game}");
    }
}

/// `tests/fixtures/release-1b1efcf/README.md` says what each of these covers.
#[test]
fn every_save_of_the_last_release_opens_whole_and_again_once_it_is_saved_anew() {
    let (saves, mut opened) = (Path::new(ROOT).join(LAST_RELEASE).join("saves"), 0);
    for path in fs::read_dir(saves).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "save") {
            let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
            let folder = Folder::new();
            folder.write("game.save", read("save")).write("game.play", read("play"));
            for format in [1, 2] {
                assert!(folder.read("game.save").contains(&format!("\"moonrule-save\": {format}")));
                let tested = folder.run(&["test", "game.play"]);
                assert_eq!(tested.status, 0, "{}: {}{}", path.display(), tested.out, tested.err);
                let told = folder.play("load game.save\nsave game.save\nlog").exits(0).out;
                assert_eq!(told.split_once("Saved to game.save.\n").unwrap().1, read("txt"), "{}", path.display());
            }
            opened += 1;
        }
    }
    assert_eq!(opened, 40);
}

/// A folder in which the first release left these autosaves.
pub fn left_with(autosaves: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in autosaves {
        folder.write(&format!(".moonrule/{name}"), fs::read(format!("{ROOT}/{FORMAT_1}/autosaves/{name}")).unwrap());
    }
    folder
}

/// Its table has an `Ana` with a hidden mark, two names that look blank, and a player called `nada`.
#[test]
fn the_repls_autosave_still_resumes() {
    let lines = "expect phase day 1\nexpect dead nada\nexpect Ana\u{200e} role mafia\nexpect \u{2800} role civil\n\
        redo\nexpect phase vote 1\nundo 3\nnext\nexpect told \u{3164} checked target=2 bad=true";
    left_with(&["repl.save"]).pipe(&["play", "--resume"], lines).exits(0);
}

#[test]
fn a_solo_game_still_resumes() {
    let run = left_with(&["solo.save"]).pipe(&["play", "--solo", "--resume"], format!("h\n{}", "1\n".repeat(500)));
    let run = run.exits(0).says("Zoe, your role: Doctor").says("moonrule replay");
    let (news, history) = run.out.split_once("> h\n").unwrap();
    assert!(news.contains("Beto claims that Dani is bad.\n\n== Vote 1 ==") && !news.contains("Eva is dead"), "{news}");
    assert!(history.contains("== Night 1 ==\nEva is dead."), "{history}");
}

#[test]
fn a_narrated_game_still_resumes_with_its_answers_to_undo() {
    let run = left_with(&["narrate.save"]).pipe(&["narrate", "--resume"], "\n\nu\nu\nu\n").exits(0);
    let run = run.says("Now at: Day 1.").says("For Dani: Ana looks bad.").says("SAY     │ Eva is dead.");
    run.says("Now at: Night 1.").says("Caro: protect → Caro").says("Beto · Kill · Whom?");
}

#[cfg(unix)]
#[test]
fn a_party_still_resumes_in_the_middle_of_its_round() {
    let folder = left_with(&["party.save"]);
    let mut table = crate::keyboard::Keyboard::open(&folder, "party --resume");
    table.answer("").sees("Pass the device to Beto").answer("").sees("Beto, your role: Mafia").sees("kill → Eva");
    table.play_out(crate::keyboard::first_item).sees("moonrule replay");
    assert!(table.raw().contains("Eva is dead"));
}

/// A folder with the autosaves that the last release left in one of its own.
pub fn left_by_last_release(inside: &str) -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(Path::new(ROOT).join(LAST_RELEASE).join("autosaves").join(inside)).unwrap().flatten() {
        if let Ok(bytes) = fs::read(entry.path()) {
            folder.write(&format!(".moonrule/{}", entry.file_name().display()), bytes);
        }
    }
    folder
}

#[test]
fn the_last_releases_autosaves_resume_under_their_numbers() {
    let folder = left_by_last_release("");
    let lines = "expect phase day 1\nexpect dead Dani\nexpect Caro role policia\nredo\nexpect phase vote 1";
    folder.pipe(&["play", "--resume", "1"], lines).exits(0);
    let solo = folder.pipe(&["play", "--solo", "--resume"], "h\n").exits(0).says("Zoe, your role: Cop (Town)");
    solo.says("Dani claims Townie.").says("The table eliminates Eva.");
    let narrated = folder.pipe(&["narrate", "--resume"], "u\nu\nu\n").exits(0).says("Vigilante, wake up.");
    narrated.says("Caro · Kill · Whom?").says("Ana · Kill").says("Eva · Check");
    assert!(folder.path(".moonrule/narrate.1.save").exists() && !folder.path(".moonrule/narrate.save").exists());
    folder.run(&["saves"]).exits(0).says("party --resume 2").says("party --resume 1");
}

#[test]
fn a_room_keeps_the_reading_that_its_typed_list_had() {
    let folder = left_by_last_release("pasted");
    folder.play("load .moonrule/solo.save\nsave new.save").exits(0);
    assert!(folder.read("new.save").contains(r#""roles": "mafia civil*2 medico""#));
}

#[cfg(unix)]
#[test]
fn the_last_releases_parties_resume_where_the_device_was() {
    let folder = left_by_last_release("");
    let mut table = crate::keyboard::Keyboard::open(&folder, "party --resume 2");
    table.answer("").sees("Pass the device to Caro");
    let mut table = crate::keyboard::Keyboard::open(&folder, "party --resume 1");
    table.sees("Sara is dead.").answer("").sees("Pass the device to Olga");
}
