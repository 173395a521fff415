//! Nothing is cut off, on the narrowest phone or on a television.

use super::{Evening, FIVE, Page, SALEM, skip_to};
use crate::support::Folder;
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::holder;
use serde_json::json;

fn masquerade() -> Evening {
    Evening::in_folder(Folder::copy_of("examples/masquerade"), &["masquerade"])
}

/// The words of these elements that take more than one line, or more room than they have.
fn broken_words(page: &Page, selector: &str) -> serde_json::Value {
    page.eval(&format!(
        r"[...document.querySelectorAll({selector:?})].flatMap(it => [...it.childNodes].flatMap(part => [...part.textContent.matchAll(/\S+/g)].filter(word => {{
            const range = new Range();
            range.setStart(part.firstChild ?? part, word.index);
            range.setEnd(part.firstChild ?? part, word.index + word[0].length);
            return range.getClientRects().length > 1 || it.scrollWidth > it.clientWidth;
        }}))).join()"
    ))
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn long_words_stay_whole_and_the_pickers_list_has_whole_rows() {
    let evening = masquerade();
    let names = ["Maximiliano", "Juan Francisco", "Bartholomew", "Ana", "Eva", "Gala"];
    let (players, page) = (names.map(|name| evening.server.join(name)), evening.organisers_phone());
    page.resize(320, 568);
    page.touch_each(&["#language", "#pick-roles"]);
    page.sees("#pick-owl", "Trasnochadora");
    page.sees("#tally", "Sobran: 3");
    assert_eq!(broken_words(&page, ".pick .label"), "");
    assert_eq!(page.out_of_sight("#picked .chip:nth-child(-n+5)"), "");
    page.text("#picked.has-more");

    evening.server.organiser().must(json!({"organise": "start"}));
    evening.server.organiser().must(json!({"organise": "skip"}));
    let phone = evening.phone_of(&players[0]);
    phone.resize(320, 568);
    phone.wait("innerWidth === 320 && document.querySelector('.seat .name').style.fontSize !== ''");
    assert_eq!(broken_words(&phone, ".seat .name"), "");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn an_ending_turns_the_spare_cards_over_and_a_television_has_all_its_story() {
    let evening = masquerade();
    let (mut organiser, players) = evening.server.begin(&[&FIVE[..], &["Fito", "Gala", "Hugo"]].concat());
    let (phone, television) = (evening.phone_of(&players[0]), evening.television());
    television.touch("#language");
    skip_to(&mut organiser, "vote");
    assert!(!organiser.heard.concat().contains("spare_cards"));
    organiser.must(json!({"organise": "skip"}));
    television.sees("#last-moments", "No se echa a nadie");
    assert_eq!(television.out_of_sight("#last-moments li, #spare-cards .chip, h1"), "");
    assert_eq!(television.all("#spare-cards .emblem").len(), 3);
    organiser.must(json!({"organise": "lobby"}));
    phone.text("#leave");
    assert_eq!(phone.all("#spare-cards .emblem").len(), 3);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_television_cuts_no_line_in_half_and_its_ending_has_no_empty_heading() {
    let evening = Evening::of(&["salem", "--roles=godfather,doctor*4"]);
    let (mut organiser, _players) = evening.server.begin(&FIVE);
    let page = evening.television();
    while organiser.game()["view"]["outcome"].is_null() {
        organiser = evening.server.organiser();
        organiser.send(json!({"organise": "skip"}));
        assert_eq!(page.out_of_sight("#story li:not(.cut)"), "");
    }
    page.text("#last-moments li");
    page.lacks("#last-moments :is(.phase + .phase, .phase:last-child)");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn nine_seats_the_news_and_the_move_fit_the_smallest_phone() {
    let evening = Evening::of(&[&SALEM[..1], &SALEM[2..], &["--roles=godfather,sheriff,doctor*8"]].concat());
    let names = [&FIVE[..], &["Francisco", "Gala", "Hugo", "Inés", "Maximiliano"]].concat();
    let (mut organiser, mut players) = evening.server.begin(&names);
    let [godfather, sheriff, victim] = ["godfather", "sheriff", "doctor"].map(|role| holder(&players, role));
    let page = evening.phone_of(&players[sheriff]);
    page.resize(320, 568);
    page.touch_each(&["#tab-role", "#language"]);
    skip_to(&mut organiser, "night");
    let mut play = |at: usize, action: &str, word: &str| {
        players[at].catch_up();
        players[at].must(choose(action, &[word]));
    };
    play(victim, "will", &"I healed nobody, and I trust nobody. ".repeat(5));
    play(godfather, "order-kill", &(victim + 1).to_string());
    for (phase, title) in [("day", "Día 2"), ("nomination", "Nominación 2"), ("night", "Noche 2")] {
        skip_to(&mut organiser, phase);
        page.sees("h1", title);
        if phase == "day" {
            play(godfather, "claim", "doctor");
            (0..10)
                .filter(|at| ![godfather, victim].contains(at))
                .for_each(|at| play(at, "accuse", &(godfather + 1).to_string()));
            page.sees("#living", "Dice ser Doctor");
        }
        if phase != "night" {
            play(godfather, "say", "I am the Doctor, and that is all that I have to say.");
        }
        page.text("#ticker");
        assert_eq!(page.all("#living .seat").len(), 9);
        assert_eq!(page.out_of_sight("#news, #moves, #living .seat, #ready"), "", "{phase}");
        assert_eq!(broken_words(&page, "h1, #living .name"), "", "{phase}");
    }
    page.sees(".seat-facts", "Dice ser Doctor");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_shared_phones_button_and_a_flag_stay_on_one_line_in_spanish() {
    let evening = Evening::of(&["la-mafia", "--set=turn-min=20"]);
    let desk = evening.organisers_phone();
    desk.resize(320, 568);
    desk.touch("#language");
    desk.sees(".invitation p", "Solo este equipo");
    assert_eq!(broken_words(&desk, ".invitation .faint"), "");
    let (_organiser, page) = evening.shared_phone(&FIVE);
    page.resize(320, 568);
    page.touch_each(&["#language", "#look"]);
    for (label, wait) in [("Quédate", 20_000), ("Listo", 0)] {
        page.sees("#end-turn", label);
        assert_eq!(page.eval("document.querySelector('#end-turn').offsetHeight < 50"), true, "{label}");
        page.let_pass(wait);
    }
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_television_names_no_phase_before_it_begins_and_keeps_a_claim_large_enough_to_read() {
    let evening = Evening::of(&SALEM);
    let (mut players, mut organiser) = (FIVE.map(|name| evening.server.join(name)), evening.server.organiser());
    organiser.must(json!({"organise": "start"}));
    let page = evening.television();
    page.sees("h1", "The cards are dealt");
    organiser.must(json!({"organise": "skip"}));
    players.iter_mut().for_each(|player| player.catch_up());
    players[0].must(choose("claim", &["doctor"]));
    players[1].must(choose("accuse", &["1"]));
    page.sees("#seat-1 .facts", "Beto");
    let is_whole =
        "(it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 2 && !it.style.fontSize)";
    assert_eq!(page.eval(&format!("{is_whole}(document.querySelector('#seat-1 .facts'))")), true);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn names_that_begin_alike_can_be_told_apart_on_a_short_screen() {
    let evening = Evening::of(&[&SALEM[..1], &SALEM[2..], &["--roles=godfather,doctor*6"]].concat());
    let names = ["Juan Carlos", "Juan Pablo", "María José Pérez", "María José Gómez", "Eva", "Fito", "Gala"];
    let (_organiser, players) = evening.server.begin(&names);
    let page = evening.phone_of(&players[2]);
    page.resize(320, 568);
    page.text(".many .name.long");
    page.wait("[...document.querySelectorAll('.seat .name')].every(it => it.scrollHeight < 1.25 * it.clientHeight)");
    page.wait("[...document.querySelectorAll('.seat')].every(it => it.offsetHeight < 48)");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_flag_that_lets_phones_in_can_be_copied() {
    let evening = Evening::of(&SALEM);
    evening.television().sees("#narrator", "Host with --lan to");
}
