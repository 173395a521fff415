//! The RPG on the narrowest phone.

use super::Evening;
use crate::web::browsers::Tab;
use serde_json::json;

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_battle_says_whose_turn_it_is_and_lists_the_monsters_first_for_a_fireball() {
    let evening = Evening::of(&["rpg", "--seed=1"]);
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
    pages[0].touch_each(&["#action-cast", "#answer-fireball"]);
    pages[0].sees("#sheet-title", "Cast → Fireball");
    pages[0].sees("#answer-5:first-child .bars", "Vitality");
    pages[0].touch("#answer-2");
    pages[0].sees("#sheet-body", "may be wasted on Knight");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_moves_stay_in_sight_and_each_question_shows_what_bears_on_it() {
    let evening = Evening::of(&["rpg"]);
    let pack = "extends = 'rpg'
        role.party = { gold = 40, inventory = { potion = 3 } }
        role.knight.hp = 1
        item.potion.price = 15
        role.golem = { weak-to = ['dust'], agility = 0 }
        element.dust.name = 'dust'
        option.encounter.default = ['golem', 'golem', 'golem']";
    evening.folder.write("content/ours/pack.toml", pack);
    let (ana, mut organiser) = (evening.server.join("Ana"), evening.server.organiser());
    organiser.must(json!({"organise": {"change": {"pack": "ours"}}}));
    organiser.must(json!({"organise": "start"}));
    let page = evening.phone_of(&ana);
    page.resize(320, 568);
    page.touch("#action-buy");
    page.sees("#purse", "Gold: 40");
    page.touch_each(&["#close", "#action-use"]);
    page.sees("#answer-potion", "Inventory 3");
    page.touch_each(&["#close", "#action-fight"]);
    page.sees("#news", "Turn order");
    assert_eq!((page.out_of_sight("#moves button"), page.all("#moves button").len() > 1), (json!(""), true));
    page.touch_each(&["#action-cast", "#answer-fireball"]);
    page.sees("#answer-5", "Weak to: dust");
    page.touch_each(&["#close", "#tab-role", "#all-roles"]);
    page.sees("#sheet-body", "Golem");
    assert!(!page.text("#sheet-body").contains("Modifiers"));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_winners_name_the_party_once() {
    let evening = Evening::of(&[
        "rpg",
        "--set=battles=1",
        "--set=encounter=goblin",
        "--set=role.goblin.hp=1",
        "--set=role.goblin.resistance=1",
        "--seed=1",
    ]);
    let page = evening.phone_of(&evening.server.join("Ana"));
    evening.server.organiser().must(json!({"organise": "start"}));
    page.touch_each(&["#action-fight", "button#seat-5"]);
    page.sees("#outcome", "You win!");
    assert!(!page.text("#ending").contains("(Party)"));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_second_game_has_news_of_its_own_and_nothing_of_the_first() {
    let evening = Evening::of(&["rpg", "--set=encounter=drake,drake,drake", "--set=role.drake.agility=0"]);
    let (page, mut organiser) = (evening.organisers_phone(), evening.server.organiser());
    page.enter("#join-text", "Ana");
    for _ in 0..2 {
        page.touch_each(&["#start:enabled", "#confirm"]);
        page.sees("h1", "Before battle 1");
        page.lacks("#news, #notice, dialog[open]");
        page.touch("#action-fight");
        page.sees("#news", "appears");
        organiser.catch_up();
        while organiser.game()["view"]["outcome"].is_null() {
            // Long enough for the page to count the story as read.
            page.let_pass(3_000);
            organiser = evening.server.organiser();
            organiser.send(json!({"organise": "skip"}));
        }
        page.touch_each(&["#again", "#confirm"]);
    }
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_shop_shows_every_price_and_a_potion_on_an_unhurt_hero_asks_first() {
    let evening = Evening::of(&["campaign"]);
    let page = evening.phone_of(&evening.server.join("Ana"));
    evening.server.organiser().must(json!({"organise": "start"}));
    page.touch("#action-buy");
    page.sees("#answer-potion", "shop 15");
    page.sees("#purse", "Ether 30");
    page.touch_each(&["#close", "#action-use"]);
    page.sees("#answer-potion", "Inventory 2");
    assert!(!page.text("#sheet-body").contains("15"));
    page.touch_each(&["#answer-potion", "#answer-2"]);
    page.sees("#sheet-body", "may be wasted on Knight");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn fight_at_a_fork_says_that_the_road_is_drawn_by_lot_and_then_which() {
    let evening = Evening::of(&["campaign", "--set=encounter.marsh.stage=1"]);
    let page = evening.phone_of(&evening.server.join("Ana"));
    evening.server.organiser().must(json!({"organise": "start"}));
    page.text("#action-travel");
    page.sees("#moves", "Fight: Start the next battle. At a fork, the way is drawn by lot.");
    page.touch("#action-fight");
    page.sees("#news", "lots are drawn: The ");
}
