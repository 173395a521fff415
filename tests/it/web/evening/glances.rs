//! Neither a stray tap nor a neighbour's glance gives a side away.

use super::{Evening, FIVE, SALEM, SEVEN, shape, skip_to, tile};
use crate::support::Folder;
use crate::web::browsers::Tab;
use crate::web::harness::choose;
use crate::web::{UNHURRIED, holder};
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_double_tap_on_confirm_turns_no_card_over() {
    let evening = Evening::of(&[&UNHURRIED[..], &["--set=turn-min=0"]].concat());
    let (mut organiser, page) = evening.shared_phone(&FIVE[..4]);
    skip_to(&mut organiser, "day");
    page.text("#news");
    for name in &FIVE[..4] {
        page.sees("#look", name);
        page.touch_each(&["#look", "#end-turn"]);
    }
    let role_tab = page.settled("#tab-role");
    page.touch("#look-2");
    page.settled("#confirm");
    page.double_tap_at((role_tab.0, role_tab.1 - 12.0), "#hide");
    page.sees("#toast", "did nothing");
    page.text("#panel-table");
    page.touch("#tab-role");
    page.text("#reveal");
    page.lacks("#role-card");
    page.touch("#reveal");
    page.text("#role-card");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn by_day_every_side_has_the_same_screen_until_its_player_asks() {
    let evening =
        Evening::of(&[&SALEM[..1], &SALEM[2..], &["--roles=godfather,janitor,jailor,sheriff,doctor*3"]].concat());
    let (mut organiser, mut players) = evening.server.begin(&SEVEN);
    let [godfather, janitor, jailor, sheriff, victim] =
        ["godfather", "janitor", "jailor", "sheriff", "doctor"].map(|role| holder(&players, role));
    let pages = [godfather, janitor, jailor, sheriff].map(|at| evening.phone_of(&players[at]));
    skip_to(&mut organiser, "night");
    for (at, target) in [(godfather, victim), (janitor, victim), (sheriff, janitor)] {
        players[at].catch_up();
        let offers = players[at].game()["view"]["offers"].as_array().unwrap();
        let action = offers.iter().find(|offer| offer["tap"] == true).unwrap()["action"]["id"].clone();
        players[at].must(choose(action.as_str().unwrap(), &[&(target + 1).to_string()]));
    }
    players[janitor].must(choose("say", &["Leave no trace"]));
    // At night a partner's pick is told, but nothing points the partner out.
    pages[1].sees("#moves", &format!("Your side: {}", SEVEN[victim]));
    assert_eq!(pages[1].text(&format!("button{} .grow", tile(godfather))), SEVEN[godfather]);

    skip_to(&mut organiser, "day");
    let screens = pages.each_ref().map(|page| {
        page.sees("h1", "Day 2");
        page.lacks(".emblem, .known");
        let table =
            ["#news .event", "#moves", "#living", "#graveyard", "#dock"].map(|part| page.text(part).replace("you", ""));
        page.touch("#tab-chat");
        (table, page.text("#story"), page.text("#writings"))
    });
    assert!(screens.iter().all(|screen| *screen == screens[0]), "{screens:#?}");

    pages.iter().for_each(|page| page.touch_each(&["#tab-table", "#peek-bar"]));
    pages[0].sees(&tile(janitor), "🧹");
    pages[0].lacks("#graveyard .emblem");
    pages[2].text("#action-jail");
    pages[3].text("#news .secret");
    skip_to(&mut organiser, "nomination");
    pages[0].sees("h1", "Nomination");
    pages[0].lacks(".emblem");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_claim_asks_first_and_its_menu_does_not_begin_with_the_truth() {
    let evening = Evening::of(&SALEM);
    let (mut organiser, players) = evening.server.begin(&FIVE);
    let page = evening.phone_of(&players[holder(&players, "godfather")]);
    page.touch_each(&["#tab-chat", "#action-claim"]);
    page.sees("#sheet-body .chip", "Doctor");
    page.touch("#answer-godfather");
    page.sees("#sheet-body", "Others will hear it");
    page.touch_each(&["#cancel", "#action-claim", "#answer-doctor", "#confirm"]);
    page.sees("#story", "claims Doctor");
    organiser.catch_up();
    assert!(!organiser.has_read("Godfather"));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_chat_that_a_seance_overhears_says_so() {
    let evening = Evening::of(&[&SALEM[..1], &SALEM[2..], &["--roles=godfather,medium,doctor*3"]].concat());
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let [godfather, medium] = ["godfather", "medium"].map(|role| holder(&players, role));
    let page = evening.phone_of(&players[godfather]);
    skip_to(&mut organiser, "night");
    page.sees("h1", "Night 1");
    page.touch_each(&[&tile(medium), "#tab-chat"]);
    assert_eq!(page.text("#channel"), "Chat: Mafia");
    players[godfather].until(|game| game["view"]["seats"][godfather]["choices"] != json!([]));
    skip_to(&mut organiser, "day");
    players[medium].catch_up();
    players[medium].must(choose("seance", &[&(godfather + 1).to_string()]));
    skip_to(&mut organiser, "night");
    page.sees("h1", "Night 2");
    page.touch("#tab-chat");
    page.sees("#channel", "Chat: Mafia. Also heard by: the Medium who holds the seance");
    skip_to(&mut organiser, "day");
    page.sees("h1", "Day 3");
    assert_eq!(page.text("#channel"), "Chat: everyone");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_card_has_the_looks_of_the_role_that_its_holder_believes_in_and_a_pack_with_none_is_given_some() {
    let evening = Evening::of(&["la-mafia"]);
    let pack = "extends = 'la-mafia'
        side.civil.colour = '#fff'
        side.cult = { name = 'Cult', meets = true }
        role.priest = { name = 'Priest', side = 'cult' }
        role.monk = { name = 'Monk', side = 'cult' }
        role.sleeper = { name = 'Sleeper', side = 'cult', thinks = 'policia', icon = '💤' }";
    evening.folder.write("content/ours/pack.toml", pack);
    let mut organiser = evening.server.organiser();
    for change in [json!({"pack": "ours"}), json!({"roles": "mafia, priest, monk, sleeper, civil*3"})] {
        organiser.must(json!({"organise": {"change": change}}));
    }
    let (_organiser, players) = evening.server.begin(&SEVEN);
    let page = evening.phone_of(&players[holder(&players, "policia")]);
    page.touch_each(&["#tab-role", "#reveal"]);
    page.sees("#role-card .emblem", "🔍");
    let colour =
        |selector: &str| page.eval(&format!("document.querySelector({selector:?}).style.getPropertyValue('--side')"));
    assert_eq!(colour("#role-card"), "255 255 255");
    // The Sleeper's slot leaves room for a Cop, so it looks like any other that is drawn.
    assert_eq!(page.all("#slots .emblem"), ["🕶️", "🦉", "🦊", "🎲", "🏠"]);
    // The first colour for a team is the Mafia's, so it is passed over.
    assert_eq!(colour("#slots .token:nth-child(2)"), "155 89 208");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn at_night_every_role_has_a_screen_of_one_shape_whatever_it_is_asked() {
    let list = "--roles=thief,guest*4,painter,tippler,prankster,pickpocket";
    let args = ["masquerade", list, "--seed=2", "--set=night-seconds=9999"];
    let evening = Evening::in_folder(Folder::copy_of("examples/masquerade"), &args);
    let (_organiser, mut players) = evening.server.begin(&SEVEN[..6]);
    let steps: [(&str, &[&str]); 5] = [
        ("guest", &[]),
        ("thief", &["#action-rummage", "#answer-2"]),
        ("painter", &["#action-browse", "#answer-1"]),
        ("tippler", &["#ready", "#action-fumble", "#answer-3"]),
        ("prankster", &[]),
    ];
    let seats = steps.map(|(role, _)| holder(&players, role));
    let [first, last] = [seats[0], (0..6).find(|at| !seats.contains(at)).unwrap()].map(tile);
    let shapes = std::iter::zip(seats, steps).map(|(at, (role, steps))| {
        // The server closes a connection that is silent for long.
        players.iter_mut().for_each(|player| player.catch_up());
        let page = evening.phone_of(&players[at]);
        page.resize(320, 568);
        let before = shape(&page);
        for step in steps {
            page.touch(step);
            assert_eq!(shape(&page), before, "{role} after {step}");
        }
        (role == "prankster").then(|| page.touch(&first));
        page.touch(&last);
        page.text("#take-back");
        page.lacks(".under-way");
        players[at].catch_up();
        assert_eq!(players[at].seat()["choices"] == json!([]), role == "guest", "{role}");
        (before, shape(&page))
    });
    let shapes: Vec<_> = shapes.collect();
    assert!(shapes.iter().all(|shape| *shape == shapes[0]), "{shapes:#?}");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn neither_a_partners_chat_nor_a_night_in_jail_changes_that_shape() {
    let evening =
        Evening::of(&[&SALEM[..1], &SALEM[2..], &["--roles=godfather,janitor,jailor,sheriff,doctor*3"]].concat());
    let (mut organiser, mut players) = evening.server.begin(&SEVEN);
    let [godfather, janitor, jailor, sheriff, doctor] =
        ["godfather", "janitor", "jailor", "sheriff", "doctor"].map(|role| holder(&players, role));
    players[jailor].must(choose("jail", &[&(sheriff + 1).to_string()]));
    skip_to(&mut organiser, "night");
    let pages = [godfather, jailor, sheriff, doctor].map(|at| evening.phone_of(&players[at]));
    players[janitor].catch_up();
    players[janitor].must(choose("say", &["Leave no trace"]));
    pages[0].sees("#moves", "New lines in the chat: 1");
    pages[2].sees("#moves", "jail");
    pages[0].lacks(".badge, #ticker");
    let shapes = pages.each_ref().map(shape);
    assert!(shapes.iter().all(|shape| *shape == shapes[0]), "{shapes:#?}");
}
