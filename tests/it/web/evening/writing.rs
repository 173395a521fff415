//! Typed text goes where its writer meant, and is never lost.

use super::{Evening, FIVE, SALEM, skip_to};
use crate::web::holder;

#[test]
fn a_line_begun_for_the_mafia_never_reaches_the_town() {
    let Some(evening) = Evening::of(&SALEM) else { return };
    let (mut organiser, players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "night");
    let page = evening.phone_of(&players[holder(&players, "godfather")]);
    page.touch("#tab-chat");
    page.sees("#channel", "Chat: Mafia");
    page.write("#talk-text", "Kill the ");
    skip_to(&mut organiser, "day");
    page.sees("#channel", "Closed · Chat: Mafia");
    page.enter("#talk-text", "Mayor");

    page.touch("#move-chat");
    page.sees("#channel", "Chat: everyone");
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
fn a_will_is_edited_in_place_and_a_whisper_outlasts_the_day() {
    let Some(evening) = Evening::of(&SALEM) else { return };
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
