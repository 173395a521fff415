//! A room that `moonrule host` serves.

use crate::pitfalls::variant;
use crate::web::harness::Server;
use serde_json::json;

#[test]
fn a_lobby_sends_players_no_hidden_modifier_and_no_role_of_a_secret_list() {
    let folder = variant("forum", "mode.closed = { secret = true, slots = 'goon cop townie*3' }", "");
    for (mode, roles, secret) in [
        ("vengeful", "goon,cop+insane,doctor,vigilante,townie", "cop+insane"),
        ("closed", "goon,vigilante*2,townie,cop", "vigilante"),
    ] {
        let server = Server::start(&folder.path(""), &["ours", "--mode", mode, "--roles", roles]);
        let (mut ana, mut organiser) = (server.join("Ana"), server.organiser());
        assert_eq!(organiser.screen["lobby"]["filler"], secret);
        let before = ana.screen.clone();
        for change in [json!({ "follow": null }), json!({ "players": 6 })] {
            organiser.must(json!({ "organise": { "change": change } }));
        }
        organiser.until_screen(|screen| screen["lobby"]["players"] == 6 && screen["lobby"]["fill"] == secret);
        ana.until_screen(|screen| screen["lobby"]["players"] == 6);
        for screen in [&before, &ana.screen] {
            let told = json!([screen["slots"], screen["lobby"]["fill"], screen["lobby"]["filler"]]).to_string();
            assert!(!told.contains(secret), "{told}");
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_an_autosave_that_is_one_json_value() {
    let folder = crate::support::Folder::new();
    let mut server = Server::start(&folder.path(""), &["la-mafia"]);
    let _phones = server.begin(&["Ana", "Beto", "Caro", "Dani"]);
    let is_one_value = || serde_json::from_str::<serde_json::Value>(&folder.read(".moonrule/host.1.save")).is_ok();
    assert!(!is_one_value());
    let interrupt = format!("kill -INT {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert!(server.process.wait().unwrap().success() && is_one_value());
    assert_eq!(Server::resume(&folder.path("")).organiser().game()["briefing"], false);
}
