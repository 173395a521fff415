//! Typed text goes where its writer meant, and is never lost.

use super::{Evening, FIVE, Page, SALEM, skip_to};
use crate::web::browsers::Tab;
use crate::web::harness::{Client, Server, choose};
use crate::web::holder;
use crate::web::relay::GOOD;

/// The organiser, the players, who must stay connected, and the Godfather's phone with the Mafia's chat open.
fn godfather_in_the_night_chat(evening: &Evening) -> (Client, Vec<Client>, Page<'_>) {
    let (mut organiser, players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "night");
    let page = evening.phone_of(&players[holder(&players, "godfather")]);
    page.touch("#tab-chat");
    page.sees("#channel", "Chat: Mafia");
    (organiser, players, page)
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_line_begun_for_the_mafia_never_reaches_the_town() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, _players, page) = godfather_in_the_night_chat(&evening);
    page.write("#talk-text", "Kill the ");
    skip_to(&mut organiser, "day");
    page.sees("#channel", "Closed · Chat: Mafia");
    page.enter("#talk-text", "Mayor");

    page.touch("#move-chat");
    page.sees("#channel", "Chat: everyone");
    page.lacks("#unsent li");
    page.touch("#peek");
    page.sees("#unsent", "Kill the Mayor");
    page.enter("#talk-text", "Good morning");
    page.sees("#story", "Good morning");
    skip_to(&mut organiser, "night");
    assert!(organiser.has_read("Good morning") && !organiser.has_read("Mayor"));

    page.reload();
    page.sees("h1", "Night 2");
    page.lacks("#tab-chat .badge");
    page.touch("#tab-chat");
    page.wait("document.querySelector('#talk-text').value === 'Kill the Mayor'");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_line_left_unsent_at_night_is_not_in_the_box_by_day() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, _players, page) = godfather_in_the_night_chat(&evening);
    page.write("#talk-text", "Kill the Mayor");
    page.touch("#tab-table");
    skip_to(&mut organiser, "day");
    page.sees("h1", "Day 2");
    page.touch("#tab-chat");
    page.sees("#channel", "Chat: everyone");
    page.wait("document.querySelector('#talk-text').value === ''");
    page.touch("#peek");
    page.sees("#unsent", "Kill the Mayor");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_will_is_edited_in_place_and_a_whisper_outlasts_the_day() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, players) = evening.server.begin(&FIVE);
    let page = evening.phone_of(&players[0]);
    let holds = |text: &str| page.wait(&format!("document.querySelector('#write-text')?.value === {text:?}"));
    page.touch("#tab-chat");
    page.touch("#action-will");
    page.write("#write-text", "N1 Beto.");
    page.touch("#write-send");
    page.lacks("#unsent li");
    page.touch("#action-will");
    page.write("#write-text", " N2 Caro.");
    page.settled("#write-send");
    page.tap_at((180.0, 20.0));
    page.lacks("dialog[open]");
    page.touch("#action-will");
    holds("N1 Beto. N2 Caro.");
    page.touch("#close");

    for (phase, more) in [("night", "Trust "), ("day", "me")] {
        ["#tab-chat", "#action-whisper", "#answer-2"].iter().for_each(|button| page.touch(button));
        page.write("#write-text", more);
        if phase == "night" {
            skip_to(&mut organiser, phase);
            page.sees("#sheet-body", "cannot be sent now");
            page.touch("#close");
            skip_to(&mut organiser, "day");
            page.sees("h1", "Day 2");
        }
    }
    holds("Trust me");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_will_keeps_its_lines_and_can_be_erased() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let [godfather, doctor, mayor] = ["godfather", "doctor", "mayor"].map(|role| holder(&players, role));
    let [keeper, eraser] = [doctor, mayor].map(|at| evening.phone_of(&players[at]));
    for page in [&keeper, &eraser] {
        page.touch_each(&["#tab-chat", "#action-will"]);
        page.fill("#write-text", "N1 Beto\nN2 Caro");
        page.touch("#write-send");
        page.lacks("#unsent li");
    }
    for last in ["#close", "#write-send"] {
        eraser.touch("#action-will");
        eraser.wait(r"document.querySelector('#write-text')?.value === 'N1 Beto\nN2 Caro'");
        eraser.fill("#write-text", "");
        eraser.touch(last);
    }
    eraser.lacks("#unsent li");
    for victim in [mayor, doctor] {
        skip_to(&mut organiser, "night");
        players[godfather].catch_up();
        players[godfather].must(choose("order-kill", &[&(victim + 1).to_string()]));
        skip_to(&mut organiser, "day");
    }
    keeper.sees("#news .continued", "N2 Caro");
    keeper.touch("#tab-chat");
    assert_eq!(keeper.text("#story").matches("The will of").count(), 1);

    // The erasure is in the save too.
    drop(evening.server);
    let server = Server::resume(&evening.folder.path(""));
    assert!(!server.organiser().has_read(&format!("The will of {}", FIVE[mayor])));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_will_that_was_saved_twice_in_a_break_comes_back_once() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, players) = evening.server.begin(&FIVE);
    let page = evening.phone_of(&players[0]);
    page.touch("#tab-chat");
    evening.cut_off(&page);
    for more in ["N1 Beto.", " N2 Caro."] {
        page.touch("#action-will");
        page.write("#write-text", more);
        page.touch("#write-send");
    }
    skip_to(&mut organiser, "night");
    evening.relay.set(GOOD);
    page.wait("localStorage['moonrule-moves'] === '[]'");
    page.touch_each(&["#show-notice", "#dismiss", "#open-pad"]);
    page.wait("document.querySelector('#pad-text')?.value === 'N1 Beto. N2 Caro.'");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_will_that_is_unsent_or_on_its_way_cannot_be_read_from_the_next_chair() {
    let evening = Evening::of(&SALEM);
    let (_organiser, players) = evening.server.begin(&FIVE);
    let page = evening.phone_of(&players[0]);
    page.touch_each(&["#tab-chat", "#action-will"]);
    page.write("#write-text", "I am the Jailor");
    page.touch("#close");
    page.sees("#unsent", "Not sent");
    assert!(!page.text("#unsent").contains("Jailor"));
    evening.cut_off(&page);
    page.touch_each(&["#action-will", "#write-send"]);
    page.sees("#unsent", "Sending");
    assert!(!page.text("#unsent").contains("Jailor"));
    page.tap("#peek");
    page.sees("#unsent", "I am the Jailor");
}
