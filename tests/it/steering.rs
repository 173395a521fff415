//! Going back, changing the past, cheating and handing seats to bots.

use crate::support::{Folder, Run};
use crate::tables::{MAFIA, SAVED};

fn after_start(lines: &str) -> Run {
    Folder::new().play(&format!("{MAFIA}{lines}"))
}

#[test]
fn undo_and_redo_walk_the_history() {
    let run = after_start(&format!(
        "{SAVED}undo 2\nexpect phase night 1\nhistory\nredo 2\nexpect told Caro checked bad=true"
    ));
    run.exits(0).says("11  Caro: check Beto  # undone");
    after_start(&format!("{SAVED}undo\nAna: pass\nredo")).exits(2).says("nothing to redo");
    after_start("undo 99\nexpect phase night 1").exits(2).says("7 command(s) to undo").says("ok");
}

#[test]
fn undo_brings_back_a_game_that_was_replaced() {
    after_start(&format!("{SAVED}game salem\nundo\nexpect phase day 1")).exits(0);
}

#[test]
fn amend_replays_the_rest_under_the_new_choice() {
    let run = after_start(&format!("{SAVED}amend 9 Ana: protect Dani\nexpect dead Caro\nexpect phase day 1"));
    run.exits(0).says("Command 9 was `Ana: protect Caro`");
}

#[test]
fn amend_stops_at_the_first_command_that_is_no_longer_legal() {
    let run = after_start(&format!("{SAVED}next\nCaro: vote Beto\nnext\namend 9 Ana: pass\nexpect phase vote 1"));
    run.exits(0).says("Stopped before command 14, `Caro: vote Beto`");
    let refused = after_start(&format!("{SAVED}amend 9 Ana: kill Caro\namend 40 next\nexpect dead none")).exits(2);
    refused.says("Ana cannot `kill`").says("there is no command 40").says("ok");
}

#[test]
fn a_moved_step_changes_the_outcome() {
    let night = "put Eva role trabajadora\nEva: block Beto\nBeto: kill Caro\nnext\nexpect dead none\nundo";
    after_start(&format!("{night}\norder night block after kill\nnext\nexpect dead Caro"))
        .exits(0)
        .says("kill, block, cut");
    after_start("order night blok after kill").exits(2).says("Did you mean `block`?");
}

#[test]
fn a_night_taken_step_by_step_ends_as_it_would_at_once() {
    let run = after_start(&format!(
        "Beto: kill Caro\nstep\nexpect refused Ana: protect Caro\n{}expect dead Caro\nexpect phase day 1",
        "step\n".repeat(7)
    ));
    run.exits(0).says("Step study\n  Nothing happens.\nNext step: block").says("Beto uses `kill` on Caro.");
}

#[test]
fn auto_stops_for_people_only() {
    let run = after_start("bot all\nbot Ana off\nauto\nexpect phase night 1\nbot Ana random\nauto").exits(0);
    run.says("Waiting for Ana.").says("The game is over");
}

#[test]
fn the_playtesters_cheats_take_effect_and_can_be_undone() {
    let tie =
        "set vote-tie random\nrig vote-tie Fito\nuntil vote\nAna: vote Dani\nBeto: vote Fito\nnext\nexpect dead Fito";
    after_start(&format!("{tie}\nrename Eva Eve\nleave Eve\nexpect dead Fito Eve\nundo 2\nexpect alive Eva")).exits(0);
    Folder::new().play("game rpg\nstart\nput knight hp 9999\nexpect that knight.hp == knight.max_hp").exits(0);
}

#[test]
fn eval_changes_nothing() {
    after_start("eval Ana.kill(); seats(\"dead\")\nexpect dead none").exits(0).says("[Ana]");
    after_start("eval seatz(\"dead\")").exits(2).says("seats");
}

#[test]
fn a_whole_sitting_works_in_spanish_and_is_kept_in_ids() {
    let lines = "juego la-mafia\nasiento Ana médico\nasiento Beto mafia\nasiento Caro civil\nasiento Dani civil\nasiento Eva civil\nempezar\nAna: proteger Caro\nBeto: matar Caro\nsiguiente\ncomprobar muertos nadie\nenmendar 8 Ana: proteger Eva\ncomprobar muertos Caro\ndeshacer\nrehacer\nporque Caro\nhistorial\nguardar a.save\ncargar a.save\nayuda\nsalir";
    let folder = Folder::new();
    let run = folder.pipe(&["play", "--lang", "es"], lines).exits(0);
    run.says("Beto usa `matar` sobre Caro.").says("8   Ana: proteger Eva").says("Preparar");
    assert!(folder.read("a.save").contains("Ana: protect Eva"));
}
