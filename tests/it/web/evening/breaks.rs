//! A connection that drops, and a phone that sleeps.

use super::{Evening, FIVE, SALEM, skip_to, targets, tile};
use crate::support::Folder;
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::relay::{GOOD, Link};
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_last_choice_counts_across_a_break_and_a_reload_or_the_player_is_told() {
    let evening = Evening::of(&UNHURRIED);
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
    page.wait("location.href === 'about:blank'");
    evening.relay.set(GOOD);
    page.go_to(&evening.relay.url);
    page.text("#waiting");
    players[mafia].until(|game| game["ready"] == json!([mafia + 1]));
    assert_eq!(targets(&mut players[mafia]), [second + 1]);

    evening.relay.set(Link::Cut);
    page.touch(&tile(first));
    skip_to(&mut organiser, "day");
    evening.relay.set(GOOD);
    page.sees("#notice", "for your eyes only");
    page.reload();
    page.sees("#graveyard", FIVE[second]);
    assert!(!page.text("#app").contains("Kill"));
    page.touch("#show-notice");
    page.sees("#notice", &format!("Not taken: Kill → {}. Too late", FIVE[first]));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_move_whose_reply_was_lost_is_neither_repeated_nor_reported() {
    let evening = Evening::of(&UNHURRIED);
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
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_phone_that_slept_through_a_day_wakes_to_all_its_news() {
    let evening = Evening::of(&UNHURRIED);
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
        players[mafia].must(choose(action, &[&(target + 1).to_string()]));
        skip_to(&mut organiser, next);
    }
    evening.relay.set(GOOD);
    page.set_asleep(false);
    page.sees("h1", "Night 2");
    names.iter().for_each(|name| page.sees("#news", &format!("{name} is dead")));
    page.sees("#news", &format!("vote → {}", names[1]));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_shared_phone_is_covered_with_no_connection_and_in_a_pause() {
    let evening = Evening::of(&[&UNHURRIED[..], &["--set=turn-min=1", "--set=turn-max=9999"]].concat());
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    organiser.must(json!({"organise": {"pause": true}}));
    page.touch("#look");
    page.sees("#moves", "Ana");
    evening.relay.set(Link::Cut);
    page.let_pass(1_000);
    page.touch("#end-turn:enabled");
    page.sees("#cover", "Beto");
    page.lacks("#moves");
    evening.relay.set(GOOD);
    page.touch("#look");
    page.sees("#moves", "Beto");
    page.reload();
    page.sees("#cover", "Beto");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_fault_in_the_drawing_does_not_stop_the_reconnection() {
    let evening = Evening::of(&["salem"]);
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

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_choice_on_a_shared_phone_counts_though_its_turn_ran_out_in_a_break() {
    let evening = Evening::of(&[
        "la-mafia",
        "--roles=mafia*2",
        "--players=5",
        "--seed=1",
        "--set=turn-min=0",
        "--set=turn-max=1",
    ]);
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    let mut twin = evening.server.connect(&organiser.token, None);
    // The game is paused while a player is at the phone, so that only this test lets a turn run out.
    let mut pause = |is_paused| organiser.must(json!({"organise": {"pause": is_paused}}));
    let mut victim = None;
    for (at, name) in FIVE.iter().enumerate() {
        pause(true);
        page.sees("#look", name);
        page.touch("#look");
        page.sees("#moves", name);
        if victim.is_some() || !page.text("#moves").contains("Kill") {
            page.touch("#end-turn");
            twin.until(|game| game["ready"].as_array().unwrap().contains(&json!(at + 1)));
            continue;
        }
        twin.until(|game| game["view"]["me"] == at + 1);
        let target = twin.game()["view"]["offers"][0]["first"]["answers"][0]["seat"].as_u64().unwrap() as usize - 1;
        evening.cut_off(&page);
        page.touch(&tile(target));
        pause(false);
        twin.until(|game| game["view"]["me"].is_null());
        assert!(!twin.game()["ready"].as_array().unwrap().contains(&json!(at + 1)));
        evening.relay.set(GOOD);
        page.touch("#go-on");
        victim = Some(FIVE[target]);
    }
    pause(false);
    twin.until(|game| game["view"]["phase"]["id"] != "night" || game["view"]["outcome"].is_object());
    assert!(twin.has_read(&format!("{} is dead", victim.unwrap())));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_turn_that_runs_out_in_a_break_promises_nothing_and_a_lost_choice_waits_for_its_own_player() {
    let evening =
        Evening::of(&["la-mafia", "--roles=mafia,carnicero*4", "--seed=1", "--set=turn-min=0", "--set=turn-max=9999"]);
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    page.touch("#look");
    page.sees("#moves", "Cut");
    evening.cut_off(&page);
    page.touch_each(&[&tile(1), "#answer-hand"]);
    page.let_pass(9_999_000);
    page.sees("#timed-out", "What you chose is kept");
    page.touch("#go-on");
    skip_to(&mut organiser, "day");
    evening.relay.set(GOOD);
    page.sees("#look", "Ana");
    page.wait("localStorage['moonrule-moves'] === '[]'");
    page.lacks("#notice");
    page.touch_each(&["#look", "#show-notice"]);
    page.sees("#notice", "Not taken: Cut → Beto, hand");
    page.touch_each(&["#end-turn", "#look"]);
    page.sees("#moves", "Beto");
    page.lacks("#notice");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn choices_of_several_steps_are_made_with_no_connection() {
    let evening = Evening::of(&[&UNHURRIED[..1], &UNHURRIED[2..], &["--roles=mafia,espejo,policia"]].concat());
    let names: Vec<String> = (1..=20).map(|number| format!("Name {number}.")).collect();
    let (mut organiser, mut players) = evening.server.begin(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mirror = holder(&players, "espejo");
    let page = evening.phone_of(&players[mirror]);
    evening.cut_off(&page);
    page.touch_each(&[&tile(0), &tile(2)]);
    evening.relay.set(GOOD);
    players[mirror].until(|game| game["view"]["seats"][mirror]["choices"][0]["targets"] == json!([1, 3]));

    // A report has too many ways through it to send them all.
    skip_to(&mut organiser, "day");
    page.sees("h1", "Day 1");
    players[mirror].catch_up();
    players[mirror].must(choose("claim", &["policia"]));
    page.touch("#tab-chat");
    page.sees("#story", "claims Cop");
    evening.cut_off(&page);
    page.touch_each(&["#action-report", "#answer-checked", "[id='answer-target=2']"]);
    page.sees("[id='answer-bad=true']", "Name 2. looks bad");
    page.touch_each(&["[id='answer-bad=true']", "#confirm"]);
    evening.relay.set(GOOD);
    page.sees("#story", "Name 2. looks bad");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn ready_that_was_taken_back_in_a_break_stays_taken_back() {
    let evening = Evening::of(&UNHURRIED);
    let (_organiser, mut players) = evening.server.begin(&FIVE);
    let mafia = holder(&players, "mafia");
    let page = evening.phone_of(&players[mafia]);
    evening.cut_off(&page);
    page.touch_each(&["#ready", "#unready", &tile((mafia + 1) % 5)]);
    page.text("#ready");
    evening.relay.set(GOOD);
    page.wait("localStorage['moonrule-moves'] === '[]'");
    assert_eq!((targets(&mut players[mafia]).len(), &players[mafia].game()["ready"]), (1, &json!([])));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn with_no_connection_a_team_and_a_list_offer_what_they_would_with_one() {
    let folder = Folder::new();
    let pack = "extends = 'salem'
        action.gather = { name = 'gather', phase = 'day', run = false, args = [{ name = 'band', seats = 'living', size = 4 }] }";
    folder.write("content/ours/pack.toml", pack);
    let evening = Evening::in_folder(folder, &[&["ours", "--roles=arsonist,lookout*4"], &SALEM[2..]].concat());
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    ["night", "day"].iter().for_each(|phase| skip_to(&mut organiser, phase));
    let page = evening.phone_of(&players[0]);
    let offers = |names: &[&str]| {
        page.wait(&format!(
            "[...document.querySelectorAll('.answer b')].map(it => it.textContent).sort().join() === {:?}",
            names.join(",")
        ));
    };
    evening.cut_off(&page);
    page.touch_each(&[&tile(1), "#answer-4"]);
    offers(&["Ana", "Caro", "Eva"]);
    page.touch("#answer-5");
    offers(&["Ana", "Caro"]);
    page.touch_each(&[
        "#answer-1",
        "#tab-chat",
        "#action-report",
        "#answer-watched",
        "[id$='=2']",
        "[id$='=5']",
        "[id$='=3']",
    ]);
    offers(&["Ana", "Beto", "Dani", "That is all"]);
    page.touch_each(&[".answer", "#confirm"]);
    evening.relay.set(GOOD);
    players[0].until(|game| game["view"]["seats"][0]["choices"][0]["targets"] == json!([1, 2, 4, 5]));
    page.sees("#story", "Caro and Eva");
}
