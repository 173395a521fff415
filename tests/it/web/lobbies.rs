//! A room can always get back to its lobby, and the lobby shows a list as the players may know it.

use super::harness::{Client, Server};
use super::{FOUR, UNHURRIED, move_on};
use crate::autosaves::saves;
use crate::support::Folder;
use serde_json::{Value, json};
use std::fs;

const PACK: &str = "content/ours/pack.toml";
const OURS: &str = "extends = 'la-mafia'
    role.witch = { name = 'Witch', side = 'civil' }
    mode.coven = { players = [4, 9], slots = 'mafia', fill = 'civil' }
    option.fog = { name = 'Fog', default = false }";
const FLAGS: [&str; 6] = [
    "ours",
    "--mode=coven",
    "--roles=mafia,witch,medico",
    "--set=role.witch.name=Hag",
    "--set=reveal-roles=false",
    "--bots=weak",
];

fn change(organiser: &mut Client, change: Value) {
    organiser.must(json!({"organise": {"change": change}}));
}

fn host(folder: &Folder) -> Server {
    let server = Server::start(&folder.write(PACK, OURS).path(""), &FLAGS);
    change(&mut server.organiser(), json!({"option": {"id": "fog", "value": "true"}}));
    server
}

fn slots(client: &Client) -> Vec<&str> {
    client.screen["slots"].as_array().unwrap().iter().map(|slot| slot["name"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_only_what_is_gone_was_dropped(organiser: &mut Client) {
    let lobby = &organiser.screen["lobby"];
    assert!(lobby["warning"].as_str().unwrap().contains("coven, role.witch.name=Hag, fog=true, witch."), "{lobby}");
    let mut options = lobby["options"].as_array().unwrap().iter();
    assert!(options.any(|it| it["id"] == "reveal-roles" && it["value"] == false) && lobby["bots"] == "weak");
    assert_eq!(slots(organiser), ["Mafia", "Doctor", "Civilian"]);
    organiser.must(json!({"organise": "start"}));
}

#[test]
fn settings_that_an_edit_has_removed_do_not_bar_the_way_back() {
    let folder = Folder::new();
    let server = host(&folder);
    let (mut organiser, _players) = server.begin(&FOUR);
    folder.write(PACK, "extends = 'la-mafia'");
    organiser.must(json!({"organise": "lobby"}));
    assert_only_what_is_gone_was_dropped(&mut organiser);
}

#[test]
fn a_waiting_lobby_follows_such_an_edit_too() {
    let folder = Folder::new();
    let server = host(&folder);
    let (_players, mut organiser) = (FOUR.map(|name| server.join(name)), server.organiser());
    folder.write(PACK, "extends = 'la-mafia'");
    while organiser.screen["lobby"]["mode"]["id"] == "coven" {
        organiser.read().unwrap();
    }
    assert_only_what_is_gone_was_dropped(&mut organiser);
}

#[test]
fn a_pack_that_is_broken_or_gone_leaves_a_lobby_that_works() {
    let spoilers: [fn(&Folder); 3] = [
        |folder| _ = folder.write(PACK, "extends = "),
        |folder| _ = folder.write(PACK, "extends = 'nothing'"),
        |folder| fs::remove_dir_all(folder.path("content")).unwrap(),
    ];
    for (spoil, resumes) in spoilers.into_iter().flat_map(|spoil| [(spoil, false), (spoil, true)]) {
        let folder = Folder::new();
        let mut server = host(&folder);
        server.begin(&FOUR);
        spoil(&folder);
        if resumes {
            drop(server);
            server = Server::start(&folder.path(""), &["--resume"]);
        }
        let mut organiser = server.organiser();
        organiser.must(json!({"organise": "lobby"}));
        change(&mut organiser, json!({"players": 6}));
        assert!(organiser.screen["lobby"]["problem"].is_string() && slots(&organiser).contains(&"Hag"));
        change(&mut organiser, json!({"pack": "la-mafia"}));
        organiser.must(json!({"organise": "start"}));
    }
}

#[test]
fn a_lobby_that_could_not_be_saved_leaves_no_stale_copy_of_the_game() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut organiser, mut players) = server.begin(&FOUR);
    let in_the_way = folder.path(".moonrule/host.2.lock");
    fs::create_dir(&in_the_way).unwrap();
    assert_eq!(organiser.send(json!({"organise": "lobby"}))["reason"], "failed");
    fs::remove_dir(in_the_way).unwrap();
    organiser.must(json!({"organise": {"pause": false}}));
    move_on(&mut players, "day");
    assert_eq!(saves(&folder).len(), 1);
    organiser.must(json!({"organise": "lobby"}));
    folder.run(&["saves"]).says("Day 1").says("not started");
    assert_eq!(saves(&folder).len(), 2);
}

#[test]
fn a_list_shows_a_hidden_modifier_unless_that_tells_its_holder() {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &["forum", "--players=5", "--roles=goon,cop,cop+insane"]);
    let (mut ana, mut organiser) = (server.join("Ana"), server.organiser());
    assert!(slots(&ana).contains(&"Cop (Insane)"));
    assert!(organiser.screen["lobby"]["warning"].as_str().unwrap().contains("players see: Goon, Cop, Cop (Insane)"));

    change(&mut organiser, json!({"roles": "goon cop+insane+one-shot"}));
    assert!(organiser.screen["lobby"]["warning"].as_str().unwrap().contains("players see: Goon, Cop (One-shot), "));
    assert!(slots(&organiser)[1].contains("Insane"));
    ana.catch_up();
    assert_eq!(slots(&ana)[1], "Cop (One-shot)");
    organiser.must(json!({"organise": "start"}));
    ana.catch_up();
    assert_eq!(slots(&ana)[1], "Cop (One-shot)");
}

#[test]
fn the_organiser_picks_a_drawn_list_as_it_is_and_a_text_with_no_role_changes_nothing() {
    let folder = Folder::new();
    let mode =
        "mode.two = { name = 'Two', players = [5, 5], one-of = ['goon cop+insane townie*3', 'goon doctor townie*3'] }";
    folder.write("content/ours/pack.toml", format!("extends = 'forum'\n{mode}"));
    let server = Server::start(&folder.path(""), &["ours", "--mode=two", "--players=5"]);
    let (ana, mut organiser) = (server.join("Ana"), server.organiser());
    assert_eq!(organiser.screen["lobby"]["drawn_from"][0][1], "cop+insane");
    assert_eq!(ana.screen["lists"][0], "Goon, Cop, Townie ×3");

    change(&mut organiser, json!({"list": "goon doctor townie*3"}));
    assert_eq!(organiser.send(json!({"organise": {"change": {"list": "# my list"}}}))["type"], "refused");
    let too_long = organiser.send(json!({"organise": {"change": {"list": "goon*70"}}}));
    assert!(too_long.to_string().contains("a table seats 60 at most"), "{too_long}");
    assert_eq!(slots(&organiser)[1], "Doctor");
}

#[test]
fn the_referee_cannot_take_a_seat_that_is_open_in_the_game() {
    let folder = Folder::copy_of("examples/lantern");
    let server = Server::start(&folder.path(""), &["lantern", "--names=Zoe", "--players=6"]);
    let (_ana, mut referee) = (server.join("Ana"), server.organiser());
    change(&mut referee, json!({"referee": true}));
    referee.must(json!({"organise": "start"}));
    assert!(referee.send(json!({"join": "Zoe"})).to_string().contains("the referee sees every role"));
    server.join("Zoe");
}
