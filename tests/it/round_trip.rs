//! Whatever is accepted can be saved and loaded, and the words for "none" and for players mean what they did.

use crate::support::Folder;
use crate::tables::{MAFIA, OURS_TOML, ours};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// La Mafia with a property and an option of every type, and an action that takes a text.
fn pack_with(card: &str) -> Folder {
    let (folder, mut toml) = (Folder::new(), OURS_TOML.1.to_owned());
    toml += &format!("[kind.card]\nname = 'Card'\n[card.ace]\nname = 'Ace'\n[card.{card}]\nname = 'Other'\n");
    for (id, keys) in TYPES {
        toml += &format!("[property.{id}]\nname = '{id}'\n{keys}\n[option.{id}]\nname = '{id}'\n{keys}\n");
    }
    toml += "[action.note]\nname = 'Note'\nphase = 'night'\ninstant = true\noptional = true\nslot = 'note'\n";
    toml += "args = [{ name = 'text', text = 80 }]\n[event.noted]\nen = '<{text}> {who} {all}'\n";
    let script = "fn note(me, text) { announce(\"noted\", #{ text: text, who: me.one_seat, all: me.some_seats }); }";
    folder.write(OURS_TOML.0, toml).write("rules/ours/note.rhai", script);
    folder
}

fn pack() -> Folder {
    pack_with("nada")
}

const TYPES: [(&str, &str); 15] = [
    ("flag", "type = 'bool'"),
    ("amount", "type = 'int'"),
    ("remark", "type = 'text'"),
    ("colour", "one-of = ['red', 'none']"),
    ("one-seat", "type = 'seat'"),
    ("some-seats", "type = 'seats'"),
    ("one-card", "type = 'card'"),
    ("hook", "type = 'function'"),
    ("anything", "type = 'table'"),
    ("texts", "type = 'list'\nof = 'text'"),
    ("queue", "type = 'list'\nof = 'seat'"),
    ("hand", "type = 'list'\nof = 'card'"),
    ("amounts", "type = 'list'\nof = 'int'"),
    ("by-text", "type = 'counts'\nof = 'text'"),
    ("by-card", "type = 'counts'\nof = 'card'"),
];

#[rustfmt::skip]
const PIECES: [&str; 48] = [
    "'", "'", "\"", "‘", "’", "“", "«", ",", ",", " ", " ", "\t",
    "#", ":", "=", "[", "]", ".", "\\", "-", "_", "1", "2", "-3",
    "none", "nada", "nadie", "all", "game", "next", "dead", "yes", "red", "ace", "Ana", "'Tano",
    "e", "\u{301}", "\u{338}", "\u{a0}", "\u{200b}", "\u{200e}", "\u{fe0f}\u{20e3}", "\u{3164}", "👩\u{200d}🚀", "İ", "李", "\u{1b}",
];

struct Typist(Xoshiro256PlusPlus);

impl Typist {
    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    fn text(&mut self) -> String {
        (0..=self.below(3)).map(|_| PIECES[self.below(PIECES.len())]).collect()
    }

    fn word(&mut self) -> String {
        match self.below(5) {
            0 => self.text(),
            1 => format!("'{}'", self.text()),
            2 => format!("\"{}\"\"{}\"", self.text(), self.text()),
            _ => format!("\"{}\"", self.text()),
        }
    }

    fn name(&mut self) -> String {
        if self.below(3) == 0 { self.word() } else { format!("\"{}\"", self.text()) }
    }

    fn value(&mut self) -> String {
        let item = |typist: &mut Typist| match typist.below(4) {
            0 => typist.word(),
            1 => ["none", "nada", "ace", "yes", "red"][typist.below(5)].to_owned(),
            _ => (1 + typist.below(6)).to_string(),
        };
        if self.below(2) == 0 {
            self.word()
        } else {
            (0..=self.below(3)).map(|_| item(self)).collect::<Vec<_>>().join(",")
        }
    }

    fn command(&mut self) -> String {
        let (seat, id) = (1 + self.below(6), TYPES[self.below(TYPES.len())].0);
        match self.below(12) {
            0 => format!("rename {seat} {}", self.name()),
            1 => format!("{seat}: note {}", self.word()),
            2 => format!("set {id} {}", self.value()),
            3 => format!("rig kill-tie {}", self.value()),
            4 => format!("put {seat} \"by-text.\"{} 2", self.word()),
            _ => format!("put {seat} {id} {}", self.value()),
        }
    }
}

#[test]
fn awkward_names_texts_and_values_survive_a_save_and_a_recording() {
    let ids = TYPES.map(|(id, _)| id);
    let properties = ids.map(|id| format!("seat(n)[\"{id}\"]")).join(", ");
    let options = ids.map(|id| format!("option(\"{id}\")")).join(", ");
    let dump = format!(
        "eval 111111\neval [1, 2, 3, 4, 5, 6].map(|n| [{properties}])\neval [{options}]\nstate\nlog\nhistory\neval 111111\n"
    );
    let (folder, mut accepted) = (pack(), 0);
    for seed in 0..12 {
        let mut typist = Typist(Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut lines = String::from("game ours\n");
        lines.extend((0..8).map(|_| format!("seat {}\nset remark {}\n", typist.name(), typist.value())));
        lines += "players 6\nstart\n";
        lines.extend((0..150).map(|_| typist.command() + "\n"));
        let run = folder.play(&format!("{lines}save {seed}.save\nrecord {seed}.play\n{dump}"));
        let loaded = folder.play(&format!("load {seed}.save\n{dump}")).exits(0);
        let [before, after] = [&run, &loaded].map(|run| run.out.split("111111").nth(1).unwrap());
        assert_eq!(before, after, "seed {seed}");
        accepted += 169 - run.err.lines().count();
    }
    assert!(accepted > 750, "only {accepted} commands were accepted");
    folder.run(&["test", "."]).exits(0).says("12 passed, 0 failed");
}

#[test]
fn a_name_with_an_apostrophe_stays_in_a_list() {
    let seats = "game ours\nseat \"'Tano\"\nseat Tano\nseat \"Lu'\"\nplayers 2\nstart\n";
    let folder = pack();
    folder.play(&format!("{seats}put 2 some-seats 1,3\nput 2 queue 3,1\nput 2 hand none\nsave a.save")).exits(0);
    let checks = "expect 2 some-seats 1,3\nexpect 2 queue 3,1\nexpect that Tano.hand.len == 0";
    folder.play(&format!("load a.save\n{checks}")).exits(0);
}

#[test]
fn names_that_look_blank_or_like_another_are_refused_wherever_they_are_typed() {
    let folder = Folder::new();
    for name in ["Ana\u{200e}", "Ana\u{fe0f}", "\u{410}na", "\u{3164}", "\u{2800}"] {
        let before =
            format!("game la-mafia\nseat Ana\nseat Beto\nexpect refused seat {name}\nexpect refused rename 2 {name}");
        folder.play(&format!("{before}\n{MAFIA}expect refused rename 2 {name}")).exits(0);
        folder.run(&["play", "la-mafia", "--names", &format!("Ana,{name}")]).exits(2);
    }
    folder.pipe(&["narrate", "la-mafia"], "Ana, \u{3164}\n").says("U+3164");
    folder
        .play("game la-mafia\nseat \u{410}na\nplayers 4\nstart\nsave a.save\nload a.save\nexpect alive Ana-2")
        .exits(0);
}

#[test]
fn a_keycap_in_a_name_does_not_take_over_a_seat_number() {
    let seats = "game la-mafia\nseat Ana mafia\nseat 1\u{fe0f}\u{20e3} civil\nplayers 3\nstart";
    Folder::new().play(&format!("{seats}\nexpect 1 role mafia\nexpect 1\u{fe0f}\u{20e3} role civil")).exits(0);
}

#[test]
fn every_word_for_none_holds_in_values_lists_and_fields() {
    let folder = pack_with("king");
    for word in ["none", "nadie", "Ninguno", "nada", "[]"] {
        let put = format!("put Ana one-seat Beto\nput Ana one-seat {word}\nexpect that Ana.one_seat == ()");
        let told = format!("Ana: note hi\nexpect told Ana noted who={word} all={word}");
        folder.play(&format!("{}{put}\n{told}\nexpect dead {word}", ours())).exits(0);
    }
}

#[test]
fn a_player_or_an_id_called_nada_is_still_meant() {
    let (folder, table) = (pack(), ours().replace("Eva", "nada").replace("Fito", "\"ninguno\""));
    let empty = "Ana: note hi\nexpect untold Ana noted who=nada\nexpect untold Ana noted all=ninguno";
    let put =
        "put Ana one-seat nada\nexpect Ana one-seat 5\nput Ana one-card nada\nexpect that Ana.one_card == \"nada\"";
    let killed = "expect dead ninguno\nBeto: kill nada\nnext\nexpect dead nada";
    folder.play(&format!("{table}{empty}\n{put}\n{killed}\nsave a.save\nload a.save\nexpect dead nada")).exits(0);
    folder.play(&format!("{}Ana: note hi\nexpect untold Ana noted who=nada", ours())).exits(0);
}
