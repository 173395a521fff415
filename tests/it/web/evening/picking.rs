//! The role picker changes only what the organiser touched.

use super::{Evening, FIVE};
use crate::support::Folder;
use crate::web::browsers::{Tab, chromium::Page};
use crate::web::harness::Client;
use serde_json::json;

/// Waits until the table's list is this one, without the seats that its mode fills.
#[track_caller]
fn holds(organiser: &mut Client, list: &str) {
    organiser.until_screen(|screen| {
        let slots = screen["slots"].as_array().unwrap().iter().filter(|slot| slot["fills"] == false);
        let mut slots: Vec<_> =
            slots.map(|slot| format!("{}*{}", slot["id"].as_str().unwrap(), slot["count"])).collect();
        slots.sort();
        slots.join(" ") == list
    });
}

#[track_caller]
fn has_bots(page: &Page, count: usize) {
    page.wait(&format!("document.querySelector('#bots output').textContent === '{count}'"));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_list_that_is_cleared_and_picked_before_anyone_joins_stays_as_it_is() {
    let evening = Evening::of(&["la-mafia"]);
    let (mut organiser, page) = (evening.server.organiser(), evening.organisers_phone());
    page.touch_each(&["#pick-roles", "#drop-mafia", "#drop-medico"]);
    page.sees("#picker-problem", "no roles yet");
    holds(&mut organiser, "");
    page.touch("#suggested");
    holds(&mut organiser, "mafia*1 medico*1");
    page.touch_each(&["#clear", "#add-mafia", "#add-mafia", "#add-medico", "#add-policia", "#close"]);
    let _friends: Vec<_> = (1..=9).map(|number| evening.server.join(&format!("Friend {number}"))).collect();
    page.sees("#players", "Players · 9");
    holds(&mut organiser, "mafia*2 medico*1 policia*1");
    page.sees("#slots", "Civilian×5");
    page.touch_each(&["#start:enabled", "#confirm"]);
    page.text("#briefing");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn roles_people_and_bots_are_counted_apart_and_one_tap_settles_a_mismatch() {
    let evening = Evening::of(&["salem"]);
    let _players = FIVE.map(|name| evening.server.join(name));
    let (mut organiser, page) = (evening.server.organiser(), evening.organisers_phone());
    page.touch_each(&["#pick-roles", "#add-mayor"]);
    page.sees("#picker-mismatch", "Roles: 6. Players: 5.Add a bot");
    page.touch("#drop-town-killing");
    holds(&mut organiser, "mafioso*1 mayor*1 neutral-benign*1 town-investigative*1 town-protective*1");
    page.lacks("#picker-mismatch");

    // A short list gets more of the town, whichever side it has most of, and only when asked.
    page.touch_each(&["#clear", "#add-mafioso", "#add-jester"]);
    holds(&mut organiser, "jester*1 mafioso*1");
    page.touch_each(&["#picker-settle", "#close"]);
    holds(&mut organiser, "jester*1 mafioso*1 random-town*3");
    has_bots(&page, 0);

    page.touch_each(&["#bots-more", "#bots-more", "#bots-fewer"]);
    page.sees("#lobby-mismatch", "Roles: 5. Players: 6.");
    holds(&mut organiser, "jester*1 mafioso*1 random-town*3");
    page.fill("#mode", "all-any");
    page.touch("#confirm");
    organiser.until_screen(|screen| screen["lobby"]["mode"]["id"] == "all-any");
    for (name, left) in [("Eva", "4"), ("Dani", "3"), ("Caro", "2")] {
        organiser.must(json!({ "remove": name }));
        page.sees("#players h2", left);
        has_bots(&page, 1);
    }
    page.text("#start:disabled");
    page.touch("#lobby-settle");
    has_bots(&page, 2);
    page.touch("#start:enabled");
    page.sees("#sheet-body", "People: 2. Bots: 2.");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_drawn_list_is_picked_before_it_is_edited_and_a_rule_can_be_put_back() {
    let evening = Evening::of(&["forum", "--mode=matrix6"]);
    let (mut organiser, page) = (evening.server.organiser(), evening.organisers_phone());
    page.touch("#pick-roles");
    page.lacks("#add-cop");
    page.touch_each(&["#drawn-5", "#close"]);
    holds(&mut organiser, "cop*1 goon*2 townie*6");
    page.sees("#mode-about", "has picked these roles");
    assert!(!page.text("#roles").contains("One of"));

    page.touch_each(&["#options", "#option-nights-no", "#reset-nights"]);
    page.text("#option-nights-yes[aria-pressed=true]");
    page.touch("#option-nights-no");
    page.text("#reset-nights");
    page.touch("#option-nights-yes");
    page.lacks("#reset-nights");
    organiser.must(json!({"organise": {"change": {"mode": "nightless"}}}));
    page.text("#option-nights-no[aria-pressed=true]");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn modifiers_are_found_by_search_and_go_on_the_role_that_is_there() {
    let evening = Evening::of(&["forum", "--mode=open", "--roles=goon,cop"]);
    let (mut organiser, page) = (evening.server.organiser(), evening.organisers_phone());
    page.touch("#pick-roles");
    page.write("#search", "one-sh");
    page.touch_each(&["#modifier-one-shot", "#put-on-cop"]);
    holds(&mut organiser, "cop+one-shot*1 goon*1");
    page.touch_each(&["[id='listed-cop+one-shot']", "#toggle-odd-night"]);
    holds(&mut organiser, "cop+one-shot+odd-night*1 goon*1");
    page.lacks("#toggle-even-night");
    page.touch("#toggle-one-shot");
    holds(&mut organiser, "cop+odd-night*1 goon*1");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn in_spanish_the_picker_sorts_by_name_and_says_at_once_why_a_list_cannot_be_dealt() {
    let evening = Evening::of(&["salem", "--roles=mafia-deception*2,doctor*3"]);
    let (_players, page) = (FIVE.map(|name| evening.server.join(name)), evening.organisers_phone());
    page.touch_each(&["#language", "#pick-roles"]);
    page.sees("#picker-problem", "no se puede repartir");
    let (problem, group) = (page.text("#picker-problem"), page.text("#add-mafia-deception .label"));
    assert!(problem.contains(&group) && problem.contains("(Padrino)") && !problem.contains("mafia-"), "{problem}");
    assert_eq!(page.all("#kind-town .label")[..3], ["Acompañante", "Alcalde", "Carcelero"]);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn fairness_is_known_before_anyone_joins_and_leaves_out_those_who_win_beside_others() {
    let evening = Evening::of(&["salem", "--roles=mafioso,sheriff,doctor,lookout,survivor*3"]);
    let page = evening.organisers_phone();
    page.touch("#estimate");
    page.sees("#fairness", "Independents: they can win beside any side");
    assert_eq!(page.all("#rivals b.grow"), ["Town", "Mafia"]);
    assert!(!page.text("#dock").contains("Independents"));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_organiser_pastes_a_role_list_and_can_mend_it() {
    let evening = Evening::of(&["forum", "--names=Zoe"]);
    let (mut organiser, page) = (evening.server.organiser(), evening.organisers_phone());
    page.touch("#pick-roles");
    page.write("#pasted-roles", "Town:\n- Macho Cop\n- 4 VT\nMafia:\n- Goons");
    page.touch("#use-pasted");
    page.sees("#notice", "is a plural");
    page.write("#pasted-roles", " x2");
    page.touch("#use-pasted");
    holds(&mut organiser, "cop+macho*1 goon*2 townie*4");
    page.sees("#picked", "Cop (Macho)");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn spare_cards_are_counted_in_the_list_and_need_no_seats() {
    let evening = Evening::in_folder(Folder::copy_of("examples/masquerade"), &["masquerade"]);
    let (_players, page) = (FIVE.map(|name| evening.server.join(name)), evening.organisers_phone());
    page.sees("#spare", "Spare cards: 3");
    page.touch_each(&["#pick-roles", "#add-thief", "#drop-owl"]);
    page.sees("#picked", "×3");
    page.lacks("#picker-mismatch");
    page.touch_each(&["#close", "#start:enabled"]);
    page.sees("#sheet-body", "People: 5. Bots: 0.");
}
