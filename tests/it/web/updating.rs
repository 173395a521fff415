//! What the page adds to the socket's messages: patches, what the sender saw, and lists that follow the table.

use super::harness::{Client, Server, choose};
use super::{FOUR, UNHURRIED, holder, move_on};
use crate::support::Folder;
use serde_json::{Value, json};

fn counts(client: &mut Client) -> Vec<(String, u64)> {
    client.catch_up();
    let slots = client.screen["slots"].as_array().unwrap().iter();
    slots.map(|slot| (slot["id"].as_str().unwrap().to_owned(), slot["count"].as_u64().unwrap())).collect()
}

#[test]
fn a_vote_among_sixty_costs_little_and_patches_give_the_same_screen() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let names: Vec<String> = (1..=60).map(|number| format!("Player {number}")).collect();
    let (mut organiser, mut players) = server.begin(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut twin = server.connect(&players[0].token, None);
    players.iter_mut().for_each(Client::take_patches);
    (0..2).for_each(|_| drop(organiser.must(json!({"organise": "skip"}))));
    players.iter_mut().for_each(|player| player.reach("vote"));
    players.iter_mut().for_each(|player| player.heard.clear());
    (0..10).for_each(|voter| drop(players[voter].must(choose("vote", &["60"]))));
    players.iter_mut().chain([&mut twin]).for_each(Client::catch_up);
    let bytes: usize = players.iter().flat_map(|player| &player.heard).map(String::len).sum();
    assert!(bytes / 10 < 20_000, "{} bytes a move", bytes / 10);
    assert_eq!(players[0].screen, twin.screen);
}

#[test]
fn a_move_is_refused_if_its_channel_or_its_seat_is_not_the_one_seen() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["salem", "--roles=godfather,doctor*3"]);
    let (_, mut players) = server.begin(&FOUR);
    move_on(&mut players, "night");
    let at = holder(&players, "godfather");
    let mut say = |saw: Value| {
        let mut request = players[at].request(choose("say", &["Hello"]));
        request["saw"] = saw;
        players[at].exchange(request)
    };
    assert_eq!(say(json!({"channel": "public"}))["reason"], "late");
    assert_eq!(say(json!({"seat": 0}))["reason"], "late");
    assert_eq!(say(json!({"channel": "mafia", "seat": at + 1}))["type"], "done");
}

#[test]
fn an_edited_list_follows_the_table_and_keeps_its_bots() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["la-mafia"]);
    let (mut organiser, _ana) = (server.organiser(), server.join("Ana"));
    let change = |organiser: &mut Client, change: Value| organiser.must(json!({"organise": {"change": change}}));
    let list = |pairs: &[(&str, u64)]| pairs.iter().map(|(id, count)| (id.to_string(), *count)).collect::<Vec<_>>();
    change(&mut organiser, json!({"players": 6}));
    change(&mut organiser, json!({"follow": "mafia medico loco"}));
    assert_eq!(counts(&mut organiser), list(&[("mafia", 1), ("medico", 1), ("loco", 1), ("civil", 3)]));
    let _others: Vec<Client> = (2..=18).map(|number| server.join(&format!("Player {number}"))).collect();
    assert_eq!(counts(&mut organiser), list(&[("mafia", 3), ("medico", 1), ("loco", 1), ("civil", 13)]));

    change(&mut organiser, json!({"pack": "salem"}));
    assert_eq!(organiser.screen["lobby"]["problem"], "the mode “Classic” is for 4-15 players, not 18.");
    change(&mut organiser, json!({"follow": null}));
    organiser.must(json!({"organise": "start"}));
    let dealt = counts(&mut organiser);
    assert_eq!(dealt.iter().map(|(_, count)| count).sum::<u64>(), 18, "{dealt:?}");
}

#[test]
fn a_lobby_warns_of_a_walkover_and_follows_edits_to_its_pack() {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", "extends = 'salem'");
    let server = Server::start(&folder.path(""), &["ours", "--roles=doctor*4"]);
    let (_ana, mut organiser) = (server.join("Ana"), server.organiser());
    assert!(organiser.screen["lobby"]["warning"].is_string());
    let mut until = |test: &dyn Fn(&Value) -> bool| {
        while !test(&organiser.screen["lobby"]) {
            organiser.read().unwrap();
        }
    };
    folder.write("content/ours/pack.toml", "extends = 'salem'\noption.trials.defualt = 1");
    until(&|lobby| lobby["problem"].as_str().is_some_and(|problem| problem.contains("defualt")));
    folder.write("content/ours/pack.toml", "extends = 'salem'\noption.trials.default = 77");
    until(&|lobby| {
        lobby["problem"].is_null() && lobby["options"].as_array().unwrap().iter().any(|it| it["value"] == 77)
    });
}

#[test]
fn later_questions_are_sent_ahead_once_a_round_and_stay_small() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["salem", "--roles=arsonist,investigator*4,lookout*5,spy*5"]);
    let (mut organiser, mut players) = server.begin(&FOUR);
    let token = players[0].token.clone();
    players[0].must(json!({"hello": {"token": token, "offline": true}}));
    while organiser.game()["view"]["phase"]["id"] != "nomination" {
        organiser.must(json!({"organise": "skip"}));
    }
    players[0].catch_up();
    let updates = players[0].heard.iter().map(|update| serde_json::from_str::<Value>(update).unwrap());
    let reports: Vec<usize> = updates.filter_map(|it| Some(it["ahead"].get("report")?.to_string().len())).collect();
    assert!(matches!(reports[..], [1_000..100_000]), "{reports:?}");
}
