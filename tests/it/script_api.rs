//! Corners of the script API where the answer could mislead.

use crate::pitfalls::{table, variant};
use crate::support::Folder;

#[test]
fn code_that_is_switched_off_still_declares_what_it_uses() {
    let uses = "seat(1).pend(\"curse\", #{ depth: 1 }); seat(1).trigger(\"omen\"); roll(\"fate\", 1, 6); helper();";
    let rest =
        "fn commit_curse(target, curse) { curse.depth; } fn on_omen(seat) {} fn helper() { effects(\"curse\"); }";
    for off in [
        format!("const ON = false; if ON {{ {uses} }}"),
        format!("return; {uses}"),
        format!("while false {{ {uses} }}"),
    ] {
        let folder = variant("la-mafia", "", &format!("fn before_dawn() {{ {off} }}\n{rest}"));
        folder.play(&(table("ours", &["mafia"]) + "rig fate 3\nnext\nexpect phase day 1")).exits(0);
    }
}

#[test]
fn a_typed_expression_declares_its_own_dice_effects_and_fields() {
    let lines = "expect that roll(\"x\", 1, 6) in 1..=6\nexpect that pick(\"y\", [7]) == 7\n\
        expect that seat(1).pend(\"fresh\").kind == \"fresh\"\nexpect that #{ brand_new: 2 }.brand_new == 2";
    Folder::new().play(&(table("la-mafia", &["mafia"]) + lines)).exits(0);
    Folder::new()
        .play(&(table("la-mafia", &["mafia"]) + "eval effects(\"fresh\")"))
        .exits(2)
        .says("no script records it");
}

const BOARD: &str = "kind.colour = {}\ncolour.blue = {}\ncolour.dark-red = {}\n\
    property.board = { name = \"board\", type = \"counts\", of = \"colour\", on = \"game\" }\n\
    property.hand = { name = \"hand\", type = \"list\", of = \"colour\" }";

#[test]
fn the_games_counts_start_at_zero_however_they_are_written() {
    let rhai = "fn before_dawn() { game.board.blue += 1; game.board[\"blue\"] += 1; game[\"board.blue\"] += 1; game.board.dark_red += 5; }";
    let lines = "expect that [game.board.blue, game[\"board.blue\"], game.board[\"blue\"]] == [0, 0, 0]\n\
        expect that game.board.is_empty()\nnext\nexpect game board.blue 3\nexpect game board.dark-red 5";
    variant("la-mafia", BOARD, rhai).play(&(table("ours", &["mafia"]) + lines)).exits(0);
    variant("la-mafia", BOARD, "fn before_dawn() { game.board.bleu; }").run(&["check", "ours"]).exits(1).says("`bleu`");
    Folder::new().play(&(table("la-mafia", &["mafia"]) + "eval game[\"can-vote\"]")).says("belongs to a seat");
}

#[test]
fn nothing_is_no_item_of_a_list() {
    for write in ["me.hand.push([].pop());", "me.hand += ();", "me.hand = [\"blue\", ()];"] {
        let folder = variant("la-mafia", BOARD, &format!("fn before_dawn() {{\n let me = seat(1);\n {write}\n}}"));
        folder.play(&(table("ours", &["mafia"]) + "next")).exits(1).says("ours.rhai:3").says("found nothing");
    }
}

#[test]
fn asking_for_a_function_that_is_not_there_gives_real_names() {
    let says = |call: &str| {
        variant("la-mafia", "", &format!("fn before_dawn() {{ seat(1).{call}; }}")).run(&["check", "ours"]).exits(1)
    };
    let unknown = says("ask(\"nothing_here\")").says("unknown function `nothing_here`").says("is_whole");
    assert!(!unknown.out.contains("order_night") && !unknown.err.contains("order_night"));
    says("ask(\"inherti\")").says("Did you mean `inherit`?");
    says("ask(\"inherit\", 1)").says("2 argument(s), counting the seat, and it is written: inherit(me)");
}

#[test]
fn json_is_read_and_the_replaced_text_functions_work() {
    let lines = "expect that parse_json(`{\"id\": [1, null, true, \"ñ\"]}`).id == [1, (), true, \"ñ\"]\n\
        expect that { let s = \"aXa\"; s.replace('a', \"bb\"); s.replace(\"X\", \"\"); s.pad(7, \"ñy\"); s == \"bbbbñyñ\" }\n\
        expect that { let a = [1]; a.pad(3, 0); a.pad(-1, 9); a == [1, 0, 0] }";
    Folder::new().play(&(table("la-mafia", &["mafia"]) + lines)).exits(0);
}
