//! `save`, `load` and `record`.

use crate::support::Folder;
use crate::tables::{MAFIA, OURS_TOML, SAVED, USELESS_DOCTOR, ours};

#[test]
fn a_loaded_game_goes_on_with_the_same_dice_and_bots() {
    for setup in ["game la-mafia\nplayers 12", "game salem\nplayers 12", "game rpg"] {
        let folder = Folder::new();
        let rest = "next\nnext\nundo 3\nredo\nnext\nnext\nhistory\nlog\nstate";
        let whole = folder.play(&format!("{setup}\nseed 9\nstart\nbot all\nnext\nnext\nsave a.save\n{rest}")).exits(0);
        let resumed = folder.play(&format!("load a.save\nsave a.save\n{rest}")).exits(0);
        let after_saving = |out: &str| out.split_once("Saved to a.save.").unwrap().1.to_owned();
        assert_eq!(after_saving(&whole.out), after_saving(&resumed.out), "{setup}");
    }
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_the_game_is_untouched() {
    let folder = Folder::new();
    folder.play(&format!("{MAFIA}{SAVED}save a.save")).exits(0);
    let good = folder.read("a.save");
    let cases = [
        (good[..good.floor_char_boundary(good.len() / 2)].to_owned(), "truncated"),
        (good.replace("kill Caro", "kill Dani"), "edited"),
        (good.replace("\"moonrule-save\": 2", "\"moonrule-save\": 99"), "format 99, from a newer Moonrule"),
        (good.replacen(',', ";", 1), "damaged at line 2"),
        (MAFIA.to_owned(), "not a saved game"),
    ];
    for (text, cause) in cases {
        folder.write("bad.save", text);
        let run =
            folder.play(&format!("{MAFIA}Beto: kill Eva\nload bad.save\nnext\nexpect dead Eva")).exits(2).says(cause);
        assert_eq!(run.err.lines().count(), 1, "{run:?}");
    }
    folder.write("windows.save", good.replace('\n', "\r\n")).play("load windows.save\nexpect phase day 1").exits(0);
}

#[test]
fn a_save_keeps_its_rules_after_the_pack_is_edited_or_gone() {
    let folder = Folder::new();
    folder
        .write(OURS_TOML.0, OURS_TOML.1)
        .play(&format!("{}Ana: protect Caro\nBeto: kill Caro\nsave a.save", ours()))
        .exits(0);
    folder.write(USELESS_DOCTOR.0, USELESS_DOCTOR.1);
    let across_reload =
        "load a.save\nnext\nexpect dead none\nreload\nexpect dead none\nundo\nredo\nexpect dead Caro\nsave b.save";
    folder
        .play(across_reload)
        .exits(0)
        .says("The pack has changed since")
        .says("Reloaded: rules/ours/roles/medico.rhai");
    for half in ["content", "rules"] {
        std::fs::remove_dir_all(folder.path(half)).unwrap();
    }
    folder.play("load a.save\nnext\nexpect dead none\nload b.save\nexpect dead Caro").exits(0);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = Folder::new();
    folder.play(&format!("{MAFIA}save a.save")).exits(0);
    let old = folder.read("a.save");
    // With a limit on the size of files, writing one fails as it does on a full disk.
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" play --lang en", env!("CARGO_BIN_EXE_moonrule")]);
    let output =
        command.current_dir(folder.path("")).write_stdin(format!("{MAFIA}{SAVED}save a.save")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.save"), "{output:?}");
    assert_eq!(folder.read("a.save"), old);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "a draft was left behind");
}

#[test]
fn neither_save_nor_record_overwrites_some_other_file() {
    let folder = Folder::new();
    let run = folder.write("notes.txt", "mine").play(&format!("{MAFIA}save notes.txt\nrecord notes.txt")).exits(2);
    run.says("is not a save of this game").says("is not an unedited recording");
    assert_eq!(folder.read("notes.txt"), "mine");
}

#[test]
fn another_run_replaces_a_save_or_a_recording_only_if_it_has_made_the_same_moves() {
    let table = "game la-mafia\nseat Ana mafia\nseat Beto medico\nseat Caro civil\nseat Dani civil\nstart";
    for write in ["save one.save", "record one.play"] {
        let (folder, file) = (Folder::new(), write.split(' ').nth(1).unwrap());
        folder.play(&format!("{table}\nAna: kill Dani\n{write}\nundo\nAna: kill Caro\n{write}")).exits(0);
        folder.play(&format!("{table}\nAna: kill Caro\nnext\n{write}")).exits(0);
        let kept = folder.read(file);
        folder.play(&format!("{table}\nAna: kill Dani\nnext\n{write}")).exits(2);
        folder.play(&format!("{table}\n{write}")).exits(2);
        assert_eq!(folder.read(file), kept);
    }
}

#[test]
fn awkward_names_are_refused_at_once_or_survive_a_save_and_a_recording() {
    let folder = Folder::new();
    let seats = "game la-mafia\nseat Ana medico\nseat \"Ana María\" mafia\nseat Íñigo policia\nseat 李 civil\nseat \"all\" civil\nseat next civil\nseat \"a: #b\" civil\nseat dead civil";
    let refused = folder.play(&format!("{seats}\nseat ana\nseat 2\nseat all")).exits(2);
    refused.says("already a player called Ana").says("taken for a seat number").says("needs quotes");
    let night = "start\nana: protect 李\nana maria: kill \"all\"\ninigo: check 2\nnext\nuntil vote\nnext: vote \"a: #b\"\n\"a: #b\",李: vote dead\nnext";
    folder.play(&format!("{seats}\n{night}\nsave a.save\nrecord a.play")).exits(0);
    folder
        .play("load a.save\nexpect dead \"all\" \"dead\"\nundo 5\nredo\nexpect told Íñigo checked target=\"Ana María\"")
        .exits(0);
    folder.run(&["test", "a.play"]).exits(0);
}

#[test]
fn recorded_games_pass() {
    let folder = Folder::new();
    let by_hand = "rig kill-tie Caro\nset vote-tie random\nstep\norder night cut before kill\nput Eva role loco\nrename Dani Dan\nnext\nFito: say 50% # sure\nleave Fito\nuntil vote\nall: vote Beto\nnext";
    let mut games =
        vec![format!("{MAFIA}Beto: kill Caro\n{by_hand}"), "game rpg\nstart\nbot all\nuntil rest 2".to_owned()];
    for (seed, policy) in ["sensible", "random", "blind"].into_iter().enumerate() {
        for pack in ["la-mafia", "salem all-any"] {
            games.push(format!("game {pack}\nseed {seed}\nplayers 10\nstart\nbot all {policy}\nnext\nnext\nauto"));
        }
    }
    for (at, game) in games.iter().enumerate() {
        folder.play(&format!("{game}\nrecord {at}.play")).exits(0);
    }
    folder.run(&["test", "."]).exits(0).says("8 passed, 0 failed");
}

#[test]
fn a_recording_fails_once_the_rule_that_it_shows_changes() {
    let folder = Folder::new();
    folder.write(OURS_TOML.0, OURS_TOML.1).play(&format!("{}{SAVED}record a.play", ours())).exits(0);
    folder.run(&["test", "a.play"]).exits(0);
    folder.write(USELESS_DOCTOR.0, USELESS_DOCTOR.1).run(&["test", "a.play"]).exits(1).says("the dead are: Caro");
}

#[test]
fn a_save_does_not_replace_other_json() {
    let folder = Folder::new();
    folder.write("report.json", "{}").play(&format!("{MAFIA}save report.json")).exits(2).says("not a save of");
    assert_eq!(folder.read("report.json"), "{}");
}
