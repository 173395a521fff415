//! A connection that drops, and a phone that sleeps.

use super::{Evening, FIVE, skip_to, targets, tile};
use crate::web::relay::{GOOD, Link};
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
fn the_last_choice_counts_across_a_break_and_a_reload_or_the_player_is_told() {
    let Some(evening) = Evening::of(&UNHURRIED) else { return };
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let mafia = holder(&players, "mafia");
    let (page, [first, second]) = (evening.phone_of(&players[mafia]), [1, 2].map(|step| (mafia + step) % 5));

    evening.relay.set(Link::Silent);
    page.touch(&tile(first));
    page.text("#offline");
    page.touch(&tile(second));
    page.touch("#ready");
    page.sees("#moves .chosen", FIVE[second]);
    page.sees("#waiting", "Sending");
    page.go_to("about:blank");
    evening.relay.set(GOOD);
    page.go_to(&evening.relay.url);
    players[mafia].until(|game| game["ready"] == json!([mafia + 1]));
    assert_eq!(targets(&mut players[mafia]), [second + 1]);

    evening.relay.set(Link::Cut);
    page.touch(&tile(first));
    skip_to(&mut organiser, "day");
    evening.relay.set(GOOD);
    page.sees("#notice", &format!("Not taken: Kill → {}. Too late", FIVE[first]));
    page.sees("#graveyard", FIVE[second]);
}

#[test]
fn a_move_whose_reply_was_lost_is_neither_repeated_nor_reported() {
    let Some(evening) = Evening::of(&UNHURRIED) else { return };
    let (mut organiser, players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "day");
    let page = evening.phone_of(&players[0]);
    page.touch("#tab-chat");
    evening.relay.set(Link::Deaf);
    page.enter("#talk-text", "Only once");
    while !organiser.has_read("Only once") {
        organiser.read().unwrap();
    }
    skip_to(&mut organiser, "vote");
    evening.relay.set(GOOD);
    page.sees("h1", "Vote 1");
    page.lacks("#unsent li");
    page.lacks("#notice");
    assert_eq!(page.text("#story").matches("Only once").count(), 1);
}

#[test]
fn a_phone_that_slept_through_a_day_wakes_to_all_its_news() {
    let Some(evening) = Evening::of(&UNHURRIED) else { return };
    let (mut organiser, mut players) = evening.server.begin(&["Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala"]);
    let mafia = holder(&players, "mafia");
    let [sleeper, killed, hanged] = [1, 2, 3].map(|step| (mafia + step) % 7);
    let (page, name) =
        (evening.phone_of(&players[sleeper]), |at: usize| players[at].seat()["name"].as_str().unwrap().to_owned());
    let names = [killed, hanged].map(name);
    page.sees("h1", "Night 1");
    page.set_asleep(true);
    evening.relay.set(Link::Silent);
    for (action, target, next) in [("kill", killed, "vote"), ("vote", hanged, "night")] {
        players[mafia].catch_up();
        players[mafia].must(crate::web::harness::choose(action, &[&(target + 1).to_string()]));
        skip_to(&mut organiser, next);
    }
    evening.relay.set(GOOD);
    page.set_asleep(false);
    page.sees("h1", "Night 2");
    names.iter().for_each(|name| page.sees("#news", &format!("{name} is dead")));
    page.sees("#news", &format!("vote → {}", names[1]));
}

#[test]
fn a_shared_phone_is_covered_with_no_connection_and_in_a_pause() {
    let Some(evening) = Evening::of(&[&UNHURRIED[..], &["--set=turn-min=1", "--set=turn-max=9999"]].concat()) else {
        return;
    };
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    organiser.must(json!({"organise": {"pause": true}}));
    page.touch("#look");
    page.sees("#moves", "Ana");
    evening.relay.set(Link::Cut);
    page.touch("#end-turn:enabled");
    page.sees("#cover", "Beto");
    page.lacks("#moves, #look");
    evening.relay.set(GOOD);
    page.touch("#look");
    page.sees("#moves", "Beto");
    page.reload();
    page.sees("#cover", "Beto");
}

#[test]
fn a_fault_in_the_drawing_does_not_stop_the_reconnection() {
    let Some(evening) = Evening::of(&["salem"]) else { return };
    let page = evening.phone_of(&evening.server.join("Ana"));
    page.touch("#slots button");
    evening.server.organiser().must(json!({"organise": {"change": {"pack": "la-mafia"}}}));
    page.sees("h1", "La Mafia");
    page.lacks("dialog[open]");

    evening.browser.expect_errors();
    page.eval("document.createElement = () => { throw new Error('broken'); }");
    evening.relay.set(Link::Cut);
    page.sees("#app", "could not be drawn");
    page.eval("delete document.createElement");
    evening.relay.set(GOOD);
    let _beto = evening.server.join("Beto");
    page.sees("#players", "Beto");
}
