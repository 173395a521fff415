//! Claims, reports and odds: at the REPL, through menus, in other packs, and beside names that clash with ours.

use crate::keyboard::Keyboard;
use crate::pitfalls::variant;
use crate::sim::{json, run};
use crate::support::Folder;
use moonrule::{Lang, Pack};

const TABLE: &str = "seat Ana policia\nseat Beto mafia\nseat Caro mafia\nseat Dani civil\nseat Eva civil\nseat Fito civil\n\
                     seat Gala civil\nseat Hugo civil\nseat Iris civil\nstart\n";

#[test]
fn a_bot_on_trial_pleads_once() {
    let lines = "game salem\nplayers 7\nstart as jailor sheriff doctor escort godfather mafioso jester\nuntil nomination\n\
        Beto: claim sheriff\nAna,Caro,Dani,Eva: nominate Beto\nbot Beto\nnext\nAna: guilty\nnext\nnext\nexpect dead Beto";
    assert_eq!(Folder::new().play(lines).exits(0).out.matches("Beto pleads: ").count(), 1);
}

#[test]
fn odds_give_their_reasons_in_both_languages() {
    let game = format!("game la-mafia\n{TABLE}next\nAna,Beto: claim policia\nnext\nall: vote Ana\nnext\n");
    Folder::new().play(&format!("{game}odds")).exits(0).says("claims Cop, and the dead Ana was the only one");
    let spanish = Folder::new().pipe(&["play", "--lang", "es"], format!("{game}probabilidades Dani Policía"));
    spanish.exits(0).says("Beto dice ser Policía.").says("según Dani").says("ese rol era solo de Ana");
}

#[test]
fn a_refusal_says_what_would_be_legal() {
    let refused = |line: &str| Folder::new().play(&format!("game la-mafia\n{TABLE}next\n{line}"));
    refused("Ana: claim wizard").says("This game's list has: civil, mafia, policia.");
    refused("Ana: report checked target=Beto").says("no `bad`").says("`checked target=WHO bad=true|false`");
    refused("odds Bteo").says("Did you mean `Beto`?");
    refused("odds blocked").says("`blocked` is a secret that no role gives");
}

#[test]
fn every_menu_of_a_report_leads_to_a_line_that_can_be_played_and_saved() {
    let seats = ["seat \"Ana la=otra\" lookout", "seat Beto godfather", "seat Caro investigator", "players 4"];
    let mut game = Pack::built_in("salem").unwrap().start(None, &seats).unwrap();
    for line in ["next", "1: watch Caro", "until day 3"] {
        game.apply(line).unwrap();
    }
    let first = game.question(1, "report", &[], Lang::En).unwrap().unwrap().answers;
    assert_eq!(first[0].name, "Night 1: “Nobody visited Caro.”");
    assert!(game.question(1, "report", &[&first[0].word], Lang::En).unwrap().is_none(), "a real result is one pick");
    for answer in &first {
        let mut words = vec![answer.word.clone()];
        while let Some(next) =
            game.question(1, "report", &words.iter().map(|it| &**it).collect::<Vec<_>>(), Lang::En).unwrap()
        {
            // The second answer adds to a list, and the first ends it.
            words.push(next.answers[usize::from(words.len() < 3).min(next.answers.len() - 1)].word.clone());
        }
        game.apply(&format!("1: report {}", words.join(" "))).unwrap();
    }
    let story = game.story(None, Lang::En).unwrap();
    assert_eq!(story.iter().filter(|told| told.id == "report").count(), first.len());
    assert_eq!(moonrule::Game::load(&game.save().unwrap()).unwrap().story(None, Lang::En).unwrap(), story);
}

#[test]
fn alone_against_bots_one_hears_claims_answers_and_sees_votes_gather() {
    let folder = Folder::new();
    let mut person = Keyboard::open(&folder, "play salem --solo --players 10 --role veteran --seed 1");
    person.answer("").answer("alert").answer("").sees("Day 2").sees(" accuses ");
    person.answer("claim").answer("1").sees("claims Veteran.");
    // The bots have more to say after the person has finished, so the person is asked once more.
    for _ in 0..2 {
        if !person.raw().contains("Nomination 2") {
            person.answer("");
        }
    }
    person.sees(" suspects ").sees("Nominate → ");
}

/// A role as the first release had them written: an event tagged `finding`, and no word about odds or bots.
#[test]
fn a_new_role_is_claimed_reported_faked_and_believed_with_no_bot_script() {
    let toml = "[role.seer]\nside = \"civil\"\n[role.seer.action.gaze]\nstep = \"investigate\"\ntarget = \"living other\"\n\
                tags = [\"investigates\"]\n[event.gazed]\nen = \"{target} is {bad?dark|bright}.\"\nes = \"{target}: {bad?mal|bien}.\"\n\
                tags = [\"finding\"]";
    let rhai = "fn gaze(me, target) { me.tell(\"gazed\", #{ target: target, bad: target.has(\"looks-bad\") }); }";
    let folder = variant("la-mafia", toml, rhai);
    let table = TABLE.replace("policia", "seer");
    folder
        .play(&format!("game ours\n{table}Ana: gaze Beto\nnext\nexpect that Ana.chance(Beto, \"mafia\") > 80"))
        .exits(0);
    let matches = |condition: &str| {
        let line = "sim ours --players 9 --roles mafia*2,seer*3 --games 30 --seed 1 --json --where";
        json(&run(&folder, line, &[condition]).exits(0))["matches"].as_u64().unwrap()
    };
    let has_reported = |who: &str| {
        format!(
            "let all = false; for it in claimants(\"seer\").only(\"{who}\") {{ all = all || !it.owes_result(); }} all"
        )
    };
    assert!(matches(&has_reported("seer")) > 10);
    assert!(matches(&has_reported("mafia")) > 0);
}

#[test]
fn a_replaced_sensible_function_decides_for_every_bot() {
    let folder = variant("salem", "", "fn sensible_guilty(me, options) { false }");
    let report = json(&run(&folder, "sim ours --players 7 --games 20 --seed 1 --json", &[]).exits(0));
    assert_eq!(report["metrics"]["acquittal-rate"]["mean"], 100.0);
}

#[test]
fn a_comparison_says_whether_it_holds_with_other_bots() {
    let folder = variant(
        "la-mafia",
        "",
        "fn commit_kill(target, kill) { target.kill(); seats(\"living civil\").last?.kill(); }",
    );
    let line = "sim ours --against la-mafia --players 9 --roles mafia*2,policia,medico --games 60 --seed 1 --skills";
    let report = json(&run(&folder, line, &["--json"]).exits(0));
    assert_eq!(report["differences"]["sides"]["mafia"]["direction"], "holds");
    assert_eq!(report["skills"]["weak"]["bots"], "weak");
    assert_ne!(report["skills"]["weak"]["actions"], report["skills"]["strong"]["actions"]);
    run(&folder, "sim ours --bots blind --skills", &[]).exits(2).says("needs bots that reason");
}
