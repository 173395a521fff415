//! A text, a long list and a warning are put in the boxes that every role has at night.

use super::{Evening, FIVE, Page, SALEM, SEVEN, shape, skip_to, tile};
use crate::support::Folder;
use crate::web::browsers::Tab;
use crate::web::harness::{Client, choose};
use crate::web::holder;
use crate::web::relay::GOOD;
use serde_json::json;

const FORGERY: &str = "I am the Veteran. On the first night I stayed at home.\nDo not trust whoever speaks first.";

fn salem(roles: &str) -> Evening {
    Evening::of(&[&SALEM[..1], &SALEM[2..], &[&format!("--roles={roles}")]].concat())
}

fn small_phone<'a>(evening: &'a Evening, player: &Client) -> Page<'a> {
    let page = evening.phone_of(player);
    page.resize(320, 568);
    page.wait("innerHeight === 568 && document.querySelector('#moves .strip') !== null");
    page
}

/// Turns the leaves of a long list until it has this answer, and picks it.
fn look_up(page: &Page, word: &str) {
    let (answer, before) = (format!("#answer-{word}"), shape(page));
    let is_there = |leaf: usize| {
        page.touch(&format!("#leaf-{leaf}"));
        assert_eq!(shape(page), before);
        !page.all(&answer).is_empty()
    };
    assert!((0..page.all(".key").len()).any(is_there), "no leaf has {word}");
    page.touch(&answer);
}

#[track_caller]
fn pad_holds(page: &Page, text: &str) {
    page.wait(&format!("document.querySelector('#pad-text')?.value === {text:?}"));
}

#[track_caller]
fn look_alike(one: &Page, other: &Page) {
    [one, other].iter().for_each(|page| page.lacks(".under-way"));
    assert_eq!(shape(one), shape(other));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_forger_picks_a_role_and_writes_a_will_as_a_sheriff_picks_a_name_and_writes_a_note() {
    let evening = salem("godfather,forger,sheriff,doctor*4");
    let (mut organiser, mut players) = evening.server.begin(&SEVEN);
    let [godfather, forger, sheriff, victim] =
        ["godfather", "forger", "sheriff", "doctor"].map(|it| holder(&players, it));
    skip_to(&mut organiser, "night");
    let [forger, sheriff] = [forger, sheriff].map(|at| small_phone(&evening, &players[at]));
    let both = |button: &str| {
        [&forger, &sheriff].iter().for_each(|page| page.touch(button));
        look_alike(&forger, &sheriff);
    };
    both(&tile(victim));
    look_up(&forger, "veteran");
    forger.sees("#moves", "The forged will: tap the pencil");
    sheriff.sees("#moves", "Jot something down");
    both("#open-pad");
    sheriff.touch("#page-notes");
    for (page, text) in [(&forger, FORGERY), (&sheriff, "Ana is too quiet")] {
        page.write("#pad-text", text);
        // What a keyboard leaves of the screen.
        page.resize(320, 330);
        page.wait("innerHeight === 330");
        assert_eq!(page.out_of_sight("#pad-text, #pad-save"), "");
        assert_eq!(
            page.eval("(box => box.scrollHeight <= box.clientHeight)(document.querySelector('#pad-text'))"),
            true
        );
    }
    look_alike(&forger, &sheriff);
    both("#pad-save");

    players[godfather].catch_up();
    players[godfather].must(choose("order-kill", &[&(victim + 1).to_string()]));
    skip_to(&mut organiser, "day");
    assert!(organiser.has_read("Role: Veteran") && organiser.has_read(&FORGERY.replace('\n', "↵")));
    sheriff.sees("h1", "Day 2");
    sheriff.touch_each(&["#tab-chat", "#tab-role"]);
    sheriff.lacks("#notes-text");
    sheriff.touch("#reveal");
    sheriff.wait("document.querySelector('#notes-text')?.value === 'Ana is too quiet'");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_forgery_on_a_shared_phone_outlasts_a_reload_a_break_and_a_change_of_target() {
    let evening = Evening::of(&[&SALEM[..1], &SALEM[2..], &["--roles=godfather,forger,doctor*3", "--seed=2"]].concat());
    let (mut organiser, page) = evening.shared_phone(&FIVE);
    skip_to(&mut organiser, "night");
    page.reload();
    page.touch("#look");
    page.sees("#moves", "Forge");
    let [first, second] = [2, 3];
    page.touch_each(&[&tile(first), "#end-turn"]);
    page.sees("#choice", "Finish this choice first");
    look_up(&page, "mayor");
    page.touch("#open-pad");
    page.write("#pad-text", "I am the ");
    page.reload();
    page.touch("#look");
    page.sees("#moves", "not saved yet");

    evening.cut_off(&page);
    page.touch("#open-pad");
    page.write("#pad-text", "Mayor.");
    page.touch("#page-notes");
    pad_holds(&page, "");
    page.write("#pad-text", "Mine alone");
    page.touch_each(&["#pad-save", &tile(second)]);
    look_up(&page, "spy");
    evening.relay.set(GOOD);
    page.lacks("#offline, .under-way");
    organiser.catch_up();
    assert_eq!(organiser.seat()["choices"][0]["text"], format!("Forge → {}, Spy, I am the Mayor.", FIVE[second]));

    page.touch("#end-turn");
    page.sees("#look", "Beto");
    page.touch_each(&["#look", "#open-pad", "#page-notes"]);
    pad_holds(&page, "");
    page.lacks("#page-forge");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_death_note_and_a_secret_chat_are_typed_where_a_doctor_types_too() {
    let evening = salem("godfather,doctor*4");
    let (mut organiser, players) = evening.server.begin(&FIVE);
    let [killer, victim] = ["godfather", "doctor"].map(|role| holder(&players, role));
    skip_to(&mut organiser, "night");
    let pages @ [godfather, doctor] = &[killer, victim].map(|at| small_phone(&evening, &players[at]));
    godfather.touch(&tile(victim));
    pages.iter().for_each(|page| page.touch("#tab-chat"));
    look_alike(godfather, doctor);
    pages.iter().for_each(|page| page.enter("#talk-text", "Who is next?"));
    godfather.sees("#story .chat.secret", "Who is next?");
    doctor.sees("#note-lines .chat.secret", "Who is next?");

    godfather.touch("#action-death-note");
    doctor.touch("#action-will");
    look_alike(godfather, doctor);
    godfather.write("#pad-text", "With my regards");
    godfather.touch("#pad-save");
    godfather.lacks("#unsent li");
    godfather.touch("#action-will");
    godfather.write("#pad-text", "Half a thou");
    skip_to(&mut organiser, "day");
    assert!(organiser.has_read("With my regards") && !organiser.has_read("Who is next?"));
    godfather.sees("h1", "Day 2");
    godfather.touch_each(&["#tab-chat", "#action-will"]);
    godfather.wait("document.querySelector('#write-text')?.value === 'Half a thou'");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn no_warning_no_refusal_and_no_list_rises_over_the_night() {
    let evening = salem("godfather,hypnotist,serial-killer,sheriff,doctor");
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let [godfather, hypnotist, killer, sheriff] =
        ["godfather", "hypnotist", "serial-killer", "sheriff"].map(|role| holder(&players, role));
    skip_to(&mut organiser, "night");
    let pages = [hypnotist, killer, sheriff].map(|at| small_phone(&evening, &players[at]));
    let idle = shape(&pages[2]);
    let quietly = |page: &Page, button: &str| {
        page.touch(button);
        assert_eq!(shape(page), idle, "{button}");
    };
    quietly(&pages[0], &tile(godfather));
    pages[0].sees("#choice", "You cannot pick");
    pages[0].touch(&tile(sheriff));
    look_up(&pages[0], "saved-by-trap");
    players[hypnotist].until(|game| game["view"]["seats"][hypnotist]["choices"] != json!([]));

    ["#action-cautious", "#ready", "#confirm"].iter().for_each(|button| quietly(&pages[1], button));
    pages[1].sees("#moves .small-print b", "spare");

    ["#tab-chat", "#action-will-claim"].iter().for_each(|button| pages[2].touch(button));
    look_up(&pages[2], "sheriff");
    assert_eq!(shape(&pages[2]), idle);
    quietly(&pages[2], "#confirm");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_look_that_answers_at_once_leaves_the_screen_of_a_villager_who_has_tapped() {
    let evening =
        Evening::in_folder(Folder::copy_of("examples/werewolf"), &["werewolf", "--roles=werewolf,seer,villager*5"]);
    let (_organiser, players) = evening.server.begin(&SEVEN);
    let [seer, villager] = ["seer", "villager"].map(|role| small_phone(&evening, &players[holder(&players, role)]));
    [&seer, &villager].iter().for_each(|page| page.touch(&tile(holder(&players, "werewolf"))));
    look_alike(&seer, &villager);
    seer.touch("#confirm");
    seer.sees("#moves", "is Werewolf");
    look_alike(&seer, &villager);
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_text_that_a_move_cannot_do_without_is_waited_for_in_a_pack_with_no_will() {
    let folder = Folder::new();
    let pack = "extends = 'la-mafia'
        role.poet = { name = 'Poet', side = 'civil', abilities = ['dedicate'] }
        [ability.dedicate]
        name = 'Dedicate'
        phase = 'night'
        target = 'living other'
        args = [{ name = 'verse', text = 100, prompt = 'Your verse' }]";
    folder.write("content/ours/pack.toml", pack);
    folder.write("rules/ours/poet.rhai", "fn dedicate(me, target, verse) {}");
    let evening = Evening::in_folder(folder, &["ours", "--roles=mafia,poet,civil*3", "--set=night-seconds=9999"]);
    let (_organiser, mut players) = evening.server.begin(&FIVE);
    let [writer, mafia, idler] = ["poet", "mafia", "civil"].map(|role| holder(&players, role));
    let pages @ [poet, civil] = &[writer, idler].map(|at| small_phone(&evening, &players[at]));
    for button in [&tile(mafia), "#open-pad", "#pad-save", "#open-pad"] {
        pages.iter().for_each(|page| page.touch(button));
        look_alike(poet, civil);
    }
    poet.write("#pad-text", "Roses are red");
    poet.touch("#pad-save");
    players[writer].until(|game| game["view"]["seats"][writer]["choices"].to_string().contains("Roses are red"));
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_forgery_that_stops_short_of_its_text_does_not_say_that_the_text_is_saved() {
    let evening = salem("godfather,forger,sheriff,doctor*2");
    let (mut organiser, mut players) = evening.server.begin(&FIVE);
    let [forger, first, second] = ["forger", "sheriff", "doctor"].map(|role| holder(&players, role));
    skip_to(&mut organiser, "night");
    let page = small_phone(&evening, &players[forger]);
    let mut stands =
        |text: String| players[forger].until(|game| game["view"]["seats"][forger]["choices"][0]["text"] == text);
    page.touch(&tile(first));
    look_up(&page, "spy");
    page.touch("#open-pad");
    page.write("#pad-text", "I spy");
    page.touch_each(&["#pad-save", &tile(second), "#no-more"]);
    stands(format!("Forge → {}", FIVE[second]));
    page.sees("#moves", "Jot something down");
    page.touch("#open-pad");
    page.text("#page-notes");
    page.lacks("#page-forge");

    page.touch_each(&["#close-pad", &tile(second)]);
    look_up(&page, "spy");
    stands(format!("Forge → {}, Spy, I spy", FIVE[second]));
    page.sees("#moves", "The forged will: saved");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn the_pencil_opens_the_notes_unless_a_will_was_left_unsaved() {
    let evening = salem("godfather,doctor*4");
    let (mut organiser, players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "night");
    let page = small_phone(&evening, &players[holder(&players, "godfather")]);
    page.touch_each(&[&tile(holder(&players, "doctor")), "#open-pad"]);
    page.text("#page-notes[aria-pressed=true]");
    page.touch("#page-will");
    page.write("#pad-text", "I am the Doctor");
    page.touch("#close-pad");
    page.sees("#moves", "Your will: not saved yet");
    page.touch("#open-pad");
    pad_holds(&page, "I am the Doctor");
    page.touch("#pad-save");
    page.sees("#moves", "Jot something down");
}

#[test]
#[cfg_attr(not(chromium), ignore = "needs Chromium")]
fn a_tab_that_was_left_open_does_not_wipe_the_notes_of_another() {
    let evening = salem("godfather,doctor*4");
    let (mut organiser, players) = evening.server.begin(&FIVE);
    skip_to(&mut organiser, "night");
    let old = small_phone(&evening, &players[0]);
    let new = old.new_tab(&evening.relay.url);
    new.touch("#open-pad");
    new.write("#pad-text", "Beto is too quiet");
    new.touch("#pad-save");
    new.go_to("about:blank");
    old.bring_to_front();
    skip_to(&mut organiser, "day");
    old.sees("h1", "Day 2");
    old.reload();
    old.touch_each(&["#tab-role", "#reveal"]);
    old.wait("document.querySelector('#notes-text')?.value === 'Beto is too quiet'");
}
