//! Files as editors really save them give the same result as clean ones.

use crate::support::Folder;

const PACK: &str = "extends = \"la-mafia\"\n\n[event.quiet-night]\nen = \"¡Qué paz!\"\nes = \"¡Qué paz!\"\n";
const SCRIPT: &str = "// Añade un saludo.\nfn before_dawn() {\n    print(\"buenos días\");\n}\n";
const PLAY: &str = "game ours\nseat \"Ana María\" mafia\nseat Íñigo policía\nplayers 5\nroles mafia policia\nstart\n\
    Íñigo: check \"Ana María\"\nnext\nexpect told Íñigo checked target=\"Ana María\" bad=true\nexpect that seat(\"Íñigo\").alive\n";

type Saver = fn(&str) -> Vec<u8>;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
}

const SAVERS: [Saver; 6] = [
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| utf16(text, u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
    |text| text.trim_end().into(),
    |text| text.replace("    ", "\t").replace(" = ", "\t=\t").replace("seat ", "seat\t").into(),
];

fn folder(save: Saver) -> Folder {
    let folder = Folder::new();
    folder
        .write("content/ours/pack.toml", save(PACK))
        .write("rules/ours/ours.rhai", save(SCRIPT))
        .write("game.play", save(PLAY));
    folder
}

#[test]
fn packs_scenarios_and_piped_input_read_the_same_however_they_were_saved() {
    let clean = folder(|text| text.into()).play(PLAY).exits(0).says("¡Qué paz!").says("buenos días");
    for save in SAVERS {
        let folder = folder(save);
        assert_eq!(folder.pipe(&["play"], save(PLAY)), clean);
        folder.run(&["test", "game.play"]).exits(0);
    }
}

#[test]
fn a_save_opens_after_an_editor_has_saved_it_again() {
    let folder = folder(|text| text.into());
    folder.play(&format!("{PLAY}save game.save")).exits(0);
    let (text, clean) = (folder.read("game.save"), folder.play("load game.save\nlog").exits(0).says("¡Qué paz!"));
    let reindented: Saver =
        |text| text.lines().map(|line| format!("\t{}\n", line.trim_start())).collect::<String>().into();
    for save in SAVERS[..5].iter().chain([&reindented]) {
        assert_eq!(folder.write("game.save", save(&text)).play("load game.save\nlog"), clean);
    }
}

#[test]
fn the_play_language_takes_what_word_processors_and_phones_type() {
    let folder = folder(|text| text.into());
    let clean = folder.play(PLAY).exits(0);
    for typed in [
        PLAY.replace('í', "i\u{301}").replace('Í', "I\u{301}").replace('ñ', "n\u{303}"),
        PLAY.replace(' ', "\u{a0}"),
        PLAY.replace("\"Ana María\"", "“Ana María”").replace("\"Íñigo\"", "“Íñigo”"),
        PLAY.replace("\"Ana María\"", "«Ana María»"),
        PLAY.replace("\"Ana María\"", "‘Ana María’").replace("target=‘Ana María’", "target=1"),
        PLAY.replace("game ours", "Game OURS")
            .replace("next", "NEXT")
            .replace("Íñigo: check", "INIGO: Check")
            .replace("expect told", "Expect Told"),
    ] {
        assert_eq!(folder.play(&typed), clean, "{typed}");
    }
}

#[test]
fn another_encoding_is_named_with_its_remedy() {
    let latin1: Saver = |text| text.chars().map(|c| c as u8).collect();
    let unmarked_utf16: Saver = |text| utf16(text, u16::to_le_bytes)[2..].to_vec();
    for save in [latin1, unmarked_utf16] {
        for (path, text) in [("content/ours/pack.toml", PACK), ("rules/ours/ours.rhai", SCRIPT), ("game.play", PLAY)] {
            folder(|text| text.into())
                .write(path, save(text))
                .run(&["test", "game.play"])
                .exits(1)
                .says(path)
                .says("Save it as UTF-8");
        }
    }
}

#[test]
fn what_editors_leave_in_a_pack_is_ignored() {
    let folder = folder(|text| text.into());
    for name in [
        ".DS_Store",
        "._pack.toml",
        "pack.toml~",
        "pack.toml.bak",
        ".pack.toml.swp",
        "#pack.toml#",
        ".#pack.toml",
        "Thumbs.db",
        "roles/.DS_Store",
    ] {
        folder
            .write(&format!("content/ours/{name}"), b"\xff\x00[")
            .write(&format!("rules/ours/{}", name.replace("toml", "rhai")), b"\xff\x00{");
    }
    folder.run(&["test", "game.play"]).exits(0);
}

#[test]
fn a_file_that_would_be_ignored_by_mistake_is_named() {
    for (path, advice) in
        [("rules/ours/more.rhai.txt", "remove the `.txt`"), ("content/ours/more.rhai", "belong under rules/")]
    {
        folder(|text| text.into()).write(path, SCRIPT).run(&["check", "ours"]).exits(1).says(path).says(advice);
    }
}

#[test]
fn a_mistyped_folder_is_refused_rather_than_played_as_empty() {
    Folder::new().run(&["deal", "salem", "--dir", "our-pakcs"]).exits(2).says("no folder our-pakcs");
}
