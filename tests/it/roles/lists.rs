//! Set-ups drawn from several lists, roles that change the deal, and lists that players are not told.

use crate::pitfalls::variant;
use crate::sim::json;
use crate::support::Folder;
use moonrule::{Lang, Pack, Room, Settings};

#[test]
fn each_list_is_drawn_as_often_as_the_others() {
    let sim = ["sim", "forum", "--mode", "c9", "--bots", "blind", "--games", "2000", "--seed", "1", "--json"];
    let roles = json(&Folder::new().run(&sim).exits(0))["roles"].take();
    assert_eq!(roles["goon"]["dealt"], 4000);
    for role in ["cop", "doctor"] {
        assert!((920..1080).contains(&roles[role]["dealt"].as_i64().unwrap()), "{roles}");
    }
}

#[test]
fn a_role_that_changes_the_deal_does_so_in_sim_too() {
    let sim = ["sim", "lantern", "--bots", "blind", "--games", "200", "--seed", "1", "--json"];
    let roles = json(&Folder::copy_of("examples/lantern").run(&sim).exits(0))["roles"].take();
    assert!(roles["drunk"]["dealt"] == roles["innkeeper"]["dealt"] && roles["drunk"]["dealt"] != 0, "{roles}");
}

#[test]
fn players_are_shown_the_same_list_whichever_was_drawn() {
    let list = |seed| {
        let mut settings = Settings::for_people(["Ana"]);
        (settings.mode, settings.seed) = (Some("matrix6".into()), Some(seed));
        Room::new(&Pack::built_in("forum").unwrap(), settings).unwrap().role_list(Lang::En).unwrap()
    };
    assert!(list(0).concat().contains("Jailkeeper") && (1..12).all(|seed| list(seed) == list(0)));
}

#[test]
fn a_secret_list_is_neither_shown_nor_reasoned_from() {
    let toml = "[mode.closed]\nslots = 'goon doctor townie*3'\nsecret = true";
    let lines = "game ours closed\nstart\nexpect that chance(seat(1), \"cop\") > 0";
    variant("forum", toml, "").play(lines).exits(0);
    variant("forum", &toml.replace("true", "false"), "").play(lines).exits(1);

    let pack = Pack::from_files("ours", [("content/ours/pack.toml", format!("extends = 'forum'\n{toml}").as_str())]);
    let mut settings = Settings::for_people(["Ana"]);
    settings.mode = Some("closed".into());
    assert!(Room::new(&pack.unwrap(), settings).unwrap().role_list(Lang::En).unwrap().is_empty());
}

#[test]
fn blind_bots_match_the_published_odds() {
    for (setup, town) in [("--mode vengeful", 0.4), ("--mode nightless --players 12 --roles goon*4", 1.0 / 3.0)] {
        let sim = format!("sim forum {setup} --bots blind --games 4000 --seed 1 --json");
        let report = json(&Folder::new().run(&sim.split(' ').collect::<Vec<_>>()).exits(0));
        let rate = report["sides"]["town"]["rate"].as_f64().unwrap();
        assert!((rate - town).abs() < 0.025, "{setup}: {rate}");
    }
}
