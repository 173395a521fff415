//! Deals that are over from the start, or that end in round 1 with nobody dead.

use crate::support::Folder;
use crate::tables::{OURS_TOML, ours};
use serde_json::Value;

const ONLY_TOWN: [&str; 3] = ["salem", "--roles", "sheriff,doctor,lookout,medium"];
const WARNING: &str = "round 1 with nobody dead";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_deal_stands_with_a_warning() {
    let folder = Folder::new();
    let dealt = folder.run(&[&["deal"], &ONLY_TOWN[..]].concat()).exits(0);
    assert!(dealt.out.contains("Sheriff") && dealt.err.contains(WARNING), "{dealt:?}");
    let play = [&["play"], &ONLY_TOWN[..]].concat();
    folder.pipe(&play, "start\nexpect phase day 1\nnext\nnext\nexpect winners 1 2 3 4").exits(0).says(WARNING);
    folder.pipe(&[&play[..], &["--lang", "es"]].concat(), "empezar").exits(0).says("aviso: con este reparto");
}

#[test]
fn a_game_can_be_over_from_the_start() {
    let folder = Folder::new();
    folder.write(OURS_TOML.0, OURS_TOML.1).write("rules/ours/ours.rhai", "fn on_start() { finish(\"civil\"); }");
    folder.play(&ours()).exits(0).says("warning: with this deal the game is over from the start.");
    folder.run(&["deal", "ours"]).exits(0).says("over from the start");
    assert_eq!(json(&folder.run(&["sim", "ours", "--games", "3", "--json"]).exits(0).out)["walkovers"], 3);
}

#[test]
fn the_shipped_lists_have_none() {
    let tables = (4..=15).flat_map(|players| ["salem", "la-mafia"].map(|pack| format!("{pack} --players {players}")));
    for table in tables.chain(["rpg".into()]) {
        let line = format!("deal {table} --seed 1 --count 3");
        assert_eq!(Folder::new().run(&line.split(' ').collect::<Vec<_>>()).exits(0).err, "", "{table}");
    }
}

#[test]
fn deal_marks_each_one_among_many() {
    let run = Folder::new()
        .run(&[
            "deal",
            "salem",
            "--roles",
            "sheriff,doctor,medium,spy|mafioso",
            "--count",
            "12",
            "--seed",
            "1",
            "--json",
        ])
        .exits(0);
    let deals: Vec<Value> = run.out.lines().map(json).collect();
    assert!(deals.iter().all(|deal| deal["walkover"] == deal["roles"].to_string().contains("spy")));
    let walkovers: Vec<_> = deals.iter().filter(|deal| deal["walkover"] == true).collect();
    run.says(&format!("{} of 12 deals are walkovers. The first has seed {}:", walkovers.len(), walkovers[0]["seed"]));
}

#[test]
fn sim_counts_them_in_every_report() {
    let folder = Folder::new();
    let sim = ["sim", "salem", "--mode", "all-any", "--players", "4", "--games", "150", "--seed", "1", "--jobs", "2"];
    let matching = ["--where", "game.round == 1 && !exists(\"dead\")", "--json"];
    let report = json(&folder.run(&[&sim[..], &matching].concat()).exits(0).out);
    let count = &report["walkovers"];
    assert!(count.as_u64() > Some(0) && *count == report["matches"], "{report}");

    let warning = format!("{count} of 150 games of salem were walkovers");
    let run = folder.run(&[&sim[..], &["--html", "page.html"]].concat()).exits(0).says(&warning);
    assert!(run.out.contains(&format!("Walkovers  {count} (")), "{run:?}");
    assert!(folder.read("page.html").contains(&warning));
}

/// It would tell them what the others hold.
#[test]
fn players_are_not_warned() {
    for command in [&["narrate"][..], &["play", "--solo"]] {
        let names = if command.len() == 1 { "Ana,Beto,Caro,Dani" } else { "Ana" };
        let table = ["--names", names, "--players", "4"];
        let folder = Folder::new();
        let run = folder.pipe(&[command, &ONLY_TOWN, &table].concat(), "\n".repeat(8)).says("Ana");
        assert!(!format!("{run:?}").contains("nobody dead"), "{run:?}");
    }
    // `party` and `host` show their players only their views and stories.
    let game = moonrule::Pack::built_in("salem").unwrap().start(None, &["roles sheriff*4"]).unwrap();
    let (seat, lang) = (Some(1), moonrule::Lang::En);
    assert!(!format!("{:?} {:?}", game.view(seat, lang).unwrap(), game.story(seat, lang).unwrap()).contains(WARNING));
}
