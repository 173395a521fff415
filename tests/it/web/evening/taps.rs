//! A tap does only what its player saw.

use super::{Evening, FIVE, SALEM, skip_to, targets, tile};
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn what_affects_everyone_asks_first_and_a_double_tap_does_not_answer() {
    let evening = Evening::of(&UNHURRIED);
    let (mut players, page) = (FIVE.map(|name| evening.server.join(name)), evening.organisers_phone());
    page.double_tap("#remove-1");
    page.sees("#sheet-title", "Remove Ana");
    page.touch("#confirm");
    page.sees("#players", "Players · 4");

    // The button that starts the game is where the sheet's own comes up.
    let (x, y) = page.settled("#start");
    page.double_tap_at((1.5 * x, y - 8.0), "#confirm");
    page.sees("#toast", "did nothing");
    page.touch("#confirm");
    page.touch("#skip");
    page.touch("#confirm");
    page.touch("#tab-organise");
    page.double_tap("#skip");
    page.eval("history.back()");
    page.lacks("dialog[open]");
    players[1].catch_up();
    assert_eq!(players[1].game()["view"]["title"], "Night 1");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_tap_that_began_in_one_phase_does_nothing_in_the_next_and_ready_can_be_taken_back() {
    let evening = Evening::of(&UNHURRIED);
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "day");
    let page = evening.phone_of(&players[0]);
    page.touch("#ready");
    organiser.until(|game| game["ready"] == json!([1]));
    page.touch("#unready");
    organiser.until(|game| game["ready"] == json!([]));

    let place = page.settled("#ready");
    page.mouse("mousePressed", place);
    skip_to(&mut organiser, "vote");
    page.sees("h1", "Vote 1");
    page.mouse("mouseReleased", place);
    page.sees("#toast", "did nothing");
    players[0].catch_up();
    assert_eq!(players[0].game()["ready"], json!([]));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_late_or_double_tap_on_a_shared_phone_shows_no_role_and_skips_no_debate() {
    let evening = Evening::of(&[&UNHURRIED[..], &["--set=turn-min=0", "--set=turn-max=1"]].concat());
    let (mut organiser, page) = evening.shared_phone(&FIVE[..4]);
    let cover_button = page.settled("#look");
    page.touch("#look");
    page.text("#timed-out");
    page.let_pass(1_000);
    page.tap_at(cover_button);
    page.touch("#go-on");
    page.sees("#look", "I'm Beto");

    skip_to(&mut organiser, "day");
    for name in &FIVE[..4] {
        page.sees("#look", name);
        page.touch("#look");
        page.double_tap("#end-turn");
    }
    page.text("#looks");
    organiser.catch_up();
    assert_eq!((&organiser.game()["view"]["title"], &organiser.game()["ready"]), (&json!("Day 1"), &json!([])));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn blending_in_looks_like_a_real_choice() {
    let evening = Evening::of(&UNHURRIED);
    let (_organiser, players) = evening.server.begin(&FIVE);
    let (target, actors) = (holder(&players, "medico"), ["mafia", "civil"].map(|role| holder(&players, role)));
    let looks = actors.map(|at| {
        let page = evening.phone_of(&players[at]);
        page.touch(&tile(target));
        page.text(&format!("{}[aria-pressed=true]", tile(target)));
        page.lacks(".under-way");
        let parts = format!("#moves *, {0}, {0} *, #dock *", tile(target));
        page.eval(&format!("[...document.querySelectorAll({parts:?})].map(it => it.nodeName + it.getAttribute('class') + it.ariaPressed)"))
    });
    assert_eq!(looks[0], looks[1]);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_jailors_tap_changes_no_prisoner_unasked_and_a_mayors_counts_three() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let [jailor, mayor, doctor, godfather] =
        ["jailor", "mayor", "doctor", "godfather"].map(|role| holder(&players, role));
    ["night", "day"].iter().for_each(|phase| skip_to(&mut organiser, phase));
    players.iter_mut().for_each(|player| player.catch_up());
    players[mayor].must(choose("reveal", &[]));
    let page = evening.phone_of(&players[jailor]);
    page.touch_each(&["#peek", "#action-jail", &tile(mayor), "#action-accuse", &tile(godfather), "#confirm"]);
    page.sees("#moves .chosen", FIVE[mayor]);
    page.lacks("button.seat");
    skip_to(&mut organiser, "nomination");
    page.sees("#living h2", "Votes needed: 3");
    page.touch_each(&["#peek", "#action-jail", &tile(doctor)]);
    page.touch(&tile(godfather));
    page.sees(&format!("{} .count", tile(godfather)), "1/3");
    assert_eq!(targets(&mut players[jailor]), [doctor + 1, godfather + 1]);

    players[mayor].catch_up();
    players[mayor].must(choose("nominate", &[&(jailor + 1).to_string()]));
    page.sees("#hint", "Only the accused speaks.");
    page.sees("#news", &format!("{}: Nominate → {}.", FIVE[jailor], FIVE[godfather]));
}
