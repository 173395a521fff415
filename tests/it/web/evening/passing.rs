//! A shared phone that changes hands with no connection.

use super::{Evening, FIVE, Page, skip_to, tile};
use crate::web::UNHURRIED;
use crate::web::browsers::Tab;
use crate::web::relay::{GOOD, Link};
use serde_json::json;

/// Takes the phone from its cover, which shows nothing of any seat.
fn take(page: &Page, name: &str) {
    page.sees("#look", name);
    page.lacks("#moves, .emblem, .secret");
    page.touch("#look");
    page.text("#end-turn");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_whole_night_and_its_morning_go_round_with_no_connection() {
    let turns = ["--roles=mafia,policia", "--set=turn-min=600", "--set=turn-max=9999"];
    let evening = Evening::of(&[&UNHURRIED[..1], &UNHURRIED[2..], &turns].concat());
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    page.text("#look");
    // Neither end is told of this break.
    evening.relay.set(Link::Silent);
    let (mut victim, mut cop) = ("", "");
    for (at, name) in FIVE.iter().enumerate() {
        take(&page, name);
        page.sees("#end-turn:disabled", "Keep the phone");
        page.touch(&tile((at + 1) % 5));
        match page.text("#moves .strip").as_str() {
            "Kill" => victim = FIVE[(at + 1) % 5],
            "Blend in" => {}
            _ => cop = name,
        }
        page.let_pass(600_000);
        page.touch("#end-turn:enabled");
    }
    page.sees("#passing", "The clock waits for this phone");
    assert_eq!(page.eval("/Civilian|Cop/.test(JSON.stringify(localStorage))"), false);
    evening.relay.set(GOOD);
    page.sees("#news", &format!("{victim} is dead"));

    evening.cut_off(&page);
    for name in FIVE.iter().filter(|name| **name != victim) {
        take(&page, name);
        assert_eq!(page.all("#news .secret").len(), usize::from(*name == cop), "{name}");
        page.touch("#end-turn");
    }
    let speaker = FIVE.iter().position(|name| *name != victim).unwrap();
    page.touch_each(&[&format!("#look-{}", speaker + 1), "#confirm", "#tab-chat"]);
    page.enter("#talk-text", "Still here");
    page.touch("#hide");
    evening.relay.set(GOOD);
    page.wait("localStorage['moonrule-moves'] === '[]'");
    organiser.catch_up();
    assert!(organiser.has_read(&format!("{}: Still here", FIVE[speaker])));
    assert_eq!((&organiser.game()["passing"], &organiser.game()["ready"]), (&json!(false), &json!([])));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_turn_that_began_in_a_break_goes_on_after_it_and_ends_with_its_phase() {
    let evening = Evening::of(&[&UNHURRIED[..], &["--set=turn-min=0", "--set=turn-max=9999"]].concat());
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    evening.cut_off(&page);
    take(&page, "Ana");
    page.let_pass(9_999_000);
    page.touch("#go-on");
    take(&page, "Beto");
    evening.relay.set(GOOD);
    organiser.until(|game| game["ready"] == json!([1]));
    page.lacks("#offline");
    page.sees("#moves", "Beto");
    skip_to(&mut organiser, "day");
    page.text("#timed-out");
    page.lacks("#moves");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn more_votes_than_the_table_takes_at_once_all_count() {
    let evening = Evening::of(&UNHURRIED);
    let names: Vec<String> = (1..=24).map(|number| format!("Name {number}.")).collect();
    let (mut organiser, page) = evening.shared_phone(&names.iter().map(String::as_str).collect::<Vec<_>>());
    skip_to(&mut organiser, "vote");
    page.reload();
    page.sees("#cover", "Turns to go: 24");
    evening.cut_off(&page);
    for (at, name) in names.iter().enumerate() {
        page.sees("#look", name);
        ["#look", &format!("button{}", tile(usize::from(at == 0))), "#end-turn"].iter().for_each(|it| page.tap(it));
    }
    evening.relay.set(GOOD);
    organiser.until(|game| game["view"]["phase"]["id"] != "vote");
    assert!(organiser.has_read("Name 1. 23"), "{:?}", organiser.story);
}
