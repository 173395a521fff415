//! Setting a game up, and reading about it.

use super::{Evening, FIVE};
use crate::web::relay::Link;
use serde_json::json;

#[test]
fn quick_taps_on_a_slow_link_all_count_and_a_refused_value_does_not_stay() {
    let Some(evening) = Evening::of(&["salem"]) else { return };
    let (mut ana, page) = (evening.server.join("Ana"), evening.organisers_phone());
    evening.relay.set(Link::Slow(150));
    let plus = page.settled("#bots-more");
    (0..4).for_each(|_| page.tap_at(plus));
    while ana.screen["lobby"]["players"] != 8 {
        ana.read().unwrap();
    }

    page.eval("document.querySelector('#options').open = true");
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
    page.touch("#pick-roles");
    page.write("#search", "serial");
    page.touch("#count-serial-killer-more");
    page.sees("#picked", "Serial Killer");
    page.sees("#sheet-title", "Seats: 9");
}

#[test]
fn the_organiser_pastes_a_role_list_and_can_mend_it() {
    let Some(evening) = Evening::of(&["forum", "--names=Zoe"]) else { return };
    let page = evening.organisers_phone();
    page.touch("#pick-roles");
    page.touch("#paste summary");
    page.write("#pasted-roles", "Town:\n- Macho Cop\n- 4 VT\nMafia:\n- Goons");
    page.touch("#use-pasted");
    page.sees("#notice", "is a plural");
    page.write("#pasted-roles", " x2");
    page.touch("#use-pasted");
    page.sees("#picked", "Cop (Macho) · Townie ×4 · Goon ×2");
}

#[test]
fn the_lobby_says_whether_a_list_is_fair_and_warns_before_a_bad_start() {
    let Some(evening) = Evening::of(&["la-mafia", "--names=Zoe"]) else { return };
    let (_players, page) = (FIVE.map(|name| evening.server.join(name)), evening.organisers_phone());
    page.touch("#estimate");
    page.sees("#fairness", "games between bots");
    evening.server.organiser().must(json!({"organise": {"change": {"roles": "mafia policia*5"}}}));
    page.sees("#problem", "one-sided");
    page.touch("#start");
    page.sees("#sheet-body", "Not connected: Zoe");
    page.sees("#sheet-body", "one-sided");
}

#[test]
fn a_spanish_player_reads_every_role_and_rule_with_no_ids() {
    let Some(evening) = Evening::of(&["salem"]) else { return };
    let (_ana, page) = (evening.server.join("Ana"), evening.organisers_phone());
    page.touch("#language");
    page.sees("#options", "Alcalde");
    page.sees("#rule-coven-chat [aria-pressed=true]", "No");
    page.touch("#slots button:nth-child(2)");
    page.sees("#sheet-body", "Uno de estos roles");
    page.touch("#close");
    page.touch("#all-roles");
    page.write("#search", "vigia");
    page.sees("#about-lookout", "noche");
    page.lacks("#about-doctor");
    page.touch("#close");
    for pack in ["la-mafia", "rpg", "forum", "salem"] {
        evening.server.organiser().must(json!({"organise": {"change": {"pack": pack}}}));
        page.wait(&format!("document.querySelector('#pack').value === '{pack}'"));
        assert_eq!(page.eval(r"document.body.textContent.match(/`|\(\w+\)|\b[a-z]+-[a-z]+\b/)"), json!(null), "{pack}");
    }

    evening.folder.write("content/ours/pack.toml", "extends = 'salem'\nname.es = 'La nuestra'");
    page.sees("#pack", "La nuestra");
    page.go_to(&format!("{}#organiser=0123", evening.relay.url));
    page.sees("#notice", "de otra ocasión");
    page.text("#start");
}

#[test]
fn a_player_who_comes_back_is_told_that_their_seat_was_opened() {
    let Some(evening) = Evening::of(&super::SALEM) else { return };
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let eva = players.pop().unwrap();
    eva.socket.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
    while organiser.screen["members"][4]["online"] == true {
        organiser.read();
    }
    let ana = evening.phone_of(&players[0]);
    organiser.must(json!({"organise": {"open": "Eva"}}));
    ana.sees("#ticker", "opened the seat of Eva");
    evening.phone_of(&eva).sees("#notice", "the organiser opened your seat");
}

#[test]
fn the_page_reads_from_the_right_in_a_packs_arabic() {
    let Some(evening) = Evening::of(&["la-mafia"]) else { return };
    evening.folder.write("content/ours/pack.toml", "extends = 'la-mafia'\nlanguages = ['ar']\nname.ar = 'المافيا'");
    evening.server.organiser().must(json!({"organise": {"change": {"pack": "ours"}}}));
    let page = evening.organisers_phone();
    page.eval("localStorage.setItem('moonrule-lang', 'ar')");
    page.reload();
    page.sees("h1", "المافيا");
    assert_eq!(page.eval("[document.documentElement.lang, document.dir]"), json!(["ar", "rtl"]));
}
