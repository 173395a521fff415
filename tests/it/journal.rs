//! Whatever a command or a bot does is written down in lines that `undo` and `load` can run again.

use crate::pitfalls::{table, variant};

const TOML: &str = r#"
[property.memo]
type = "text"

[property.bag]
name = "Bag"
type = "counts"

[action.lista]
phase = "night"
instant = true
optional = true

[action.jot]
phase = "night"
instant = true
optional = true
args = [{ name = "text", text = 50 }]
"#;

const RHAI: &str = r#"
fn lista(me) { me.memo = "listed"; }
fn jot(me, text) { me.memo = text; }
fn sensible_jot(me, options) { ["", "a\u0007b", "fine"][me.number % 3] }
fn before_dawn() { let ana = seat(1); ana.memo = `${roll("two words", 1, 1000)}`; }
"#;

/// The expectation holds after these commands, and again in a new process that loads their save.
#[track_caller]
fn comes_back(commands: &str, expectation: &str) {
    let (folder, table) = (variant("la-mafia", TOML, RHAI), table("ours", &["mafia"]));
    folder.play(&format!("{table}{commands}\nexpect {expectation}\nsave a.save")).exits(0);
    folder.play(&format!("load a.save\nexpect {expectation}")).exits(0);
}

#[test]
fn a_text_keeps_its_quotes() {
    comes_back(r#"put Ana memo '6" nail' isn't «long»"#, r#"that Ana.memo == "6\" nail isn't long""#);
    comes_back("put Ana memo '«a»'", r#"that Ana.memo == "«a»""#);
}

#[test]
fn empty_values_and_words_with_spaces_come_back() {
    comes_back("put Ana bag.rope 2\nput Ana bag none", "Ana bag.rope 0");
    comes_back("put Ana \"bag.long rope\" 2", "Ana \"bag.long rope\" 2");
    comes_back("set role.mafia.about=", "playing");
    comes_back("rig two-words 7\nnext", "Ana memo 7");
}

#[test]
fn an_action_may_have_the_id_of_a_spanish_keyword() {
    comes_back("Ana: lista", "Ana memo listed");
}

#[test]
fn a_bot_writes_only_what_a_person_could_type() {
    comes_back("bot 2,3,4\nnext", r#"that Beto.memo == "fine" && Caro.memo == "" && Dani.memo == """#);
}

#[test]
fn a_command_too_long_to_write_down_is_refused() {
    let (folder, table) = (variant("la-mafia", TOML, RHAI), table("ours", &["mafia"]));
    folder.play(&format!("{table}rig two-words{}\nsave a.save", " all".repeat(4000))).exits(2).says("over the limit");
    folder.play("load a.save").exits(0);
}
