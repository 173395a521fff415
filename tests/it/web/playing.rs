//! Games through the socket: the lobby, clocks, bots, shared phones and resuming.

use super::harness::{Server, choose};
use super::{FOUR, UNHURRIED, holder, move_on};
use crate::support::Folder;
use serde_json::{Value, json};

fn organise(order: Value) -> Value {
    json!({ "organise": order })
}

#[test]
fn the_lobby_sets_the_game_up() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["salem", "--names", "Ana"]);
    let mut organiser = server.organiser();
    let mut change = |change: Value| organiser.send(organise(json!({ "change": change })));
    assert_eq!(change(json!({"pack": "la-mafia"}))["type"], "done");
    assert_eq!(change(json!({"roles": "mafai"}))["reason"], "illegal");
    assert_eq!(change(json!({"option": {"id": "night-seconds", "value": "0"}}))["reason"], "illegal");
    assert_eq!(change(json!({"option": {"id": "night-seconds", "value": "500"}}))["type"], "done");
    assert_eq!(change(json!({"roles": "mafia*3"}))["type"], "done");
    assert!(organiser.screen["lobby"]["problem"].as_str().unwrap().contains("Mafia win before"));
    assert_eq!(organiser.send(organise(json!("start")))["reason"], "illegal");
    organiser.must(organise(json!({"change": {"players": 9}})));

    let (_, players) = server.begin(&["ana"]);
    let (game, slots) = (players[0].game(), &players[0].screen["slots"]);
    assert_eq!(players[0].seat()["name"], "Ana");
    assert_eq!(game["view"]["seats"].as_array().unwrap().len(), 9);
    assert_eq!((&slots[0]["id"], &slots[0]["count"]), (&json!("mafia"), &json!(3)));
    assert_eq!(game["clock"][1].as_u64().unwrap() - game["clock"][0].as_u64().unwrap(), 500_000);
}

#[test]
fn votes_are_live_and_the_end_tells_everything() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut organiser, mut players) = server.begin(&FOUR);
    let (mafia, medico) = (holder(&players, "mafia"), holder(&players, "medico"));
    let (number, saved) = ((mafia + 1).to_string(), (medico + 1).to_string());
    players[mafia].must(choose("kill", &[&saved]));
    players[medico].must(choose("protect", &[&saved]));
    move_on(&mut players, "day");
    move_on(&mut players, "vote");

    players[medico].must(choose("vote", &[&number]));
    players[mafia].until(|game| game["view"]["seats"][medico]["choices"][0]["target"] == mafia + 1);
    players[medico].must(json!({"pass": "main"}));
    players[mafia].until(|game| game["view"]["seats"][medico]["choices"] == json!([]));
    for player in &mut players {
        player.must(choose("vote", &[&number]));
        player.must(json!("ready"));
    }
    players[medico].until(|game| game["view"]["outcome"].is_object());
    assert!(players[medico].has_read("(Mafia): kill"));
    assert!(!server.connect(&Value::Null, None).has_read("(Mafia): kill"));

    organiser.must(organise(json!("lobby")));
    players[medico].until(Value::is_null);
    assert!(players[medico].story.is_empty());
    organiser.must(organise(json!("start")));
}

#[test]
fn the_clock_closes_a_phase_and_the_organiser_steers_it() {
    let folder = Folder::new();
    let server =
        Server::start(&folder.path(""), &["la-mafia", "--set", "night-seconds=1", "--set", "day-seconds=9999"]);
    let (mut organiser, _players) = server.begin(&FOUR);
    organiser.reach("day");
    let ends = organiser.game()["clock"][1].as_u64().unwrap();
    organiser.must(organise(json!("extend")));
    assert_eq!(organiser.game()["clock"][1], ends + 30_000);

    let time = |update: &String| serde_json::from_str::<Value>(update).unwrap()["time"].clone();
    organiser.must(organise(json!({"pause": true})));
    let paused_at = time(organiser.heard.last().unwrap());
    std::thread::sleep(std::time::Duration::from_millis(200));
    organiser.must(organise(json!("skip")));
    assert_eq!(organiser.game()["view"]["phase"]["id"], "vote");
    assert_eq!(time(organiser.heard.last().unwrap()), paused_at);
}

#[test]
fn an_empty_seat_goes_to_a_bot_or_to_another_phone() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut organiser, mut players) = server.begin(&FOUR);
    assert_eq!(organiser.send(organise(json!({"open": "Dani"})))["reason"], "illegal");
    let old_token = players.pop().unwrap().token;
    organiser.must(json!({"bot": {"name": "Dani", "on": true}}));
    move_on(&mut players, "day");

    organiser.must(organise(json!({"open": "Dani"})));
    assert_eq!(server.join("Dani").game()["view"]["me"], 4);
    assert_eq!(server.connect(&old_token, None).game()["view"]["me"], Value::Null);
}

#[test]
fn an_acknowledged_move_outlives_a_crash() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (_, mut players) = server.begin(&["all", "Ana María", "李", "a: #b"]);
    move_on(&mut players, "day");
    assert_eq!(players[3].send(choose("say", &["\u{200b}"]))["reason"], "illegal");
    let said = players[3].request(choose("say", &[" #1\nput 1 alive false \u{1b}[2J\u{200b} e\u{301}"]));
    assert_eq!(players[3].exchange(&said)["type"], "done");
    drop(server);

    let server = Server::resume(&folder.path(""));
    let mut back = server.connect(&players[3].token, None);
    assert_eq!(back.story, players[3].story);
    assert!(back.has_read("#1 put 1 alive false \u{fffd}[2J é"));
    assert_eq!(back.game(), players[3].game());
    assert_eq!(back.exchange(&said)["reason"], "repeated");
    folder.run(&["host", "--resume"]).exits(2).says("already being hosted");
}

#[test]
fn a_move_that_cannot_be_saved_is_not_made() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (_, mut players) = server.begin(&FOUR);
    move_on(&mut players, "day");
    let save = folder.path(".moonrule/host.1.save");
    std::fs::remove_file(&save).and_then(|()| std::fs::create_dir(&save)).unwrap();
    assert_eq!(players[0].send(choose("say", &["lost"]))["reason"], "failed");
    assert_eq!(players[0].game()["failed"], true);
    std::fs::remove_dir(&save).unwrap();
    players[0].must(choose("say", &["kept"]));
    assert!(players[0].has_read("kept") && !players[0].has_read("lost"));
}

#[test]
fn one_phone_goes_round_the_table() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["la-mafia", "--set", "turn-min=0", "--set", "turn-max=1"]);
    let mut phone = server.organiser();
    FOUR.iter().for_each(|name| drop(phone.must(json!({ "join": name }))));
    phone.must(organise(json!("start")));
    // The cards, the night, whose turns end by themselves, and the morning's news.
    for (phase, is_timed) in [("night", false), ("night", true), ("day", false)] {
        for seat in 1..=4 {
            phone.until(|game| game["phone"]["queue"][0] == seat && game["view"]["me"].is_null());
            assert_eq!(phone.game()["view"]["phase"]["id"], phase);
            assert!(phone.game()["view"]["seats"].as_array().unwrap().iter().all(|seat| seat["role"].is_null()));
            assert!(phone.story.iter().all(|line| line["secret"] == false));
            assert_eq!(phone.send(json!({"look": seat % 4 + 1}))["reason"], "forbidden");
            phone.must(json!({ "look": seat }));
            assert!(phone.seat()["role"].is_object());
            if !is_timed {
                phone.must(json!("ready"));
            }
        }
    }
    assert!(phone.game()["clock"].is_array());
    phone.must(json!("ready"));
    assert_eq!(phone.game()["view"]["phase"]["id"], "vote");
}

#[test]
fn a_secret_turn_on_a_shared_phone_cannot_be_cut_short() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["la-mafia", "--set", "turn-min=999"]);
    let mut phone = server.organiser();
    FOUR.iter().for_each(|name| drop(phone.must(json!({ "join": name }))));
    for command in [organise(json!("start")), organise(json!("skip")), json!({"look": 1})] {
        phone.must(command);
    }
    assert_eq!(phone.send(json!("ready"))["reason"], "illegal");
    assert_eq!(phone.send(json!("hide"))["reason"], "forbidden");
}

#[test]
fn one_person_plays_a_whole_cast() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["rpg", "--seed", "1"]);
    let mut player = server.join("Ana");
    server.organiser().must(organise(json!("start")));
    player.reach("rest");
    player.must(choose("fight", &[]));
    let mut heroes = std::collections::BTreeSet::new();
    while player.game()["view"]["phase"]["id"] == "turn" && heroes.len() < 2 {
        heroes.insert(player.seat()["name"].to_string());
        let target =
            player.must(json!({"ask": {"action": "attack", "args": []}}))["question"]["answers"][0]["word"].take();
        player.must(choose("attack", &[target.as_str().unwrap()]));
    }
    assert_eq!(heroes.len(), 2);
}

#[test]
fn a_phase_that_keeps_its_clock_reopens_with_what_was_left() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["salem", "--seed", "1"]);
    let (mut organiser, mut players) = server.begin(&FOUR);
    organiser.must(organise(json!({"pause": true})));
    let skip_to = |organiser: &mut super::Client, phase: &str| {
        while organiser.game()["view"]["phase"]["id"] != phase {
            organiser.must(organise(json!("skip")));
        }
    };
    skip_to(&mut organiser, "nomination");
    organiser.must(organise(json!("extend")));
    let clock = organiser.game()["clock"].clone();
    for player in &mut players[1..] {
        player.catch_up();
        player.send(choose("nominate", &["1"]));
    }
    organiser.reach("defense");
    skip_to(&mut organiser, "nomination");
    assert_eq!((&organiser.game()["view"]["round"], &organiser.game()["clock"]), (&json!(2), &clock));
}

#[test]
fn bots_play_on_without_people() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut organiser, mut players) = server.begin(&["Ana"]);
    players[0].must(json!({"bot": {"name": "Ana", "on": true}}));
    assert_eq!(players[0].send(json!({"pass": "main"}))["reason"], "forbidden");
    organiser.until(|game| game["view"]["outcome"].is_object() || game["view"]["phase"]["id"] == "day");
}

#[test]
fn a_phone_makes_up_a_result_and_the_bots_answer_before_it_is_ready() {
    let folder = Folder::new();
    let table = ["la-mafia", "--players=9", "--roles=mafia,policia", "--seed=1", "--set=day-seconds=9999"];
    let server = Server::start(&folder.path(""), &table);
    let (_organiser, mut players) = server.begin(&["Zoe"]);
    move_on(&mut players, "day");
    let me = &mut players[0];
    let other = (2..=9).find(|number| me.game()["view"]["seats"][number - 1]["alive"] == true).unwrap();
    let target = format!("target={other}");
    let question = me.must(json!({"ask": {"action": "report", "args": ["checked", target]}}));
    assert_eq!(question["question"]["answers"][0]["word"], "bad=true");
    assert_eq!(me.send(choose("report", &["checked", &target]))["reason"], "illegal");
    me.must(choose("claim", &["policia"]));
    me.must(choose("report", &["checked", &target, "bad=true"]));
    me.must(choose("accuse", &[&other.to_string()]));
    me.until(|game| game["view"]["seats"][other - 1]["facts"][0]["id"] == ":claim");
    assert!(me.has_read("Zoe claims Cop.") && me.has_read("looks bad."));
    assert_eq!(me.game()["view"]["phase"]["id"], "day");
}

#[test]
fn the_organiser_referees_and_no_phone_hears_of_it() {
    let folder = Folder::copy_of("examples/lantern");
    let server = Server::start(&folder.path(""), &["lantern", "--roles=shade,drunk*5"]);
    server.organiser().must(organise(json!({"change": {"referee": true}})));
    let (mut referee, mut players) = server.begin(&FOUR);
    let drunk = holder(&players, "oracle");
    let pair = [1, 2].map(|step| ((drunk + step) % 4 + 1).to_string());
    players[drunk].must(choose("gaze", &[&pair[0], &pair[1]]));
    referee.must(organise(json!("skip")));
    assert_eq!(players[drunk].send(choose("mislead", &["2"]))["type"], "refused");
    while referee.game()["view"]["phase"]["id"] == "false-vision" {
        referee.must(choose("mislead", &["2"]));
    }
    players.iter_mut().for_each(|player| player.reach("day"));
    assert!(players[drunk].has_read(": 2."));
    for update in players.iter().flat_map(|player| &player.heard).filter(|update| !update.contains(r#""guide""#)) {
        assert!(!update.contains("false-vision") && !update.contains(r#""role":{"id":"drunk""#), "{update}");
    }
}
