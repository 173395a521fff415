//! News, endings and the narrator's screen.

use super::{Evening, FIVE, skip_to};
use crate::web::harness::choose;
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
fn an_ending_says_why_and_stays_until_its_player_leaves_it() {
    let Some(evening) = Evening::of(&UNHURRIED) else { return };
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
fn long_names_fit_the_narrowest_phone_in_spanish() {
    let Some(evening) = Evening::of(&UNHURRIED) else { return };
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
fn a_television_fits_every_seat_and_reads_out_only_what_is_public() {
    let Some(evening) = Evening::of(&[&UNHURRIED[..], &["--players=15"]].concat()) else { return };
    let mut ana = evening.server.join("Ana");
    let (television, mut organiser) = (evening.phone_of(&ana), evening.server.organiser());
    television.resize(1280, 720);
    television.go_to(&format!("{}#table", evening.relay.url));
    television.text("#narrator .qr");
    television.eval("window.said = []; speechSynthesis.speak = (it) => said.push(it.text)");
    television.touch("#speak-yes");
    ["start", "skip"].iter().for_each(|order| drop(organiser.must(json!({ "organise": order }))));
    television.sees("h1", "Night 1");
    skip_to(&mut organiser, "day");
    television.wait("said.includes('Day 1')");
    ana.catch_up();
    let is_public = |text: &serde_json::Value| ana.story.iter().any(|it| it["text"] == *text && it["secret"] == false);
    let said = television.eval("said.slice(1)");
    assert!(said[0] == "Night 1" && said.as_array().unwrap().len() > 2, "{said}");
    assert!(said.as_array().unwrap()[..3].iter().all(is_public), "{said}");
    let fitting = "[...document.querySelectorAll('.seat')].filter(it => it.getBoundingClientRect().bottom <= 720 && it.offsetHeight > 50)";
    assert_eq!(television.eval(&format!("{fitting}.length")), 15);
    television.lacks("#moves, .secret");
}

#[test]
fn every_phone_vibrates_once_at_each_new_phase() {
    let Some(evening) = Evening::of(&UNHURRIED) else { return };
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
fn a_battle_says_whose_turn_it_is_and_lists_the_monsters_first_for_a_fireball() {
    let Some(evening) = Evening::of(&["rpg", "--seed=1"]) else { return };
    let mut players = ["Ana", "Beto"].map(|name| evening.server.join(name));
    let mut organiser = evening.server.organiser();
    organiser.must(json!({"organise": "start"}));
    let pages = players.each_ref().map(|player| evening.phone_of(player));
    pages[0].sees("h1", "Before battle 1");
    pages[0].lacks("#ready");
    pages[1].sees("#hint", "Waiting for Party · Ana");
    pages[0].touch("#action-fight");
    pages[1].sees("h1", "Battle 1");
    players[0].reach("turn");
    while organiser.game()["choosing"] != json!([3]) {
        organiser.catch_up();
        (organiser.game()["choosing"] != json!([3])).then(|| organiser.must(json!({"organise": "skip"})));
    }
    pages[0].sees("#moves", "Mage");
    ["#action-cast", "#answer-fireball"].iter().for_each(|button| pages[0].touch(button));
    pages[0].sees("#sheet-title", "Cast → Fireball");
    pages[0].sees("#answer-5:first-child .bars", "Vitality");
}
