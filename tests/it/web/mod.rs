//! `moonrule host`, through its socket and in real browsers.

mod browsers;
mod evening;
mod games;
mod guards;
mod handovers;
pub mod harness;
mod lobbies;
mod playing;
mod printing;
mod relay;
mod resuming;
mod updating;

use harness::Client;
use serde_json::{Value, json};

const FOUR: [&str; 4] = ["Ana", "Beto", "Caro", "Dani"];
/// La Mafia with one Mafia, one Doctor and clocks that never run out.
const UNHURRIED: [&str; 8] = [
    "la-mafia",
    "--roles=mafia,medico",
    "--set",
    "night-seconds=9999",
    "--set",
    "day-seconds=9999",
    "--set",
    "vote-seconds=9999",
];

impl Client {
    /// Takes in everything that the server has had to say so far.
    fn catch_up(&mut self) {
        assert_eq!(self.send(json!({"remove": ""}))["type"], "refused");
    }

    fn reach(&mut self, phase: &str) {
        self.until(|game| game["view"]["phase"]["id"] == phase);
    }

    fn seat(&self) -> &Value {
        let view = &self.game()["view"];
        &view["seats"][view["me"].as_u64().unwrap() as usize - 1]
    }

    fn has_read(&self, text: &str) -> bool {
        self.story.iter().any(|line| line["text"].as_str().unwrap().contains(text))
    }
}

/// The position of the first player with a role.
fn holder(players: &[Client], role: &str) -> usize {
    players.iter().position(|player| player.seat()["role"]["id"] == role).unwrap()
}

/// Everyone says that they are ready, and the game moves on to a phase.
fn move_on(players: &mut [Client], phase: &str) {
    players.iter_mut().for_each(|player| drop(player.must(json!("ready"))));
    players.iter_mut().for_each(|player| player.reach(phase));
}
