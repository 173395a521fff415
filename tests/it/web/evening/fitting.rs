//! Nothing is cut off, on the narrowest phone or on a television.

use super::{Evening, FIVE, Page, skip_to};
use crate::support::Folder;
use crate::web::browsers::Tab;
use serde_json::json;

fn masquerade() -> Evening {
    Evening::in_folder(Folder::copy_of("examples/masquerade"), &["masquerade"])
}

/// The words of these elements that take more than one line, or more room than they have.
fn broken_words(page: &Page, selector: &str) -> serde_json::Value {
    page.eval(&format!(
        r"[...document.querySelectorAll({selector:?})].flatMap(it => [...it.textContent.matchAll(/\S+/g)].filter(word => {{
            const range = new Range();
            range.setStart(it.firstChild, word.index);
            range.setEnd(it.firstChild, word.index + word[0].length);
            return range.getClientRects().length > 1 || it.scrollWidth > it.clientWidth;
        }})).join()"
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
