//! Whole games in real pages.

use super::browsers::chromium::{Browser, Page};
use super::browsers::{Tab, firefox::Firefox, webkit::WebKit};
use super::harness::{Client, Server};
use super::{FOUR, UNHURRIED, holder};
use crate::support::Folder;
use serde_json::json;

const MARKUP: &str = "<img src=x onerror=alert(1)>";

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn four_pages_play_through_a_reload_and_a_crash() {
    let browser = Browser::launch();
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (url, names) = (format!("http://{}/", server.address), ["Ana", "Íñigo", MARKUP, "李"]);
    let pages = [&server.organiser_link, &url, &url, &url].map(|url| browser.open(url));
    for (page, name) in pages.iter().zip(names) {
        page.enter("#join-text", name);
        pages[0].sees("#players", name);
    }
    pages[0].tap("#start");
    pages[0].tap("#confirm");

    let roles = pages.each_ref().map(|page| {
        page.tap("#reveal");
        page.text("#role-card h2")
    });
    let [mafia, doctor, victim] =
        ["Mafia", "Doctor", "Civilian"].map(|role| roles.iter().position(|held| held == role).unwrap());
    let seat = |at: usize| format!("#seat-{}", at + 1);
    let living: Vec<&Page> = pages.iter().enumerate().filter(|(at, _)| *at != victim).map(|(_, page)| page).collect();
    pages.iter().for_each(|page| page.tap("#ready"));

    pages.iter().for_each(|page| page.sees("h1", "Night 1"));
    pages[mafia].tap(&seat(victim));
    pages[doctor].enter(&seat(doctor), "");
    pages[doctor].sees("#moves .chosen", names[doctor]);
    pages[mafia].sees("#moves .chosen", names[victim]);
    pages[mafia].reload();
    pages[mafia].sees("#moves .chosen", names[victim]);
    pages.iter().for_each(|page| page.tap("#ready"));

    pages.iter().for_each(|page| page.sees("#graveyard", names[victim]));
    pages[doctor].tap("#tab-chat");
    pages[doctor].enter("#dock input", MARKUP);
    pages[victim].tap("#tab-role");
    pages[victim].tap("#language");
    pages[victim].sees("h1", "Día 1");
    pages[victim].tap("#tab-chat");
    pages[victim].sees("#story .chat", MARKUP);
    assert!(pages.iter().all(|page| page.eval("document.images.length") == 0));
    pages[doctor].tap("#tab-table");
    living.iter().for_each(|page| page.tap("#ready"));

    pages[doctor].sees("h1", "Vote 1");
    pages[doctor].tap(&seat(mafia));
    pages[mafia].sees(&format!("{} .aim", seat(doctor)), names[mafia]);
    drop(server);
    pages.iter().for_each(|page| drop(page.text("#offline")));
    let _server = Server::resume(&folder.path(""));
    pages.iter().for_each(|page| drop(page.wait("!document.querySelector('#offline')")));
    pages[mafia].sees(&format!("{} .aim", seat(doctor)), names[mafia]);
    living.iter().for_each(|page| page.tap("#ready"));

    pages[doctor].sees("#outcome", "You win!");
    pages[mafia].sees("#outcome", "Not this time");
    pages[victim].sees("#outcome", "¡Has ganado!");
    pages[doctor].sees("#story", &format!("(Mafia): kill → {}", names[victim]));
    ["#again", "#confirm"].iter().for_each(|button| pages[0].tap(button));
    pages[3].tap("#leave");
    pages[3].sees("#players", names[3]);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_page_picks_a_language_that_only_the_pack_has() {
    let browser = Browser::launch();
    let folder = Folder::new();
    let pack = "extends = 'la-mafia'\nlanguages = ['en', 'fr']\nname = { en = 'The Village', fr = 'Le Village' }";
    let server = Server::start(&folder.write("content/x/pack.toml", pack).path(""), &["x"]);
    let page = browser.open(&format!("http://{}/", server.address));
    page.sees("h1", "The Village");
    page.sees("#language", "Français");
    page.fill("#language", "fr");
    page.sees("h1", "Le Village");
    page.reload();
    page.sees("h1", "Le Village");
    assert_eq!(page.eval("document.querySelector('#language').value"), "fr");
}

/// One person organises and plays from a tab, among four who play through the socket, and then begins a second game.
fn play_a_whole_game<T: Tab>(open: fn(&str) -> T) {
    let folder = Folder::new();
    let server = Server::start(&folder.path(""), &UNHURRIED);
    let (mut others, tab) = (FOUR.map(|name| server.join(name)), open(&server.organiser_link));
    tab.text("#lobby");
    tab.eval("(window.faults = [], console.error = window.onerror = window.onunhandledrejection = (it) => faults.push(`${it}`), true)");
    tab.fill("#join-text", "Íñigo");
    tab.touch_each(&["#join-send", "#pick-roles", "#drop-medico", "#add-policia", "#close"]);
    tab.sees("#slots", "Cop");
    tab.sees("#players", "Players · 5");
    assert_eq!(tab.out_of_sight(".qr, #pack, #pick-roles, #start"), "");
    tab.touch_each(&["#start", "#confirm", "#reveal"]);
    assert_eq!(
        tab.eval("getComputedStyle(document.querySelector('#role-card')).getPropertyValue('--side').split(' ').length"),
        3
    );
    let is_mafia = tab.text("#role-card h2") == "Mafia";
    let end_phase = |others: &mut [Client], next: &str| {
        tab.touch("#ready");
        for other in others {
            other.catch_up();
            other.send(json!("ready"));
        }
        tab.sees("h1", next);
    };
    end_phase(&mut others, "Night 1");
    let mafia = if is_mafia { 4 } else { holder(&others, "mafia") };
    tab.touch("#seat-1");
    tab.sees("#moves .chosen", "→ Ana");
    end_phase(&mut others, "Day 1");
    tab.touch("#tab-chat");
    tab.fill("#talk-text", "¿Quién fue?");
    tab.touch("#talk-send");
    tab.sees("#story", "Íñigo: ¿Quién fue?");
    tab.touch("#tab-table");
    end_phase(&mut others, "Vote 1");
    tab.touch(&format!("#seat-{}", mafia + 1));
    tab.sees(&format!("#seat-{} .count", mafia + 1), "1");
    end_phase(&mut others, if is_mafia { "Not this time" } else { "You win!" });
    assert_eq!(tab.all("#ending .seat .emblem").len(), 5);
    tab.touch_each(&["#again", "#confirm", "#start", "#confirm"]);
    tab.text("#reveal");
    assert_eq!(tab.eval("faults"), json!([]));
}

#[test]
#[cfg_attr(not(firefox), ignore = "needs Firefox")]
fn a_whole_game_in_firefox() {
    play_a_whole_game(Firefox::open);
}

#[test]
#[cfg_attr(not(all(webkit, xvfb)), ignore = "needs WebKitWebDriver and Xvfb")]
fn a_whole_game_in_webkit() {
    play_a_whole_game(WebKit::open);
}
