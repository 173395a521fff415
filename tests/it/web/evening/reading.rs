//! News, counts and endings.

use super::{Evening, FIVE, skip_to};
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn an_ending_says_why_and_stays_until_its_player_leaves_it() {
    let evening = Evening::of(&UNHURRIED);
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let (mafia, page) = (holder(&players, "mafia"), evening.phone_of(&players[holder(&players, "medico")]));
    skip_to(&mut organiser, "day");
    page.sees("#news", "Nobody died");
    skip_to(&mut organiser, "vote");
    players[0].catch_up();
    players[0].must(choose("vote", &[&(mafia + 1).to_string()]));
    for order in ["skip", "lobby", "start"] {
        organiser.must(json!({ "organise": order }));
    }
    page.sees("#leave", "A new game has begun");
    page.reload();
    page.sees("#why", "No Mafia is left alive.");
    page.sees("#last-moments", &format!("The table executes {}.", FIVE[mafia]));
    page.touch("#leave");
    page.text("#briefing");
    page.reload();
    page.text("#briefing");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn long_names_fit_the_narrowest_phone_in_spanish() {
    let evening = Evening::of(&UNHURRIED);
    let names = ["Juan Francisco de Todos los Santos", "Wolfeschlegelsteinhausenbergerdorff", "Caro", "Dani"];
    let (mut organiser, mut players) = evening.server.begin(&names);
    let page = evening.phone_of(&players[2]);
    page.resize(320, 568);
    ["#tab-role", "#language", "#tab-table"].iter().for_each(|button| page.touch(button));
    skip_to(&mut organiser, "vote");
    page.sees("h1", "Votación 1");
    let tiles = "[...document.querySelectorAll('.seat')].map(it => [it.offsetWidth, it.offsetHeight])";
    let before = page.eval(tiles);
    for (voter, target) in [(0, "2"), (1, "1"), (2, "1"), (3, "1")] {
        players[voter].catch_up();
        players[voter].must(choose("vote", &[target]));
    }
    page.sees("#seat-1 .count", "3");
    assert_eq!(page.eval(tiles), before);
    assert_eq!(
        page.eval(
            "[...document.querySelectorAll('#app *')].filter(it => it.getBoundingClientRect().right > 320).length"
        ),
        0
    );
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn every_phone_vibrates_once_at_each_new_phase() {
    let evening = Evening::of(&UNHURRIED);
    let (mut organiser, players) = evening.server.begin(&FIVE);
    let pages = ["mafia", "civil"].map(|role| evening.phone_of(&players[holder(&players, role)]));
    for page in &pages {
        page.eval("window.buzzes = []; navigator.vibrate = (ms) => buzzes.push(ms)");
        page.touch("button.seat");
    }
    for (phase, title) in [("day", "Day 1"), ("vote", "Vote 1")] {
        skip_to(&mut organiser, phase);
        pages.iter().for_each(|page| page.sees("h1", title));
    }
    assert_eq!(pages.map(|page| page.eval("buzzes")), [json!([250, 250]), json!([250, 250])]);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_voters_own_phone_counts_their_vote() {
    let evening = Evening::of(&UNHURRIED);
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "vote");
    let page = evening.phone_of(&players[0]);
    page.touch("#seat-3");
    players[1].catch_up();
    players[1].must(choose("vote", &["4"]));
    ["#seat-3 .count", "#seat-4 .count"].iter().for_each(|count| assert_eq!(page.text(count), "1"));
}
