//! What a seat may send, and what it is told.

use super::*;
use moonrule::ErrorKind;

#[test]
fn a_choice_for_another_seat_a_stale_one_or_a_malformed_one_changes_nothing() {
    let mut room = five_people();
    let stale = room.prompt(1, Lang::En).unwrap().ticket;
    room.skip().and_then(|()| room.set_bot(5, true)).unwrap();
    let [own, other, bots] = [1, 2, 5].map(|seat| room.prompt(seat, Lang::En).unwrap().ticket);
    let (before, hello, long) = (room.save().unwrap(), choice("say", &["Hello"]), "a".repeat(1 << 20));
    for (seat, ticket, decision, kind) in [
        (1, &other[..], hello.clone(), ErrorKind::Forbidden),
        (1, "", hello.clone(), ErrorKind::Forbidden),
        (5, &bots, hello.clone(), ErrorKind::Forbidden),
        (5, &bots, Decision::Ready, ErrorKind::Forbidden),
        (1, &stale, hello.clone(), ErrorKind::Late),
        (1, &stale, Decision::Ready, ErrorKind::Late),
        (0, &own, hello.clone(), ErrorKind::Input),
        (usize::MAX, &own, hello.clone(), ErrorKind::Input),
        (1, &own, choice("kill", &["2"]), ErrorKind::Refused),
        (1, &own, choice("say\nput 2 alive false", &["x"]), ErrorKind::Refused),
        (1, &own, choice("argue", &["2", "silent"]), ErrorKind::Refused),
        (1, &own, choice("accuse", &["1"]), ErrorKind::Refused),
        (1, &own, choice("accuse", &["P2"]), ErrorKind::Refused),
        (1, &own, choice("accuse", &[]), ErrorKind::Refused),
        (1, &own, choice("accuse", &["2", "3"]), ErrorKind::Refused),
        (1, &own, choice("report", &["checked"]), ErrorKind::Refused),
        (1, &own, choice("say", &[" "]), ErrorKind::Refused),
        (1, &own, choice("say", &[&long]), ErrorKind::Refused),
        (1, &own, Decision::Pass("nowhere".into()), ErrorKind::Refused),
    ] {
        let error = room.decide(seat, ticket, &decision).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(room.save().unwrap() == before, "{error}");
    }
    room.decide(1, &own, &hello).unwrap();
}

#[test]
fn a_text_stays_a_text() {
    let mut room = five_people();
    room.skip().and_then(|()| decide(&mut room, 1, choice("say", &["hi\nput 2 alive false"]))).unwrap();
    let room = Room::restore(&room.save().unwrap()).unwrap();
    assert!(room.view(None, Lang::En).unwrap().seats.iter().all(|seat| seat.alive));
    assert_eq!(room.story(None, Lang::En).unwrap().last().unwrap().text, "P1: hi put 2 alive false");
}

#[test]
fn a_decision_can_come_as_json() {
    let read = serde_json::from_str::<Decision>;
    assert_eq!(read(r#"{"choose": {"action": "vote", "args": ["3"]}}"#).unwrap(), choice("vote", &["3"]));
    assert!(read(r#"{"choose": {"action": "vote", "args": ["3"], "seat": 2}}"#).is_err());
}

#[test]
fn too_much_chat_is_refused_and_does_not_cost_the_vote() {
    let mut room = five_people();
    skip_to(&mut room, "vote");
    let refused = (0..1000).find_map(|sent| Some((sent, decide(&mut room, 1, choice("say", &["a"])).err()?.kind())));
    assert_eq!(refused, Some((200, ErrorKind::Flood)));
    decide(&mut room, 1, choice("vote", &["2"])).unwrap();
}

#[test]
fn each_seat_hears_its_own_news_once_even_across_a_save() {
    let mut room = five_people();
    let first = [None, Some(2), Some(3)].map(|seat| room.news(seat, Lang::En).unwrap());
    decide(&mut room, 2, choice("check", &["1"])).and_then(|()| room.skip()).unwrap();
    let mut room = Room::restore(&room.save().unwrap()).unwrap();
    for (seat, first) in [None, Some(2), Some(3)].into_iter().zip(first) {
        let news = room.news(seat, Lang::En).unwrap();
        assert_eq!(news.iter().any(|told| told.text == "P1 looks bad."), seat == Some(2));
        assert_eq!([first, news].concat(), room.story(seat, Lang::En).unwrap());
        assert_eq!(room.news(seat, Lang::En).unwrap(), []);
    }
}

#[test]
fn nothing_that_a_bystander_gets_depends_on_who_has_which_role_or_has_chosen() {
    let pack = built_in("la-mafia");
    let mut rooms = [["civil", "mafia", "policia", "civil", "civil"], ["civil", "civil", "civil", "policia", "mafia"]]
        .map(|roles| room_of(&pack, &roles, 5));
    decide(&mut rooms[0], 3, choice("check", &["2"])).unwrap();
    for _ in 0..20 {
        let [one, other] = rooms.each_mut().map(|room| {
            tick(room, 20_000);
            let (mine, news) = (room.view(Some(1), Lang::En).unwrap(), room.news(Some(1), Lang::En).unwrap());
            let sides_differ = mine.outcome.is_some();
            (!sides_differ).then(|| (mine, news, room.awaited(), room.time_left()))
        });
        assert_eq!(one, other);
    }
    assert!(rooms[0].view(None, Lang::En).unwrap().round > 1);
}

#[test]
fn the_whole_story_waits_for_the_end() {
    let mut room = five_people();
    decide(&mut room, 2, choice("check", &["1"])).unwrap();
    skip_to(&mut room, "vote");
    assert!(room.whole_story(Lang::En).is_err());
    decide(&mut room, 2, choice("vote", &["1"])).and_then(|()| room.skip()).unwrap();
    assert!(room.is_over() && room.awaited().is_empty() && room.time_left().is_none() && room.skip().is_err());
    assert!(room.whole_story(Lang::Es).unwrap().iter().any(|told| told.text.starts_with("P2 (Policía): ")));
    assert_eq!(decide(&mut room, 2, Decision::Ready).unwrap_err().kind(), ErrorKind::Late);
}
