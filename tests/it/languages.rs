//! A pack says which languages its text is in, and may add any.

use crate::support::Folder;
use moonrule::{Lang, Pack};

const FRENCH: &str = r#"
    extends = "la-mafia"
    languages = ["fr"]
    [role.policia]
    name.fr = "Commissaire"
    [role.mafia]
    name.fr = "Mafieux"
    [role.medico.action.protect]
    needs = { fr = "Pas ce soir" }
    who = "living mafia"
    [event.checked]
    fr = "{target} est {bad?louche|honnête}."
"#;
const NIGHT: &str =
    "game x\nseat Ana policia\nseat Beto mafia\nseat Caro medico\nseat Dani civil\nseat Eva civil\nstart\n";

fn pack(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("content/x/pack.toml", text);
    folder
}

#[test]
fn a_pack_is_warned_only_of_the_languages_that_it_says_it_has() {
    let check = |languages: &str| {
        let role = "[role.nuevo]\nside = 'civil'\nname.es = 'Nuevo'\nabout = 'Nada.'";
        pack(&format!("extends = 'la-mafia'\n{languages}\n{role}")).run(&["check", "x"]).exits(0)
    };
    check("").says("no English").says("1 warning(s)");
    check("languages = ['es']").says("0 warning(s)");
    check("languages = ['es', 'fr']").says("has no `fr`").says("1 warning(s)");
}

#[test]
fn packs_with_different_languages_combine_and_each_speaks_for_itself() {
    let folder = pack(FRENCH);
    let role = "[role.nuevo]\nside = 'civil'\nname.es = 'Nuevo'\nabout.es = 'Nada.'";
    folder.write("content/y/pack.toml", format!("extends = 'la-mafia'\nlanguages = ['es']\n{role}"));
    folder.write("content/z/pack.toml", "extends = ['x', 'y']");
    folder.run(&["check", "z"]).exits(0).says("0 warning(s)");
    folder.run(&["show", "z", "nuevo", "--lang", "fr"]).exits(0).says("Nada.");
}

#[test]
fn players_pick_a_language_and_the_rest_falls_back_to_english() {
    let folder = pack(FRENCH);
    let lines = format!("{NIGHT}Ana: check Beto\nnext\nstate\nsave a.save\n");
    folder.pipe(&["play", "--lang", "FR"], &lines).exits(0).says("Beto est louche.").says("Mafieux").says("Night 1");
    folder.pipe(&["play", "--lang", "fr"], format!("{NIGHT}Caro: protect Ana\n")).says("Pas ce soir");
    assert!(!folder.play(&lines).exits(0).out.contains("Mafieux"));

    let elsewhere = Folder::new();
    elsewhere.write("a.save", folder.read("a.save"));
    elsewhere.play("load a.save\nlanguage fr\nlog\n").exits(0).says("Beto est louche.");
    folder.play("game x\nseat Ana Commissaire\n").exits(0);
    folder.run(&["list", "--lang", "zz"]).exits(2).says("not a language's code");
}

#[test]
fn a_misspelt_language_is_reported() {
    for (right, slip, words) in [
        ("name.fr = \"Commissaire\"", "name.ft = \"Commissaire\"", "unknown key `ft`"),
        ("name.fr = \"Commissaire\"", "name.de = \"Kommissar\"", "list it in pack.toml"),
        ("fr = \"{target}", "fre = \"{target}", "Did you mean `fr`?"),
        ("{target} est", "{cible} est", "gives no `cible`"),
        ("[\"fr\"]", "[\"fr\", \"español\"]", "Did you mean `es`?"),
        ("[\"fr\"]", "[]", "from 1 to 32 languages"),
    ] {
        pack(&FRENCH.replace(right, slip)).run(&["check", "x"]).exits(1).says(words);
    }
}

#[test]
fn programs_list_and_pick_languages() {
    let (pack, french) = (Pack::from_files("x", [("content/x/pack.toml", FRENCH)]).unwrap(), "fr".parse().unwrap());
    assert_eq!(pack.languages(), [Lang::En, Lang::Es, french]);
    let game = pack.start(None, &["seat Ana policia", "players 6"]).unwrap();
    let role = |lang| game.view(Some(1), lang).unwrap().seats[0].role.clone().unwrap().name;
    assert_eq!([role(french), role(Lang::Es)], ["Commissaire", "Policía"]);
    assert_eq!(role("de".parse().unwrap()), role(Lang::En));
    assert_eq!(serde_json::to_string(&[Lang::Es, french]).unwrap(), r#"["es","fr"]"#);
}

#[test]
fn a_translation_that_says_less_than_another_is_warned_of() {
    for (sentence, warning) in [
        ("{target} est louche.", "the `fr` sentence of `checked` leaves out `{bad?...}`"),
        ("C'est {bad?louche|honnête}.", "the `fr` sentence of `checked` leaves out `{target}`"),
    ] {
        let folder = pack(&FRENCH.replace("{target} est {bad?louche|honnête}.", sentence));
        folder.run(&["check", "x"]).exits(0).says(warning).says("content/x/pack.toml");
    }
    let titled = pack("extends = 'la-mafia'\nphase.day.title = { en = 'Daytime', es = 'Día {round}' }");
    titled.run(&["check", "x"]).exits(0).says("the `en` sentence of `day` leaves out `{round}`");
    assert!(!pack(FRENCH).run(&["check", "x"]).exits(0).out.contains("leaves out"));
}
