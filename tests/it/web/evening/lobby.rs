//! Setting a game up, and reading about it.

use super::{Evening, FIVE};
use crate::web::browsers::Tab;
use crate::web::relay::Link;
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn quick_taps_on_a_slow_link_all_count_and_a_refused_value_does_not_stay() {
    let evening = Evening::of(&["salem"]);
    let (mut ana, page) = (evening.server.join("Ana"), evening.organisers_phone());
    evening.relay.set(Link::Slow(150));
    let plus = page.settled("#bots-more");
    (0..4).for_each(|_| page.tap_at(plus));
    ana.until_screen(|screen| screen["lobby"]["players"] == 5);

    page.touch("#options");
    for (option, typed, reason, stays) in
        [("day-seconds", "0", "from 1 up", "45"), ("turn-min", "99", "cannot be longer", "5")]
    {
        // A field keeps what was typed only while it has the focus.
        page.write(&format!("#option-{option}"), "");
        page.eval("document.activeElement.value = ''");
        page.enter(&format!("#option-{option}"), typed);
        page.sees("#notice", reason);
        page.wait(&format!("document.querySelector('#option-{option}').value === '{stays}'"));
        page.touch("#dismiss");
    }
    page.touch_each(&["#close", "#pick-roles"]);
    page.write("#search", "serial");
    let card = page.settled("#add-serial-killer");
    (0..3).for_each(|_| page.tap_at(card));
    ana.until_screen(|screen| screen["slots"][5]["count"] == 3);
    page.sees("#picker-mismatch", "Roles: 8. Players: 5.");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_lobby_says_whether_a_list_is_fair_and_warns_before_a_bad_start() {
    let evening = Evening::of(&["la-mafia", "--names=Zoe"]);
    let (_players, page) = (FIVE.map(|name| evening.server.join(name)), evening.organisers_phone());
    page.touch("#estimate");
    page.sees("#fairness", "games of 6 bots");
    page.touch("#close");
    evening.server.organiser().must(json!({"organise": {"change": {"roles": "mafia policia*5"}}}));
    page.sees("#lobby-problem", "one-sided");
    page.touch("#start");
    page.sees("#sheet-body", "Not connected: Zoe");
    page.sees("#sheet-body", "one-sided");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_spanish_player_reads_every_role_and_rule_with_no_ids() {
    let evening = Evening::of(&["salem"]);
    let (_ana, page) = (evening.server.join("Ana"), evening.organisers_phone());
    page.touch_each(&["#language", "#options"]);
    page.sees("#rules", "Alcalde");
    page.sees("#rule-coven-chat [aria-pressed=true]", "No");
    page.touch_each(&["#close", "#pick-roles", "#listed-town-protective"]);
    page.sees("#inspector", "Uno de estos roles");
    page.touch_each(&["#close", "#more", "#all-roles"]);
    page.write("#search", "vigia");
    page.sees("#about-lookout", "noche");
    page.lacks("#about-doctor");
    page.touch("#close");
    for pack in ["la-mafia", "rpg", "forum", "salem"] {
        evening.server.organiser().must(json!({"organise": {"change": {"pack": pack}}}));
        page.wait(&format!("document.querySelector('#pack').value === '{pack}'"));
        page.touch("#options");
        assert_eq!(page.eval(r"document.body.textContent.match(/`|\(\w+\)|\b[a-z]+-[a-z]+\b/)"), json!(null), "{pack}");
        page.touch("#close");
    }

    evening.folder.write("content/ours/pack.toml", "extends = 'salem'\nname.es = 'La nuestra'");
    page.sees("#pack", "La nuestra");
    page.go_to(&format!("{}#organiser=0123", evening.relay.url));
    page.sees("#notice", "de otra ocasión");
    page.text("#start");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_page_reads_from_the_right_in_a_packs_arabic() {
    let evening = Evening::of(&["la-mafia"]);
    evening.folder.write("content/ours/pack.toml", "extends = 'la-mafia'\nlanguages = ['ar']\nname.ar = 'المافيا'");
    evening.server.organiser().must(json!({"organise": {"change": {"pack": "ours"}}}));
    let page = evening.organisers_phone();
    page.eval("localStorage.setItem('moonrule-lang', 'ar')");
    page.reload();
    page.sees("h1", "المافيا");
    assert_eq!(page.eval("[document.documentElement.lang, document.dir]"), json!(["ar", "rtl"]));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn inviting_choosing_and_starting_fit_one_screen_and_a_removed_player_is_told() {
    let evening = Evening::of(&["salem"]);
    let players: Vec<_> = (1..=16).map(|number| evening.server.join(&format!("Jugadora {number}"))).collect();
    let (page, last) = (evening.organisers_phone(), evening.phone_of(&players[15]));
    page.touch("#language");
    page.sees("#lobby-mismatch", "caben 15");
    let fits = || {
        for (width, height) in [(1280, 720), (375, 740), (320, 568)] {
            page.resize(width, height);
            page.eval("document.querySelector('main').scrollTo(0, 0)");
            assert_eq!(page.out_of_sight(".qr, #pack, #mode, #bots, #pick-roles, #options, #start"), "", "at {width}");
        }
    };
    fits();
    page.touch_each(&["#remove-16", "#confirm"]);
    last.sees("#notice", "The organiser took Jugadora 16 off the table");
    page.text("#start:enabled");
    fits();
}
