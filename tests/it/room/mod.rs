//! The room, through the Rust API alone, as an outside crate would use it.

mod choices;
mod declared;
#[cfg(feature = "web")]
mod hosted;
mod loading;
mod pacing;

use moonrule::{Decision, Error, Lang, Offer, Pack, Room, Settings};
use std::time::Duration;

/// A game in which people have these roles, in the first seats, and bots have the rest of `players`.
fn room_of(pack: &Pack, roles: &[&str], players: usize) -> Room {
    let mut settings = Settings::for_people((1..=roles.len()).map(|number| format!("P{number}")));
    settings.fixed_roles = roles.iter().map(ToString::to_string).collect();
    (settings.players, settings.seed) = (Some(players), Some(1));
    Room::new(pack, settings).unwrap()
}

fn built_in(id: &str) -> Pack {
    Pack::built_in(id).unwrap()
}

/// A pack that extends another with some TOML and some Rhai.
fn variant(base: &str, toml: &str, rhai: &str) -> Result<Pack, Error> {
    let toml = format!("extends = '{base}'\n{toml}");
    Pack::from_files("ours", [("content/ours/pack.toml", toml.as_str()), ("rules/ours/ours.rhai", rhai)])
}

fn five_people() -> Room {
    room_of(&built_in("la-mafia"), &["mafia", "policia", "medico", "civil", "civil"], 5)
}

fn choice(action: &str, args: &[&str]) -> Decision {
    Decision::Choose { action: action.into(), args: args.iter().map(ToString::to_string).collect() }
}

/// Decides with a fresh ticket.
fn decide(room: &mut Room, seat: usize, decision: Decision) -> Result<(), Error> {
    room.decide(seat, &room.prompt(seat, Lang::En)?.ticket, &decision)
}

fn phase(room: &Room) -> &'static str {
    room.view(None, Lang::En).unwrap().phase.id
}

fn skip_to(room: &mut Room, id: &str) {
    while phase(room) != id {
        room.skip().unwrap();
    }
}

fn offers(room: &Room, seat: usize) -> Vec<Offer> {
    room.prompt(seat, Lang::En).unwrap().view.offers
}

fn tick(room: &mut Room, millis: u64) {
    room.tick(Duration::from_millis(millis)).unwrap();
}
