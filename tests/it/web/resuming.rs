//! Hosted games that outlive their server.

use super::harness::{Client, Server, choose};
use super::move_on;
use crate::compatibility::left_with;
use crate::support::Folder;
use serde_json::{Value, json};

/// Connects each phone of a saved game with the token that it had.
fn phones(server: &Server, save: &str) -> Vec<Client> {
    let save: Value = serde_json::from_str(save).unwrap();
    let members = save["game"]["extra"]["members"].as_array().unwrap();
    members.iter().map(|member| server.connect(&member["device"], None)).collect()
}

fn resume(folder: &Folder) -> Server {
    Server::start(&folder.path(""), &["--resume"])
}

#[test]
fn a_game_hosted_by_the_first_release_still_resumes() {
    let folder = left_with(&["host.save", "host.previous.save"]);
    let (save, server) = (folder.read(".moonrule/host.save"), resume(&folder));
    assert!(server.organiser_link.ends_with("=f030f7f6119a1d70cae66392e08b8c24"));
    let mut players = phones(&server, &save);
    let roles: Vec<_> = players.iter().map(|player| player.seat()["role"]["id"].clone()).collect();
    assert_eq!(roles, ["civil", "mafia", "civil", "medico", "civil"]);
    assert!(players[2].has_read("Ana is dead") && players[2].has_read("Dani: It was not me."));
    assert_eq!(players[2].game()["view"]["seats"][3]["choices"][0]["target"], 2);
    players[2].must(choose("vote", &["2"]));
    players[1..].iter_mut().for_each(|player| drop(player.must(json!("ready"))));
    players[2].until(|game| game["view"]["outcome"].is_object());
    assert!(players[2].has_read("(Mafia): kill"));
}

#[test]
fn the_game_that_the_first_release_set_aside_still_resumes_once_renamed() {
    let folder = left_with(&["host.previous.save"]);
    std::fs::rename(folder.path(".moonrule/host.previous.save"), folder.path(".moonrule/host.save")).unwrap();
    let (save, server) = (folder.read(".moonrule/host.save"), resume(&folder));
    let mut players = phones(&server, &save);
    assert_eq!(players[2].seat()["role"]["id"], "mafia");
    assert!(players[2].has_read("Pau: Nobody died?"));
    move_on(&mut players, "vote");
}
