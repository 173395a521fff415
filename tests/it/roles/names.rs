//! A pack that was written before these mechanisms may have used any of their names.

use super::table;
use crate::pitfalls::variant;
use crate::support::Folder;

const ROLES: &str = "medico mafia civil civil civil";

#[test]
fn functions_with_the_new_names_stay_the_packs_own() {
    let rhai = r#"
        fn grant(who, what) { 1 }
        fn revoke(who, what) { 2 }
        fn learn(me, who, what) { 3 }
        fn card(who) { 4 }
        fn change_side(who, side) { 5 }
        fn interrupt_data() { 6 }
        fn tally_all(votes) { 7 }
        fn say(me, text) {
            print(grant(me, "a") + revoke(me, "b") + learn(me, me, "c") + card(me) + change_side(me, "d") + interrupt_data() + tally_all(acts()));
        }"#;
    let folder = variant("la-mafia", "", rhai);
    folder.play(&(table("ours", ROLES) + "next\nAna: say Hi")).exits(0).says("28\n");
    folder.run(&["check", "ours", "--play", "2"]).exits(0);
}

#[test]
fn properties_tags_and_kinds_with_the_new_names_keep_their_meaning() {
    let toml = r#"
        property = { like.type = "text", thinks.type = "int", knows.type = "int", deal.type = "int", card.type = "int" }
        role.medico = { like = "tea", thinks = 1, knows = 2, deal = 3, card = 4 }
        role.mafia.tags = ["neighbour", "one-shot"]
        kind.modifier.field.bonus.type = "int"
        modifier.sharp = { name = "Sharp", bonus = 5 }"#;
    let rhai = "fn say(me, text) { print([me.like, me.thinks, me.knows, me.deal, me.card, content(\"modifier\", \"sharp\").bonus]); }";
    let lines = "expect that Dani.seats(\"neighbour one-shot\") == seats(\"mafia\")\nnext\nAna: say Hi";
    variant("la-mafia", toml, rhai).play(&(table("ours", ROLES) + lines)).exits(0).says(r#"["tea", 1, 2, 3, 4, 5]"#);
}

#[test]
fn a_pack_called_forum_stands_alone_and_a_player_may_be_called_referee() {
    let folder = Folder::new();
    folder.write("content/forum/pack.toml", "extends = 'la-mafia'");
    let start = table("forum", ROLES).replace("Ana", "Referee");
    folder.play(&(start + "referee: protect Caro\nreferee: pass\nBeto: kill Caro\nnext\nexpect dead Caro")).exits(0);
}
