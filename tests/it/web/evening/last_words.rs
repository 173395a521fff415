//! A phase that interrupts another.

use super::{Evening, FIVE, skip_to, tile};
use crate::support::Folder;
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::{UNHURRIED, holder};
use serde_json::json;

fn with_last_words() -> Evening {
    let rules = ["--roles=mafia,policia", "--set=last-words-for=everyone", "--set=farewell-seconds=9999"];
    Evening::of(&[&UNHURRIED[..1], &UNHURRIED[2..], &rules, &["--set=turn-min=0", "--set=turn-max=9999"]].concat())
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_table_is_told_who_speaks_and_a_cops_result_is_still_the_mornings_news() {
    let evening = with_last_words();
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let [mafia, cop, victim] = ["mafia", "policia", "civil"].map(|role| holder(&players, role));
    let [cops, victims] = [cop, victim].map(|at| evening.phone_of(&players[at]));
    let television = evening.television();
    players[mafia].must(choose("kill", &[&(victim + 1).to_string()]));
    cops.touch(&tile(mafia));
    players[cop].until(|game| game["view"]["seats"][cop]["choices"] != json!([]));
    skip_to(&mut organiser, "farewell");
    cops.sees("#hint", &format!("Waiting for {}", FIVE[victim]));
    television.sees(".lead", &format!("Waiting for {}", FIVE[victim]));
    victims.touch("#speak");
    assert_eq!(victims.text("#channel"), "Chat: everyone");
    victims.enter("#talk-text", "Avenge me");
    cops.sees("#ticker", "Avenge me");
    // The news of this phase stays on the screen until it counts as read.
    cops.wait(
        "(it => it.shown >= it.cards.at(-1)[1])(Object.values(JSON.parse(localStorage['moonrule-memory']).marks)[0])",
    );

    skip_to(&mut organiser, "day");
    cops.sees("h1", "Day 1");
    cops.lacks(".secret");
    cops.touch("#peek-bar");
    cops.sees("#news .secret", FIVE[mafia]);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_shared_phone_goes_round_with_the_nights_news_after_the_last_words() {
    let evening = with_last_words();
    let (_organiser, page) = evening.shared_phone(&FIVE);
    let (mut victim, mut cop) = (0, 0);
    for (at, name) in FIVE.iter().enumerate() {
        page.sees("#look", name);
        page.touch_each(&["#look", &tile((at + 1) % 5)]);
        match page.text("#moves .strip").as_str() {
            "Kill" => victim = (at + 1) % 5,
            "Blend in" => {}
            _ => cop = at,
        }
        page.touch("#end-turn");
    }
    page.sees("#news", "is dead");
    page.sees("#look", FIVE[victim]);
    page.touch_each(&["#look", "#end-turn"]);
    for at in (0..5).filter(|at| *at != victim) {
        page.sees("#look", FIVE[at]);
        page.touch("#look");
        page.sees("h1", "Day 1");
        assert_eq!(page.all("#news .secret").len(), usize::from(at == cop));
        page.touch("#end-turn");
    }
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_shot_by_day_is_aimed_in_sight_asks_first_and_leaves_the_day_its_clock() {
    let rules = ["our-mafia", "--roles=mafia,gunslinger", "--set=last-words-for=everyone", "--set=day-seconds=600"];
    let evening = Evening::in_folder(Folder::copy_of("examples/home-made"), &rules);
    let (mut organiser, mut players) = evening.server.begin(&["Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala"]);
    let [mafia, gunslinger, victim] = ["mafia", "gunslinger", "civil"].map(|role| holder(&players, role));
    let target = (0..7).find(|at| ![mafia, gunslinger, victim].contains(at)).unwrap();
    let page = evening.phone_of(&players[gunslinger]);
    page.resize(320, 568);
    page.touch_each(&["#tab-role", "#reveal"]);
    assert_eq!(page.text("#role-card").matches("May shoot one player").count(), 1);
    page.touch("#tab-table");
    players[mafia].must(choose("kill", &[&(victim + 1).to_string()]));
    skip_to(&mut organiser, "day");
    (0..10).for_each(|_| drop(organiser.must(json!({"organise": "extend"}))));
    page.sees("h1", "Day 1");
    ["#peek", "#action-shoot"].iter().for_each(|button| page.tap(button));
    assert_eq!(page.out_of_sight("#action-shoot, #living li:nth-child(-n+4) .seat"), "");
    page.touch(&tile(target));
    page.sees("#sheet-body", "cannot be undone");
    page.touch("#confirm");
    page.sees("h1", "Last words");
    skip_to(&mut organiser, "day");
    page.sees("h1", "Day 1");
    // A new clock would have ten minutes, without the five that were added.
    page.wait("parseInt(document.querySelector('#clock').textContent) > 10");
}
