//! The narrator's screen.

use super::{Evening, skip_to};
use crate::web::UNHURRIED;
use crate::web::browsers::Tab;
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_lobby_and_the_ending_show_every_seat_and_role_of_four_to_twenty() {
    let evening = Evening::of(&["salem"]);
    let (_ana, mut organiser, page) = (evening.server.join("Ana"), evening.server.organiser(), evening.television());
    let mut order = |order| organiser.must(json!({ "organise": order }));
    let fits = |seats: usize| {
        page.wait(&format!("document.querySelectorAll('.seat').length === {seats}"));
        assert_eq!(page.out_of_sight(".seat, .seat *:not(:empty), .token, .qr, h1"), "", "{seats} seats");
    };
    page.touch("#language");
    for (seats, change) in [(4, json!({"players": 4})), (15, json!({"mode": "rainbow"})), (20, json!({"players": 20}))]
    {
        order(json!({ "change": change }));
        order(json!({"change": {"follow": null}}));
        fits(seats);
    }
    assert!(page.all(".token").len() >= 15);

    order(json!({"change": {"pack": "la-mafia"}}));
    for (seats, roles) in [(4, "mafia"), (20, "mafia*9")] {
        order(json!({"change": {"roles": roles}}));
        order(json!({"change": {"players": seats}}));
        order(json!("start"));
        while evening.server.organiser().game()["view"]["outcome"].is_null() {
            evening.server.organiser().send(json!({"organise": "skip"}));
        }
        page.sees("h1", "Victoria");
        fits(seats);
        assert_eq!(page.all(".seat .emblem").len(), seats);
        order(json!("lobby"));
    }
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn it_stays_awake_chimes_and_reads_out_only_what_is_public_after_a_reload_too() {
    let evening = Evening::of(&[&UNHURRIED[..], &["--players=15"]].concat());
    let (mut ana, mut organiser, page) = (evening.server.join("Ana"), evening.server.organiser(), evening.television());
    page.touch("#speak-yes");
    // As on a home network, which has no HTTPS and so no wake lock.
    page.before_each_load(
        "delete Navigator.prototype.wakeLock; window.said = []; window.tones = 0;
         speechSynthesis.speak = (it) => said.push(it.text); OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++",
    );
    page.reload();
    page.wait("document.querySelector('video#awake')?.paused === false");
    page.touch("#allow-sound");
    ["start", "skip"].iter().for_each(|order| drop(organiser.must(json!({ "organise": order }))));
    page.sees("h1", "Night 1");
    skip_to(&mut organiser, "day");
    page.wait("said.includes('Day 1') && tones > 0");
    ana.catch_up();
    let is_public = |text: &serde_json::Value| ana.story.iter().any(|it| it["text"] == *text && it["secret"] == false);
    let said = page.eval("said.slice(1)");
    assert!(said[0] == "Night 1" && said.as_array().unwrap().len() > 2, "{said}");
    assert!(said.as_array().unwrap()[..3].iter().all(is_public), "{said}");
    assert_eq!((page.all(".seat").len(), page.out_of_sight(".seat")), (15, json!("")));

    // It has no secrets in a player's browser either.
    let phone = evening.phone_of(&ana);
    phone.go_to(&format!("{}#table", evening.relay.url));
    phone.text("#narrator");
    phone.lacks("#moves, #peek, .secret");
}
