//! Shared devices and led tables. `tests/it/room/` has what the Rust API can reach.

use super::*;
use crate::play::PackCache;
use engine::world::Eye;
use pack::{ErrorKind, Lang};
use serde_json::json;

/// Only `picker` has a choice in the dark, and only a dead `ghost` may sigh. Whoever gets a vote dies.
const CONTENT: &str = r#"
first-phase = "dark"
option.seconds.default = 60
side.us.name = "Us"
role.plain.side = "us"
role.picker = { side = "us", action.pick = { phase = "dark", target = "living", run = false } }
role.ghost = { side = "us", action.sigh = { phase = "dark", who = "dead", instant = true, optional = true } }
action.vote = { phase = "light", target = "living", run = false }
phase.dark = { next = "light", secret = true, seconds = "seconds" }
phase.light = { next = "dark", new-round = true, seconds = "seconds" }
"#;
const RULES: &str = r#"
fn order_dark() { [] }
fn order_light() { ["drop"] }
fn step_drop() { for seat in acts("vote").targets { seat.kill(); } }
fn sigh(me) {}
"#;

fn like() -> Session {
    let library =
        system::testing::library().with_texts([("content/ours/pack.toml", CONTENT), ("rules/ours/ours.rhai", RULES)]);
    Session::new(PackCache::new(library.unwrap()), Lang::En)
}

fn settings(roles: [&str; 3], set: &[&str]) -> Settings {
    let (fixed_roles, set) = (roles.map(Into::into).into(), set.iter().map(ToString::to_string).collect());
    Settings { pack: "ours".into(), fixed_roles, set, ..Settings::for_people(["A", "B", "C"]) }
}

/// Three people with one device, in the first phase.
fn sharing(pace: Pace, roles: [&str; 3], set: &[&str]) -> Room {
    let mut room = Room::start(&like(), settings(roles, set), 3, pace).unwrap();
    room.reseating(|room| room.members.iter_mut().for_each(|member| member.device = Some(Token::default())));
    room
}

fn both(roles: [&str; 3], set: &[&str]) -> [Room; 2] {
    [Pace::Timed, Pace::OneDevice].map(|pace| sharing(pace, roles, set))
}

fn queue(room: &Room) -> Vec<usize> {
    room.play().unwrap().devices[0].queue.iter().map(|seat| seat + 1).collect()
}

fn choose(room: &mut Room, number: usize, action: &str, target: &str) -> Result<()> {
    room.decide(SeatId::new(number - 1), &Decision::Choose { action: action.into(), args: vec![target.into()] })
}

/// Gives each seat in the queue the shortest turn allowed.
fn go_round(room: &mut Room) {
    for number in queue(room) {
        room.look(Some(&Token::default()), number).unwrap();
        room.tick(5_000).and_then(|()| room.ready_on(Some(&Token::default()))).unwrap();
    }
}

fn phase(room: &Room) -> &str {
    room.phase().unwrap().label.id.as_str()
}

#[test]
fn a_secret_round_is_the_same_whoever_has_a_choice() {
    for roles in [["picker", "plain", "plain"], ["plain", "plain", "picker"], ["plain"; 3]] {
        for room in both(roles, &[]) {
            assert_eq!((queue(&room), room.awaited().len()), (vec![1, 2, 3], 3));
        }
    }
}

#[test]
fn the_dead_get_a_secret_turn_if_any_of_them_might_have_even_an_optional_action() {
    for (set, visited) in [(&[][..], vec![1, 2, 3]), (&["role.ghost.action.sigh.who=living"], vec![1, 3])] {
        for mut room in both(["plain"; 3], set) {
            room.close().and_then(|()| choose(&mut room, 1, "vote", "2")).and_then(|()| room.close()).unwrap();
            assert_eq!((phase(&room), queue(&room)), ("dark", visited.clone()));
            assert_eq!(room.awaited().len(), 2, "nobody waits for an optional action");
        }
    }
}

#[test]
fn a_secret_turn_has_a_least_and_a_most_length_and_the_clock_waits() {
    let device = Some(&Token::default());
    for mut room in both(["picker", "plain", "plain"], &[]) {
        assert_eq!(room.seat_shown(device).unwrap(), None);
        assert_eq!(room.look(device, 2).unwrap_err().kind(), ErrorKind::Forbidden);
        room.look(device, 1).and_then(|()| room.tick(4_999)).unwrap();
        assert!(room.ready_on(device).is_err() && room.hide(device).is_err());
        room.tick(1).and_then(|()| room.ready_on(device)).and_then(|()| room.look(device, 2)).unwrap();
        room.tick(29_999).unwrap();
        assert_eq!(room.seat_shown(device).unwrap(), Some(SeatId::new(1)));
        room.tick(1).unwrap();
        assert_eq!((room.seat_shown(device).unwrap(), queue(&room), room.time_left()), (None, vec![3], Some(60_000)));
    }
}

#[test]
fn a_secret_round_goes_on_after_a_choice_has_ended_its_phase() {
    for mut room in both(["picker", "plain", "plain"], &["phase.dark.waits=choices"]) {
        choose(&mut room, 1, "pick", "2").and_then(|()| room.tick(0)).unwrap();
        assert_eq!((phase(&room), queue(&room)), ("light", vec![1, 2, 3]));
    }
    let mut room = sharing(Pace::OneDevice, ["picker", "plain", "plain"], &["phase.dark.waits=choices"]);
    choose(&mut room, 1, "pick", "2").unwrap();
    assert_eq!(room.view(Eye::Seat(SeatId::new(1)), Lang::En).unwrap().offers, []);
    assert_eq!(choose(&mut room, 2, "vote", "1").unwrap_err().kind(), ErrorKind::Late);
}

#[test]
fn one_device_carries_the_news_and_then_a_secret_ballot() {
    let mut room = sharing(Pace::OneDevice, ["plain"; 3], &[]);
    room.close().unwrap();
    assert_eq!((phase(&room), queue(&room)), ("light", vec![1, 2, 3]));
    go_round(&mut room);
    choose(&mut room, 2, "vote", "1").unwrap();
    assert_eq!(room.meet().unwrap(), Meeting::Poll);
    assert!(room.next_due(room.people(), Owed::Aloud, Lang::En).unwrap().is_none());
    room.poll_in_private().unwrap();
    assert_eq!(queue(&room), [1, 3]);
    go_round(&mut room);
    assert_eq!(room.meet().unwrap(), Meeting::Talk);
    room.tick(60_000).unwrap();
    assert_eq!((room.meet().unwrap(), phase(&room)), (Meeting::Close, "light"));
}

#[test]
fn a_resumed_party_has_its_device_covered_and_its_place_in_the_round() {
    let (mut room, mut session) = (sharing(Pace::OneDevice, ["plain"; 3], &[]), like());
    room.look(Some(&Token::default()), 1).and_then(|()| room.tick(30_000)).unwrap();
    room.look(Some(&Token::default()), 2).and_then(|()| session.restore(&room.for_saving().to_text()?)).unwrap();
    let room = Room::resume(session, Pace::OneDevice).unwrap();
    assert_eq!((room.seat_shown(Some(&Token::default())).unwrap(), queue(&room)), (None, vec![2, 3]));
}

#[test]
fn the_first_releases_party_keeps_its_clock_its_queue_and_its_poll() {
    let mut session = settings(["plain"; 3], &[]).prepare(&like()).unwrap();
    ["start", "next"].iter().for_each(|line| drop(session.execute(line).unwrap()));
    let clock = json!({"round": 2, "phase": "light", "left": {"light": {"secs": 7, "nanos": 500_000_000}}});
    session.extra = json!({"opening": 2, "queue": [2, 9], "is_briefed": true, "is_polled": true, "clock": clock});
    let mut room = Room::resume(crate::save::upgrade::add_room(session).unwrap(), Pace::OneDevice).unwrap();
    assert_eq!((room.time_left(), queue(&room), room.meet().unwrap()), (Some(7_500), vec![3], Meeting::Talk));
}

#[test]
fn a_seat_taken_back_from_a_bot_in_mid_round_gets_its_turn() {
    let mut room = sharing(Pace::Timed, ["plain", "picker", "plain"], &[]);
    room.hand_over(1, |member| member.bot = true).and_then(|()| room.look(Some(&Token::default()), 1)).unwrap();
    assert_eq!(queue(&room), [1, 3]);
    room.hand_over(1, |member| member.bot = false).unwrap();
    assert_eq!(
        (queue(&room), room.seat_shown(Some(&Token::default())).unwrap()),
        (vec![1, 3, 2], Some(SeatId::new(0)))
    );
}

#[test]
fn a_device_that_is_left_with_one_seat_stays_covered_until_its_player_looks() {
    let (mut room, device) = (sharing(Pace::Timed, ["plain"; 3], &[]), Some(&Token::default()));
    (0..2).for_each(|member| room.hand_over(member, |member| member.device = None).unwrap());
    room.close().unwrap();
    assert_eq!(room.seat_shown(device).unwrap(), None);
    room.look(device, 3).and_then(|()| room.close()).unwrap();
    assert_eq!(room.seat_shown(device).unwrap(), Some(SeatId::new(2)));
}

#[test]
fn a_secret_turn_can_be_ended_in_a_pause() {
    let (mut room, device) = (sharing(Pace::Timed, ["plain"; 3], &[]), Some(&Token::default()));
    room.pause(true).and_then(|()| room.look(device, 1)).and_then(|()| room.ready_on(device)).unwrap();
    assert_eq!((room.seat_shown(device).unwrap(), queue(&room)), (None, vec![2, 3]));
}
