//! Clocks and bots, in made-up time.

use super::*;

#[test]
fn a_phase_ends_on_the_millisecond_and_the_next_has_its_whole_clock() {
    let mut room = five_people();
    let night = room.time_left().unwrap();
    (0..1000).for_each(|_| room.tick(Duration::from_micros(500)).unwrap());
    room.tick(night - Duration::from_millis(501)).unwrap();
    assert_eq!((phase(&room), room.time_left()), ("night", Some(Duration::from_millis(1))));
    tick(&mut room, 1);
    let (now, day) = (phase(&room), room.time_left());

    let mut late = five_people();
    late.tick(night * 100).unwrap();
    assert_eq!((now, phase(&late), late.time_left()), ("day", "day", day));
    (0..3).for_each(|_| late.tick(Duration::MAX).unwrap());
    assert_eq!((phase(&late), late.time_left()), ("day", day));
}

#[test]
fn a_phase_ends_early_when_everyone_is_ready_with_or_without_a_choice() {
    let mut room = five_people();
    decide(&mut room, 1, choice("kill", &["5"])).unwrap();
    (1..=4).for_each(|seat| decide(&mut room, seat, Decision::Ready).unwrap());
    assert_eq!((phase(&room), room.awaited()), ("night", vec![5]));
    assert_eq!([4, 5].map(|seat| room.prompt(seat, Lang::En).unwrap().awaited), [false, true]);
    decide(&mut room, 5, Decision::Ready).unwrap();
    assert!(room.is_secret() && room.awaited().is_empty());
    tick(&mut room, 0);
    assert_eq!((phase(&room), room.awaited()), ("day", vec![1, 2, 3, 4]));
}

#[test]
fn an_organiser_pauses_and_extends_and_a_restored_game_goes_on_from_where_it_was() {
    let mut room = five_people();
    let whole = room.time_left().unwrap();
    room.pause(true).and_then(|()| room.tick(whole * 2)).and_then(|()| room.extend()).unwrap();
    assert_eq!(room.time_left(), Some(whole + Duration::from_secs(30)));
    room.pause(false).and_then(|()| room.tick(whole + Duration::from_secs(29))).unwrap();
    let ticket = room.prompt(1, Lang::En).unwrap().ticket;
    let mut room = Room::restore(&room.save().unwrap()).unwrap();
    assert_eq!(room.time_left(), Some(Duration::from_secs(1)));
    room.save().and_then(|_| room.tick(Duration::from_millis(1))).unwrap();
    assert!(!room.has_changed());
    room.decide(1, &ticket, &Decision::Ready).unwrap();
    assert!(room.has_changed());
}

#[test]
fn bots_vote_in_the_open_a_moment_after_the_phase_begins() {
    let mut room = room_of(&built_in("la-mafia"), &["mafia"], 9);
    skip_to(&mut room, "vote");
    let votes = |room: &Room| room.view(None, Lang::En).unwrap().seats.iter().flat_map(|seat| &seat.choices).count();
    tick(&mut room, 1_499);
    assert_eq!(votes(&room), 0);
    tick(&mut room, 1);
    assert!((1..4).contains(&votes(&room)), "too few to settle it before the person has seen them");
}

#[test]
fn bots_finish_a_game_that_its_people_have_left() {
    for pack in ["la-mafia", "salem"] {
        let mut room = Room::new(&built_in(pack), Settings::for_people(["Zoe"])).unwrap();
        room.set_bot(1, true).unwrap();
        assert!(room.people().is_empty());
        assert!((0..10_000).any(|_| room.tick(Duration::from_secs(1)).map(|()| room.is_over()).unwrap()), "{pack}");
    }
}

#[test]
fn a_cast_is_played_seat_by_seat() {
    let mut settings = Settings::default();
    settings.seed = Some(1);
    let mut room = Room::new(&built_in("rpg"), settings).unwrap();
    let leader = room.people().into_iter().find(|&seat| offers(&room, seat).iter().any(|it| it.action.id == "fight"));
    decide(&mut room, leader.unwrap(), choice("fight", &[])).unwrap();
    let [hero] = room.awaited()[..] else { panic!("{:?}", room.awaited()) };
    let monster = room.question(hero, "attack", &[] as &[&str], Lang::En).unwrap().unwrap().answers.remove(0).word;
    decide(&mut room, hero, choice("attack", &[&monster])).unwrap();
    assert_ne!(room.awaited(), [hero]);
}

#[test]
fn a_script_that_fails_pauses_the_game_and_names_its_line() {
    let pack = variant("la-mafia", "", "\nfn step_count() { throw \"spilt\"; }").unwrap();
    let mut room = room_of(&pack, &["mafia", "civil", "civil", "civil"], 4);
    skip_to(&mut room, "vote");
    let error = room.tick(Duration::from_secs(999)).unwrap_err();
    let [place] = error.places() else { panic!("{error}") };
    assert_eq!((error.kind().is_fault(), &place.file[..], place.line), (true, "rules/ours/ours.rhai", 2));
    tick(&mut room, 999_000);
    assert_eq!((phase(&room), room.is_paused()), ("vote", true));
}

#[test]
fn a_game_that_was_saved_between_two_steps_goes_on() {
    let mut game = built_in("la-mafia").start(None, &["players 5"]).unwrap();
    game.apply("step").unwrap();
    let mut room = Room::restore(&game.save().unwrap()).unwrap();
    room.skip().unwrap();
    assert_eq!(phase(&room), "day");
}

#[test]
fn ready_can_be_taken_back_and_the_story_keeps_who_voted_for_whom() {
    let mut room = five_people();
    skip_to(&mut room, "vote");
    [1, 2].iter().for_each(|&seat| decide(&mut room, seat, choice("vote", &["5"])).unwrap());
    (1..=5).for_each(|seat| decide(&mut room, seat, Decision::Ready).unwrap());
    decide(&mut room, 2, Decision::Unready).unwrap();
    tick(&mut room, 5_000);
    assert_eq!((phase(&room), room.awaited()), ("vote", vec![2]));
    room.skip().unwrap();
    assert!(room.story(None, Lang::En).unwrap().iter().any(|told| told.text == "P1 and P2: vote → P5."));
}

/// Salem's first nomination, for two people among ten bots who all vote for the second.
fn nomination() -> Room {
    let pack = variant("salem", "", "fn sensible_nominate(me, options) { seat(\"P2\") }").unwrap();
    let mut settings = Settings::for_people(["P1", "P2"]);
    (settings.roles, settings.players, settings.seed) = (Some("arsonist, sheriff*11".into()), Some(12), Some(1));
    let mut room = Room::new(&pack, settings).unwrap();
    skip_to(&mut room, "nomination");
    room
}

#[test]
fn bots_settle_no_vote_before_every_person_has_voted_or_half_the_clock_has_run() {
    let votes = |room: &Room| room.view(None, Lang::En).unwrap().seats.iter().flat_map(|seat| &seat.choices).count();
    for (waited, second_votes) in [(14_500, false), (5_000, true)] {
        let mut room = nomination();
        decide(&mut room, 1, choice("nominate", &["2"])).unwrap();
        (0..waited / 500).for_each(|_| tick(&mut room, 500));
        assert_eq!((phase(&room), votes(&room)), ("nomination", 4));
        if second_votes {
            decide(&mut room, 2, choice("nominate", &["1"])).unwrap();
        }
        tick(&mut room, 1_500);
        assert_eq!(phase(&room), "defense");
    }
}

#[test]
fn once_the_people_are_dead_a_day_can_be_followed_and_a_night_is_short() {
    let mut room = room_of(&built_in("salem"), &["godfather", "doctor"], 12);
    skip_to(&mut room, "night");
    decide(&mut room, 1, choice("order-kill", &["2"])).unwrap();
    skip_to(&mut room, "day");
    room.set_bot(1, true).unwrap();
    assert!(!room.view(None, Lang::En).unwrap().seats[1].alive);
    let seconds =
        |room: &mut Room, id| (0..).take_while(|_| (phase(room) == id).then(|| tick(room, 1_000)).is_some()).count();
    assert_eq!(seconds(&mut room, "day"), 17);
    skip_to(&mut room, "night");
    assert_eq!(seconds(&mut room, "night"), 4);
}
