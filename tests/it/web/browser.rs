//! A whole game in real pages.

use super::UNHURRIED;
use super::chromium::{Browser, Page};
use super::harness::Server;
use crate::support::Folder;

const MARKUP: &str = "<img src=x onerror=alert(1)>";

#[test]
fn four_pages_play_through_a_reload_and_a_crash() {
    let Some(browser) = Browser::launch("the test that plays a hosted game in a browser") else { return };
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
fn a_page_picks_a_language_that_only_the_pack_has() {
    let Some(browser) = Browser::launch("the test of the page's language menu") else { return };
    let folder = Folder::new();
    let pack = "extends = 'la-mafia'\nlanguages = ['en', 'fr']\nname = { en = 'The Village', fr = 'Le Village' }";
    let server = Server::start(&folder.write("content/x/pack.toml", pack).path(""), &["x"]);
    let page = browser.open(&server.organiser_link);
    page.sees("h1", "The Village");
    page.sees("#language", "Français");
    page.eval("{ const menu = document.querySelector('#language'); menu.value = 'fr'; menu.dispatchEvent(new Event('change')); }");
    page.sees("h1", "Le Village");
    page.reload();
    page.sees("h1", "Le Village");
    assert_eq!(page.eval("document.querySelector('#language').value"), "fr");
}
