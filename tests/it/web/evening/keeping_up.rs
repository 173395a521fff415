//! People have time to act, and can tell what to do. `tests/it/room/pacing.rs` has the times themselves.

use super::{Evening, FIVE, SALEM, skip_to, tile};
use crate::support::Folder;
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn bots_open_no_trial_before_the_second_person_has_voted() {
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", "extends = 'salem'");
    folder.write("rules/ours/bots.rhai", r#"fn sensible_nominate(me, options) { seat("Beto") }"#);
    let evening = Evening::in_folder(folder, &[&["ours", "--roles=arsonist,sheriff*11"], &SALEM[2..]].concat());
    let (mut organiser, mut players) = evening.server.begin(&FIVE[..2]);
    let page = evening.phone_of(&players[1]);
    skip_to(&mut organiser, "nomination");
    players[0].catch_up();
    players[0].must(choose("nominate", &["2"]));
    page.wait("document.querySelectorAll('.aim').length > 1");
    page.touch(&tile(0));
    page.sees("h1", "Defense");
    page.sees("#news", "Beto: Nominate → Ana");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_last_person_can_follow_the_day_when_dead_and_hurry_it_along() {
    let evening = Evening::of(&[&UNHURRIED[..], &["--players=7", "--seed=1"]].concat());
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let (mafia, page) = (holder(&players, "mafia"), evening.phone_of(&players[holder(&players, "civil")]));
    let victim = holder(&players, "civil");
    players[mafia].must(choose("kill", &[&(victim + 1).to_string()]));
    organiser.must(json!({"organise": {"pause": true}}));
    skip_to(&mut organiser, "day");
    page.sees("#hint", "You are dead");
    page.lacks("#ready");
    for (_, name) in FIVE.iter().enumerate().filter(|(at, _)| *at != victim) {
        organiser.must(json!({"bot": {"name": name, "on": true}}));
    }
    page.touch("#ready");
    organiser.must(json!({"organise": {"pause": false}}));
    page.sees("h1", "Vote 1");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_referee_is_called_to_a_ruling_which_the_story_names() {
    let evening = Evening::in_folder(Folder::copy_of("examples/lantern"), &["lantern", "--roles=shade,drunk*5"]);
    evening.server.organiser().must(json!({"organise": {"change": {"referee": true}}}));
    let page = evening.organisers_phone();
    let (mut referee, mut players) = evening.server.begin(&FIVE[..4]);
    let drunk = holder(&players, "oracle");
    let phone = evening.phone_of(&players[drunk]);
    page.touch("#tab-organise");
    page.eval("window.buzzes = 0; navigator.vibrate = () => buzzes++");
    let pair = [1, 2].map(|step| ((drunk + step) % 4 + 1).to_string());
    players[drunk].must(choose("gaze", &[&pair[0], &pair[1]]));
    referee.must(json!({"organise": "skip"}));
    page.wait("buzzes > 0");
    phone.sees("#hint", "One moment");
    page.touch_each(&["#rule", "#answer-2", "#confirm"]);
    // The next ruling, on a bot, takes the page back to the table.
    page.sees("body", "Ruling on ");
    page.touch("#tab-chat");
    page.sees("#story", &format!("{} (Drunk): gaze", FIVE[drunk]));
    page.sees("#story", "Ruling on ");
    page.sees("#story", ": mislead → 2");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn after_a_flat_battery_a_player_takes_their_seat_back_from_a_friends_phone() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let eva = players.pop().unwrap();
    eva.socket.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
    organiser.until_screen(|screen| screen["members"][4]["online"] == false);
    let ana = evening.phone_of(&players[0]);
    organiser.must(json!({"organise": {"open": "Eva"}}));
    ana.sees("#ticker", "opened the seat of Eva");
    ana.touch_each(&["#tab-role", "#share", ".open-seat", "#confirm"]);
    ana.text("#cover, #looks");
    assert_eq!(players[1].send(json!({"join": "Eva"}))["type"], "refused");

    let page = evening.phone_of(&eva);
    page.sees("#notice", "the organiser opened your seat");
    page.touch_each(&["#dismiss", ".open-seat", "#confirm"]);
    page.sees(&tile(4), "you");
    ana.sees("#cover", "Ana");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_shared_phone_with_a_seat_that_a_bot_holds_shows_that_it_is_ready() {
    let evening = Evening::of(&UNHURRIED);
    let _zoe = evening.server.join("Zoe");
    let (mut organiser, page) = evening.shared_phone(&FIVE[..3]);
    organiser.must(json!({"organise": {"pause": true}}));
    organiser.must(json!({"bot": {"name": "Caro", "on": true}}));
    for name in &FIVE[..2] {
        page.sees("#look", name);
        page.touch("#look");
        page.text("#end-turn");
        page.let_pass(5_000);
        page.touch("#end-turn:enabled");
    }
    page.sees("#waiting", "Waiting for the others");
}
