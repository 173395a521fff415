//! `party`: one device, passed around.

use crate::keyboard::{Keyboard, first_item, plain};
use crate::support::Folder;
use std::time::{Duration, Instant};

const PRIVATE: &str = "\x1b[?1049h";
const SHARED: &str = "\x1b[?1049l";
/// Clears the screen and the scrollback.
const WIPE: &str = "\x1b[2J\x1b[3J";
const NAMES: [&str; 5] = ["Ana", "Beto", "Caro", "Dani", "Eva"];

fn party(folder: &Folder, flags: &str) -> Keyboard {
    Keyboard::open(
        folder,
        &format!("party la-mafia --roles mafia,policia,kamikaze --names {} --seed 1 {flags}", NAMES.join(",")),
    )
}

/// Asserts that each role card was alone on a private screen, which was wiped before anyone else looked.
fn assert_no_secret_is_left(raw: &str) {
    let mut parts = raw.split(PRIVATE);
    let mut shared = parts.next().unwrap().to_owned();
    for part in parts {
        let (private, after) = part.split_once(SHARED).expect("the private screen is left");
        assert!(private.ends_with(WIPE));
        for screen in private.split(WIPE) {
            assert!(
                screen.matches(", your role:").count() + screen.matches("Pass the device to").count() <= 1,
                "{screen}"
            );
        }
        shared += after;
    }
    for secret in [", your role:", "looks clean", "looks bad", "Kill", "Pretend", "Jail "] {
        assert!(!shared.contains(secret), "`{secret}` is on the shared screen:\n{}", plain(&shared));
    }
}

#[test]
fn a_whole_game_leaves_no_secret_on_the_screen() {
    let folder = Folder::new();
    let mut table = party(&folder, "--set turn-min=0");
    table.play_out(first_item).sees("wins");
    assert_no_secret_is_left(&table.raw());
    let text = plain(&table.raw());
    let night = text.split("== Day 1 ==").next().unwrap();
    for name in NAMES {
        assert_eq!(night.matches(&format!("{name}, your role")).count(), 1);
    }
    assert_eq!(night.matches("Whom?").count(), NAMES.len(), "everyone picks someone, power or not");
    assert!(text.contains("looks clean") || text.contains("looks bad"));
}

#[test]
fn salem_is_played_with_bots_in_the_seats_that_have_no_name() {
    let folder = Folder::new();
    let mut table = Keyboard::open(&folder, "party salem --names Zoe,Yago --players 7 --seed 1 --set turn-min=0");
    table.play_out(first_item).sees("moonrule replay");
    assert_no_secret_is_left(&table.raw());
    assert!(table.raw().contains("Pass the device to Yago") && !table.raw().contains("Pass the device to Ana"));
}

#[test]
fn a_turn_lasts_from_the_least_to_the_most_time() {
    let folder = Folder::new();
    let mut table = party(&folder, "--set turn-min=1");
    table.answer("").sees("Pass the device to Ana");
    let began = Instant::now();
    table.answer("").answer("2").sees("Pass the device to Beto");
    assert!(began.elapsed() >= Duration::from_secs(1));

    let mut table = party(&folder, "--set turn-min=0 --set turn-max=1");
    table.answer("").answer("").sees("Ana, your role").wait().sees("Pass the device to Beto");
    table.answer("3").misses("your role");
}

#[test]
fn an_open_phase_ends_when_its_clock_runs_out() {
    let folder = Folder::new();
    let mut table = party(&folder, "--set turn-min=0 --set day-seconds=1");
    while !table.shown.contains("The table debates") {
        let line = first_item(&table.shown).to_owned();
        table.answer(&line);
    }
    table.wait().sees("Time is up").sees("== Vote 1 ==");
}

#[test]
fn leaving_in_the_middle_of_a_turn_wipes_it_and_resuming_returns_to_it() {
    let folder = Folder::new();
    for key in ["\x04", "\x03"] {
        let mut table = party(&folder, "--set turn-min=0");
        table.answer("").answer("").answer("77").sees("not on the menu").answer("2");
        table.answer("").sees("Beto, your role").press(key).sees("moonrule party --resume").ends_well();
        assert_no_secret_is_left(&table.raw());
    }
    Keyboard::open(&folder, "party --resume --lang es").answer("").sees("Pasa el dispositivo a Beto");
}

#[test]
fn it_asks_who_is_playing() {
    let folder = Folder::new();
    let mut table = Keyboard::open(&folder, "party la-mafia");
    table.answer("Zoe, zoe").sees("already a player").answer("Zoe, Ana María").sees("How many");
    table.answer("").sees("4 players").answer("").answer("").sees("Pass the device to Zoe");
}

#[test]
fn it_needs_a_terminal() {
    Folder::new().run(&["party", "la-mafia", "--players", "5"]).exits(2).says("needs a terminal");
}
