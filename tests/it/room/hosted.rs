//! A room that `moonrule host` serves.

#[allow(dead_code, clippy::duplicate_mod)]
#[path = "../web/harness.rs"]
mod harness;

use crate::pitfalls::variant;
use harness::Server;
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
