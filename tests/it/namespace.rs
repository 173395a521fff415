//! All packs share one set of names. A clash is an override, or an error that says what to rename.

use crate::pitfalls::variant;
use crate::support::Folder;

fn is_refused(base: &str, toml: &str, rhai: &str, says: &[&str]) {
    let run = variant(base, toml, rhai).run(&["check", "ours"]).exits(1);
    says.iter().fold(run, |run, text| run.says(text));
}

#[test]
fn the_later_packs_function_wins_however_it_is_written_and_can_call_the_earlier() {
    let claims = |rhai: &str| {
        let run =
            variant("salem", "", rhai).run(&["sim", "ours", "--players", "7", "--games", "5", "--seed", "1", "--json"]);
        let report: serde_json::Value = serde_json::from_str(&run.exits(0).out).unwrap();
        report["actions"]["claim"]["count"].as_u64().unwrap_or(0)
    };
    assert_eq!(claims("fn speaks_up(me) { false }"), 0);
    assert_eq!(claims("private fn speaks_up(me) { false }"), 0);
    assert_eq!(claims("// like fn base(x)\nfn speaks_up(me) { base(me) }"), claims(""));
    assert!(claims("") > 0);
}

#[test]
fn a_second_declaration_merges_with_the_first() {
    let folder = variant("rpg", "[property.gold]\ndefault = 7", "");
    folder.play("game ours\nstart\nexpect that party().gold == 7").exits(0);
}

#[test]
fn a_function_that_would_hide_one_of_ours_says_what_to_rename() {
    is_refused("la-mafia", "", "fn honest() { 1 }", &["rules/ours/ours.rhai:1", "own `honest()`. Rename it"]);
    is_refused("la-mafia", "", "fn announce(event, fields) {}", &["own `announce(event, fields)`"]);
    is_refused("la-mafia", "", "fn base(n) { n }", &["rules/ours/ours.rhai:1", "Rename this one"]);
    let action = "[action.learn]\nphase = 'day'\ninstant = true\ntarget = 'living'";
    is_refused("la-mafia", action, "fn learn(me, target) {}", &["`me.learn(who, what)`", "`run = \"my_learn\"`"]);
}

#[test]
fn a_function_may_have_one_of_our_names_if_no_call_could_mean_both() {
    let folder = variant("la-mafia", "", "fn card(who) { 4 }\nfn say(me, text) { print(`${card(me)} ${me.card()}`); }");
    folder.play("game ours\nseat Ana medico\nplayers 6\nstart\nnext\nAna: say Hi").exits(0).says("4 medico");
}

#[test]
fn an_id_that_every_pack_has_says_what_to_rename() {
    for kind in ["modifier", "ending", "sim-report", "languages"] {
        let toml = format!("[kind.{kind}]\nname = 'Ours'\n[{kind}.first]\nname = 'First'");
        is_refused("la-mafia", &toml, "", &["content/ours/pack.toml:2", &format!("to `my-{kind}`")]);
    }
    for property in ["like", "thinks", "knows", "deal", "neighbour"] {
        let toml = format!("[property.{property}]\nname = 'Ours'");
        is_refused("la-mafia", &toml, "", &["content/ours/pack.toml:2", &format!("to `my-{property}`")]);
    }
    is_refused("la-mafia", "role.mafia.tags = ['neighbour']", "", &["to `my-neighbour`"]);
    let action = "[action.claim]\nname = 'Claim'\nphase = 'day'\nrun = false";
    is_refused("la-mafia", action, "", &["content/ours/pack.toml:2", "Give this action or its tag another id"]);
}

#[test]
fn no_pack_can_be_called_common_but_its_files_can_be_replaced() {
    let (folder, lines) = (Folder::new(), "game la-mafia\nseat Ana policia+one-shot\nplayers 6\nstart\nactions Ana");
    folder.write("content/common/modifiers.toml", "[modifier.one-shot]\neach-action.uses = 3");
    folder.play(&format!("{lines}\nsave a.save")).exits(0).says("(x3)");
    folder.write("content/common/pack.toml", "").play(lines).says("Rename this pack's folders");
    // The save carries the common files that it was played under.
    Folder::new().write("a.save", folder.read("a.save")).play("load a.save\nactions Ana").exits(0).says("(x3)");
}
