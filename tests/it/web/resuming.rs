//! Hosted games that outlive their server.

use super::harness::{Client, Server, choose};
use super::{FOUR, UNHURRIED, move_on};
use crate::autosaves::saves;
use crate::compatibility::{left_by_last_release, left_with};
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
fn the_last_releases_hosted_games_and_lobby_still_resume() {
    let folder = left_by_last_release("");
    let resume = |folder: &Folder, file: &str, number| {
        let save = folder.read(&format!(".moonrule/{file}"));
        let server = Server::start(&folder.path(""), &["--resume", number]);
        (phones(&server, &save), server)
    };
    let (mut players, server) = resume(&folder, "host.save", "2");
    assert_eq!(players[1].seat()["choices"][0]["target"], 3);
    assert!(players[2].has_read("Beto looks bad.") && players[2].has_read("Beto: Good morning."));
    assert_eq!(players[4].game()["phone"]["queue"], json!([5, 6]));
    players[2].must(choose("check", &["4"]));
    drop((players, server));

    let (players, _server) = resume(&folder, "host.1.save", "1");
    assert_eq!(players[0].game()["view"]["outcome"]["winners"], json!([1, 3, 4, 5, 6]));
    assert!(players[0].has_read("Beto (Mafia): kill → Caro") && players[0].has_read("Dani (Cop): check → Beto"));

    let lobby = left_by_last_release("lobby");
    let (players, _server) = resume(&lobby, "host.save", "forum");
    assert!(players[1].heard.concat().contains(r#"{"name":"Quim","mine":true"#));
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

#[test]
fn the_game_that_the_first_release_set_aside_resumes_where_it_lies() {
    let both = left_with(&["host.save", "host.previous.save"]);
    let alone = left_with(&["host.previous.save"]);
    let save = alone.read(".moonrule/host.previous.save");
    drop(Server::start(&alone.path(""), &[]));
    for (folder, args) in [(both, &["--resume", "0"][..]), (alone, &["--resume"])] {
        let server = Server::start(&folder.path(""), args);
        assert!(phones(&server, &save)[2].has_read("Pau: Nobody died?"));
        drop(server);
        assert!(phones(&resume(&folder), &save)[2].has_read("Pau: Nobody died?"));
    }
}

#[test]
fn empty_lobbies_neither_pile_up_nor_push_a_game_out() {
    let folder = Folder::new();
    let (_, players) = Server::start(&folder.path(""), &UNHURRIED).begin(&FOUR);
    (0..4).for_each(|_| drop(Server::start(&folder.path(""), &["--names", "Zoe"])));
    let standings: Vec<_> = saves(&folder).iter().map(|save| save["standing"].clone()).collect();
    assert_eq!(standings, ["empty-lobby", "unfinished"]);
    assert_eq!(resume(&folder).connect(&players[1].token, None).seat(), players[1].seat());
}

#[test]
fn going_back_to_the_lobby_keeps_the_game_and_a_lobby_with_people_resumes() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut organiser, mut players) = server.begin(&FOUR);
    move_on(&mut players, "day");
    players[0].must(choose("say", &["Remember this."]));
    organiser.must(json!({"organise": "lobby"}));
    drop(server);

    let server = resume(&folder);
    let mut organiser = server.organiser();
    organiser.must(json!({"organise": {"change": {"pack": "salem"}}}));
    organiser.must(json!({"organise": "start"}));
    drop(server);
    let packs: Vec<_> = saves(&folder).iter().map(|save| save["pack"].clone()).collect();
    assert_eq!(packs, ["salem", "la-mafia"]);
    let server = Server::start(&folder.path(""), &["--resume", "la-mafia"]);
    assert!(server.connect(&players[1].token, None).has_read("Remember this."));
}

#[test]
fn a_phone_cannot_join_under_a_name_that_looks_blank_or_taken() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let mut phone = server.join("Ana");
    for name in ["Ana\u{200e}", "Ana\u{fe0f}", "\u{410}na", "\u{3164}", "\u{2800}"] {
        assert_eq!(phone.send(json!({ "join": name }))["reason"], "illegal", "{name:?}");
    }
    phone.must(json!({"join": "Ana 👩\u{200d}🚀"}));
}
