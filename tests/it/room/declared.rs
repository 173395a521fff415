//! What a pack declares for front ends: talk, channels, kept texts, taps and ballots.

use super::*;

fn salem(pack: &Pack) -> Room {
    room_of(pack, &["jailor", "mayor", "godfather", "mafioso", "doctor", "sheriff", "escort"], 7)
}

fn offer(room: &Room, seat: usize, id: &str) -> Offer {
    offers(room, seat).into_iter().find(|offer| offer.action.id == id).unwrap()
}

fn those(room: &Room, seat: usize, test: fn(&Offer) -> bool) -> Vec<&'static str> {
    offers(room, seat).into_iter().filter(test).map(|offer| offer.action.id).collect()
}

#[test]
fn talk_names_its_channel_and_a_will_its_text() {
    let mut room = salem(&built_in("salem"));
    assert_eq!((those(&room, 2, |it| !it.talk), those(&room, 2, |it| it.chat)), (vec!["reveal"], vec!["say"]));
    assert_eq!(offer(&room, 3, "say").channel.unwrap(), "public");
    decide(&mut room, 3, choice("will", &["I was good."])).unwrap();
    assert_eq!([3, 4].map(|seat| offer(&room, seat, "will").kept.unwrap()), ["I was good.", ""]);
    skip_to(&mut room, "night");
    assert_eq!(offer(&room, 3, "say").channel.unwrap(), "mafia");
}

#[test]
fn a_tap_means_what_the_phase_says_and_votes_count_as_the_rules_count_them() {
    let mut room = salem(&built_in("salem"));
    assert_eq!(those(&room, 1, |it| it.tap), ["jail"]);
    decide(&mut room, 2, choice("reveal", &[])).unwrap();
    skip_to(&mut room, "nomination");
    assert_eq!(those(&room, 1, |it| it.tap), ["nominate"]);
    decide(&mut room, 2, choice("nominate", &["3"])).unwrap();
    let view = room.view(None, Lang::En).unwrap();
    assert_eq!((view.phase.id, view.seats[1].choices[0].weight, view.votes_needed), ("nomination", Some(3), Some(4)));
    decide(&mut room, 1, choice("nominate", &["3"])).unwrap();
    let view = room.view(Some(1), Lang::En).unwrap();
    assert_eq!((view.phase.id, view.votes_needed, those(&room, 1, |it| it.tap)), ("defense", None, vec![]));
}

#[test]
fn a_secret_weight_is_shown_only_to_its_owner_and_a_function_can_give_the_votes_needed() {
    let toml = "property.clout = { default = 1, seen-by = 'self' }\nrole.medico.clout = 2\n\
        action.vote = { weight = 'clout', votes-needed = 'two-thirds' }";
    let pack = variant("la-mafia", toml, "fn two_thirds() { count(\"living\") * 2 / 3 }").unwrap();
    let mut room = room_of(&pack, &["medico", "mafia", "civil", "civil", "civil", "civil"], 6);
    skip_to(&mut room, "vote");
    decide(&mut room, 1, choice("vote", &["2"])).unwrap();
    let seen =
        |seat| room.view(seat, Lang::En).map(|view| (view.seats[0].choices[0].weight, view.votes_needed)).unwrap();
    assert_eq!([Some(1), Some(2), None].map(seen), [(Some(2), Some(4)), (Some(1), Some(4)), (Some(1), Some(4))]);
}

#[test]
fn the_votes_needed_give_no_secret_away() {
    let toml = "property.clout = { default = 1, seen-by = 'self' }\naction.vote.votes-needed = 'goal'";
    let rhai = "fn on_start() { let one = seat(1); one.clout = 5; } fn goal() { seat(1).clout + count(\"living\") }";
    let mut room = room_of(&variant("la-mafia", toml, rhai).unwrap(), &["medico", "mafia", "civil", "civil"], 4);
    skip_to(&mut room, "vote");
    assert_eq!(room.view(Some(2), Lang::En).unwrap().votes_needed, Some(5));
}

#[test]
fn a_pack_without_the_keys_is_presented_as_before() {
    let toml = r#"
        side.us.name = "Us"
        property.room = { default = "hall", seen-by = "self" }
        phase.day.next = "day"
        role.one = { side = "us", action.wink = { phase = "day", instant = true, optional = true, run = false } }
        action.point = { phase = "day", optional = true, slot = "hand", target = "living", run = false }
        action.vote = { phase = "day", target = "living", run = false }
        action.say = { phase = "day", instant = true, optional = true, run = false, who = "room", args = [{ name = "text", text = 9 }] }
    "#;
    let files = [("content/ours/pack.toml", toml), ("rules/ours/ours.rhai", "fn order_day() { [] }")];
    let room = room_of(&Pack::from_files("ours", files).unwrap(), &["one"], 1);
    let tests: [fn(&Offer) -> bool; 3] = [|it| it.talk, |it| it.chat, |it| it.tap];
    assert_eq!(tests.map(|test| those(&room, 1, test)), [["say"], ["say"], ["vote"]]);
    assert_eq!(offer(&room, 1, "say").channel.unwrap(), "hall");
}

#[test]
fn a_wrong_key_is_a_fault() {
    for (toml, cause) in [
        ("action.say.channel = 'chanel'", "channel"),
        ("action.nominate.votes-needed = 'most'", "most"),
        ("phase.day.tap = 'jial'", "jail"),
    ] {
        let error = variant("salem", toml, "").unwrap_err();
        assert!(error.places().iter().any(|place| place.line == 2 && place.problem.contains(cause)), "{error}");
    }
}

#[test]
fn a_pack_that_changes_what_salem_declared_for_loads_and_is_shown_nothing_untrue() {
    let toml = "property.last-will = { type = 'list', default = [] }\naction.say.chat = false\naction.nominate.votes-needed = false";
    let rhai = "fn will(me, text) { me.last_will += [text]; }\nfn chose_nominate(me, target) { open_trial(target); }";
    let mut room = salem(&variant("salem", toml, rhai).unwrap());
    assert_eq!((offer(&room, 1, "will").kept, offer(&room, 1, "say").chat), (None, false));
    assert!(offer(&room, 1, "say").instant);
    skip_to(&mut room, "nomination");
    assert_eq!(room.view(None, Lang::En).unwrap().votes_needed, None);
}
