//! Nobody comes by a seat's secrets in mid-game without the table being told.

use super::harness::Server;
use super::{FOUR, UNHURRIED, move_on};
use crate::support::Folder;
use serde_json::{Value, json};

#[test]
fn the_table_and_the_absent_player_are_told_who_took_a_seat() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut organiser, mut players) = server.begin(&FOUR);
    let absent = players.pop().unwrap().token;
    while organiser.screen["members"][3]["online"] == true {
        organiser.read();
    }
    organiser.must(json!({"organise": {"open": "Dani"}}));
    assert_eq!(organiser.game()["view"]["seats"][3]["role"], Value::Null);
    organiser.must(json!({"join": "Dani"}));
    players.push(organiser);
    move_on(&mut players, "day");
    assert!(players[0].has_read("The organiser opened the seat of Dani"));
    assert!(players[0].has_read("The organiser's device took the seat of Dani"));

    drop(server);
    let server = Server::start(&folder.path(""), &["--resume"]);
    let (ana, dani) = (server.connect(&players[0].token, None), server.connect(&absent, None));
    assert_eq!(ana.story, players[0].story);
    assert!(dani.has_read("took the seat of Dani") && dani.game()["lost_seat"].is_string());
    assert!(ana.game()["lost_seat"].is_null());
}

#[test]
fn taking_a_bots_seat_is_told_too() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &[&UNHURRIED[..], &["--players", "5"]].concat());
    let (mut organiser, mut players) = server.begin(&FOUR);
    organiser.must(json!({"bot": {"name": "Eva", "on": false}}));
    server.join("Eva");
    players[0].catch_up();
    assert!(players[0].has_read("A device took the seat of Eva"));
}
