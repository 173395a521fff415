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

/// Salem with roles that change the deal, each of which any slot of All Any may give.
fn with_changers(ids: &[&str], more: &str) -> Folder {
    let deal = "deal = { replaces = 'random-neutral', with = 'doctor' }";
    let role = |id| format!("[role.{id}]\nname = '{id}'\nlike = 'sheriff'\n{deal}\n");
    variant("salem", &format!("{more}\n{}", ids.iter().map(role).collect::<String>()), "")
}

#[test]
fn lists_that_differ_only_in_order_count_once_and_keep_their_chances() {
    let toml = "[role.baron]\nlike = 'doctor'\nname = 'Baron'\ndeal = { replaces = 'tracker', with = 'watcher' }";
    let roles = "goon*2 baron|townie|cop*12 tracker";
    let sim = ["sim", "ours", "--roles", roles, "--bots", "blind", "--games", "600", "--seed", "1", "--json"];
    let dealt = json(&variant("forum", toml, "").run(&sim).exits(0))["roles"].take();
    assert!((2250..2550).contains(&dealt["baron"]["dealt"].as_i64().unwrap()), "{dealt}");
    assert!(dealt["watcher"]["dealt"].as_i64().unwrap() > 585, "{dealt}");
}

#[test]
fn any_number_of_roles_may_change_the_deal() {
    let folder = with_changers(&["baron", "count", "duke"], "");
    folder.run(&["deal", "ours", "--mode", "all-any", "--players", "15", "--seed", "1"]).exits(0);

    // These give too many lists to keep, so one is drawn for each deal. The odds still allow for the change.
    let roles = "godfather jester baron|count|duke|lookout*13";
    let sim = ["sim", "ours", "--roles", roles, "--bots", "blind", "--games", "10", "--seed", "1", "--json"];
    let dealt = json(&folder.run(&sim).exits(0))["roles"].take();
    assert!(dealt["doctor"]["dealt"] == 10 && dealt["jester"]["dealt"].as_i64().unwrap_or(0) == 0, "{dealt}");
    folder.play(&format!("game ours\nroles {roles}\nstart\nexpect that chance(seat(1), \"doctor\") > 0")).exits(0);
}

#[test]
fn the_odds_know_only_the_hidden_modifiers_that_players_are_told_of() {
    let chance = |roles, holds| {
        format!("game forum\nroles {roles}\nplayers 5\nstart\nexpect that chance(seat(1), \"insane\") {holds}\n")
    };
    Folder::new().play(&(chance("goon cop+insane", "== 0") + chance("goon cop cop+insane", "== 20").as_str())).exits(0);
}

#[test]
fn lists_with_two_of_a_unique_role_do_not_count() {
    let folder = with_changers(&["baron", "count", "duke"], "option.unique-roles.default = ['baron', 'count', 'duke']");
    folder.run(&["deal", "ours", "--roles", "godfather random-town*14", "--seed", "1"]).exits(0);
}

#[test]
fn check_compares_a_modes_lists_with_its_players() {
    let check = |keys: &str| variant("la-mafia", &format!("[mode.m]\nname = 'M'\n{keys}"), "").run(&["check", "ours"]);
    let slots = "slots = 'mafia*2 civil*6'";
    check(&format!("{slots}\nplayers = [5, 7]")).exits(1).says("has a list only for 8");
    check(&format!("{slots}\nplayers = [9, 12]")).exits(1).says("has a list only for 8");
    check(&format!("{slots}\nplayers = [5, 9]\nfill = 'civil'")).exits(1).says("cannot be dealt");
    check(&format!("{slots}\nplayers = [7, 9]")).exits(0).says("warning: `players` allows 7, 9");
    check(&format!("{slots}\nplayers = [8, 8]")).exits(0).says("0 warning(s)");
}

#[test]
fn a_salem_independent_with_no_goal_wins_by_living_to_the_end() {
    let folder = variant("salem", "[role.hermit]\nname = 'Hermit'\nside = 'independent'\nbucket = 3", "");
    let start = super::table("ours", "hermit hermit jester amnesiac sheriff doctor mafioso");
    let winners = r#"game.winners == seat(1) + seat(5) + seat(6)"#;
    let lines = format!("{start}put Beto alive false\nput Gala alive false\nnext\nnext\nexpect that {winners}");
    folder.play(&lines).exits(0);
}
