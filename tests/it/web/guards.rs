//! What the server keeps to itself, and what it refuses.

use super::harness::{Server, choose};
use super::{FOUR, UNHURRIED, holder, move_on};
use crate::support::Folder;
use serde_json::{Value, json};
use std::io::{Read, Write};
use tungstenite::Message;

#[test]
fn a_player_hears_nothing_of_the_others_night() {
    let folder = Folder::new();
    let seed = "987654321987";
    let server = Server::start(&folder.path(""), &[&UNHURRIED[..], &["--seed", seed]].concat());
    let (mut organiser, mut players) = server.begin(&FOUR);
    let (mafia, civil) = (holder(&players, "mafia"), holder(&players, "civil"));
    let mut bystander = players.remove(civil);
    let counts = [&mut bystander, &mut organiser].map(|client| {
        client.catch_up();
        client.heard.len()
    });
    let mafia = mafia - usize::from(civil < mafia);
    players[mafia].must(choose("kill", &[&(civil + 1).to_string()]));
    players.iter_mut().for_each(|player| drop(player.must(json!("ready"))));

    // Every action is in, and still the night waits for the one who has none.
    for (client, count) in [&mut bystander, &mut organiser].into_iter().zip(counts) {
        client.catch_up();
        assert_eq!(client.heard.len(), count);
        let view = &client.game()["view"];
        assert_eq!(view["phase"]["id"], "night");
        assert!(
            view["seats"].as_array().unwrap().iter().all(|seat| seat["role"].is_null() || seat["number"] == view["me"])
        );
        let heard = client.heard.concat();
        assert!(!heard.contains(seed) && !players.iter().any(|player| heard.contains(player.token.as_str().unwrap())));
    }
    assert!(!bystander.heard.concat().contains(server.organiser_link.split('=').nth(1).unwrap()));
    bystander.must(json!("ready"));
    bystander.reach("day");
}

#[test]
fn games_that_differ_in_others_secrets_look_the_same() {
    // For a deal with a civilian at seat 1: where the Mafia sits, and all that the civilian is sent.
    let watch = |seed: u64| {
        let folder = Folder::new();
        let server = Server::start(&folder.path(""), &[&UNHURRIED[..], &["--seed", &seed.to_string()]].concat());
        let (_organiser, mut players) = server.begin(&FOUR);
        let mafia = Some(holder(&players, "mafia")).filter(|_| holder(&players, "civil") == 0)?;
        let refusals = [choose("kill", &["2"]), choose("protect", &["3"]), json!({"pass": "main"})]
            .map(|command| players[0].send(command)["text"].take());
        move_on(&mut players, "day");
        let timeless = players[0].heard.iter().map(|update| {
            let mut update: Value = serde_json::from_str(update).unwrap();
            for varies in ["/time", "/guide/invite", "/screen/game/id", "/screen/game/phase", "/screen/game/clock"] {
                update.pointer_mut(varies).map(Value::take);
            }
            update
        });
        Some((mafia, timeless.chain(refusals).collect::<Vec<_>>()))
    };
    let mut games = (0..100).filter_map(watch);
    let (mafia, first) = games.next().unwrap();
    assert_eq!(games.find(|(other, _)| *other != mafia).unwrap().1, first);
}

#[test]
fn late_and_repeated_moves_are_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (_, mut players) = server.begin(&FOUR);
    let late = players[0].request(json!("ready"));
    move_on(&mut players, "day");
    assert_eq!(players[0].exchange(late)["reason"], "late");
    assert_eq!(players[0].game()["ready"], json!([]));
    let said = players[0].request(choose("say", &["once"]));
    assert_eq!(players[0].exchange(&said)["type"], "done");
    assert_eq!(players[0].exchange(&said)["reason"], "repeated");
    assert_eq!(players[0].story.iter().filter(|line| line["kind"] == "chat").count(), 1);
}

#[test]
fn a_browser_acts_only_for_its_own_seat() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let path = json!({"organise": {"change": {"option": {"id": "role.civil.side", "value": "mafia"}}}});
    assert_eq!(server.organiser().send(path)["reason"], "illegal");
    let (_, mut players) = server.begin(&FOUR);
    let mut stranger = server.connect(&json!("0".repeat(32)), Some(""));
    assert_eq!(stranger.game()["view"]["me"], Value::Null);
    assert_eq!(stranger.send(json!("ready"))["reason"], "forbidden");
    assert_eq!(stranger.send(json!({"join": "Ana"}))["reason"], "illegal");
    for command in [json!({"organise": "skip"}), json!({"bot": {"name": "Beto", "on": true}}), json!({"look": 2})] {
        assert_eq!(players[0].send(command)["reason"], "forbidden");
    }
    for verb in ["eval", "put", "rig"] {
        assert_eq!(players[0].send(json!({verb: "1"}))["reason"], "malformed");
        assert_eq!(players[0].send(choose(verb, &["1"]))["reason"], "illegal");
        assert_eq!(players[0].exchange(format!("{verb} 1"))["reason"], "malformed");
    }
}

#[test]
fn other_sites_are_turned_away() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["--allow-host", "den.test"]);
    let get = |path: &str, headers: String| {
        let (mut stream, mut response) = (std::net::TcpStream::connect(&server.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    };
    let own = format!("Host: {}", server.address);
    let page = get("/", own.clone());
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("default-src 'self'"));
    assert!(get("/", "Host: den.test\r\nOrigin: https://den.test".into()).starts_with("HTTP/1.1 200"));
    assert!(get("/../Cargo.toml", own.clone()).starts_with("HTTP/1.1 404"));
    for foreign in
        [format!("{own}\r\nOrigin: http://other.test"), format!("{own}\r\nOrigin: null"), "Host: other.test".into()]
    {
        assert!(get("/socket", foreign).starts_with("HTTP/1.1 403"));
    }
}

#[test]
fn oversized_messages_and_floods_end_only_that_connection() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let [mut large, mut chatty, mut calm] = ["Ana", "Beto", "Caro"].map(|name| server.join(name));
    large.socket.send(Message::text("x".repeat(9_000))).unwrap();
    assert!(std::iter::from_fn(|| large.read()).all(|message| message["type"] == "update"));
    assert!((0..2_000).any(|_| chatty.exchange("{}")["reason"] == "flood"));
    assert!(std::iter::from_fn(|| chatty.read()).all(|message| message["type"] == "update"));
    calm.must(json!({"remove": "Caro"}));
}

#[test]
fn wrong_calls_are_explained() {
    let folder = Folder::new();
    folder.run(&["host", "--resume"]).exits(2).says("no game to resume");
    folder.run(&["host", "la-mafia", "--listen", "nonsense"]).exits(2).says("--listen takes an address");
    folder.run(&["host", "la-mafia", "--bots", "clever"]).exits(2).says("unknown bot policy");
}

#[test]
fn a_script_error_pauses_the_game_and_reaches_no_player() {
    let folder = Folder::new();
    folder.write("content/broken/pack.toml", "extends = \"la-mafia\"");
    folder.write("rules/broken/night.rhai", "fn before_protect() { throw \"classified\"; }");
    let server = Server::start(&folder.path(""), &["broken"]);
    let (mut organiser, mut players) = server.begin(&FOUR);
    players.iter_mut().for_each(|player| drop(player.must(json!("ready"))));
    organiser.until(|game| game["failed"] == true && game["paused"] == true);
    let refusal = organiser.send(json!({"organise": "skip"}));
    assert_eq!(refusal["reason"], "failed");
    assert!(!format!("{:?}{refusal}", organiser.heard).contains("classified"));
    organiser.must(json!({"organise": "lobby"}));
}

#[test]
fn a_night_channel_reaches_only_its_members() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["salem", "--roles", "godfather,sheriff,doctor,lookout"]);
    let (mut organiser, mut players) = server.begin(&FOUR);
    organiser.must(json!({"organise": {"pause": true}}));
    while organiser.game()["secret"] == false {
        organiser.must(json!({"organise": "skip"}));
    }
    players.iter_mut().for_each(|player| player.reach("night"));
    let (mafia, town) = (holder(&players, "godfather"), holder(&players, "sheriff"));
    assert_eq!(players[mafia].game()["channels"], json!(["Chat: Mafia"]));
    assert_eq!(players[town].game()["channels"], json!([]));
    players[mafia].must(choose("say", &["tonight"]));
    players[town].catch_up();
    assert!(players[mafia].has_read("tonight") && !players[town].has_read("tonight"));
}

#[test]
fn a_player_who_has_chatted_too_much_can_still_act_and_be_ready() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (_organiser, mut players) = server.begin(&FOUR);
    move_on(&mut players, "day");
    // Each connection has its own allowance of messages.
    let connect = || server.connect(&players[0].token, Some(""));
    for _ in 0..8 {
        let mut talker = connect();
        (0..25).for_each(|_| drop(talker.must(choose("say", &["more"]))));
    }
    let mut talker = connect();
    assert_eq!(talker.send(choose("say", &["more"]))["reason"], "flood");
    talker.must(choose("accuse", &["2"]));
    talker.must(json!("ready"));
}
