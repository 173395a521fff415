//! Several `--set` values, which are checked only once all are in place.

use crate::support::Folder;

const OGRE: [&str; 2] = ["role.ogre.hp=600", "role.ogre.max-hp=600"];

fn with_settings<'a>(command: &[&'a str], settings: [&'a str; 2]) -> Vec<&'a str> {
    [command, &["--set", settings[0], "--set", settings[1]]].concat()
}

#[test]
fn every_command_takes_them_in_either_order() {
    let folder = Folder::new();
    folder.play("game rpg\nstart\nsave old.save").exits(0);
    let commands: [&[&str]; 4] =
        [&["deal", "rpg"], &["play", "rpg"], &["sim", "rpg", "--games", "1"], &["replay", "old.save"]];
    for command in commands {
        folder.run(&with_settings(command, OGRE)).exits(0);
        folder.run(&with_settings(command, [OGRE[1], OGRE[0]])).exits(0);
        folder.run(&with_settings(command, [OGRE[0], "role.ogre.max-hp=599"])).exits(2).says("`hp` is above `max-hp`");
    }
}

#[test]
fn an_option_is_checked_against_the_content_as_it_was_set() {
    let (folder, deal) = (Folder::new(), ["deal", "salem"]);
    folder.run(&with_settings(&deal, ["trials=0", "option.trials.min=0"])).exits(0);
    folder.run(&with_settings(&deal, ["trials=5", "option.trials.max=4"])).exits(2).says("trials must be <= 4");
}

#[test]
fn they_are_saved_recorded_and_amended() {
    let folder = Folder::new();
    let pinned = ["option.trials.min=9", "option.trials.max=9"];
    let settings = ["--set", "role.mayor.name=The \"Boss\", #1", "--set", "option.trials.default=9"];
    let play = [&with_settings(&["play", "salem", "--players", "7"], pinned)[..], &settings].concat();
    folder.pipe(&play, "start\namend 1 game salem classic\nsave game.save\nrecord game.play").exits(0);
    folder.play("load game.save\nexpect that option(\"trials\") == 9\nhelp mayor").exits(0).says("The \"Boss\", #1");
    folder.run(&["test", "game.play"]).exits(0);
}

#[test]
fn a_list_of_settings_is_one_command() {
    let list = format!("set {OGRE:?}");
    let hp = "content(\"role\", \"ogre\").hp";
    Folder::new()
        .play(&format!("game rpg\nstart\n{list}\nexpect that {hp} == 600\nundo\nexpect that {hp} < 600"))
        .exits(0);
    Folder::new().play("game rpg\nset [role.ogre.hp=1]").exits(2).says("several settings are written");
}
