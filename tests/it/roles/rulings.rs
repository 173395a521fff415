//! The referee, secret interrupts and choices that cannot be passed, in a room and at a narrator's table.

use crate::support::{Folder, ROOT};
use moonrule::{Decision, ErrorKind, Lang, Pack, Room, Settings};
use std::time::Duration;

fn example(id: &str, roles: &str, referee: bool) -> Room {
    let mut settings = Settings::for_people((1..=roles.split(' ').count()).map(|number| format!("P{number}")));
    settings.fixed_roles = roles.split(' ').map(Into::into).collect();
    (settings.seed, settings.referee) = (Some(1), referee);
    Room::new(&Pack::open(format!("{ROOT}/examples/{id}"), id).unwrap(), settings).unwrap()
}

fn choose(room: &mut Room, seat: usize, action: &str, args: &[&str]) -> Result<(), moonrule::Error> {
    let decision = Decision::Choose { action: action.into(), args: args.iter().map(ToString::to_string).collect() };
    room.decide(seat, &room.prompt(seat, Lang::En)?.ticket, &decision)
}

/// A first night of Lantern, closed after the Drunk has gazed at two dark players.
fn after_a_drunks_gaze(referee: bool) -> Room {
    let mut room = example("lantern", "drunk shade innkeeper oracle villager villager", referee);
    choose(&mut room, 1, "gaze", &["2", "3"]).unwrap();
    room.skip().unwrap();
    room
}

fn heard(room: &mut Room, seat: usize) -> String {
    room.news(Some(seat), Lang::En).unwrap().into_iter().map(|told| told.text + "\n").collect()
}

#[test]
fn the_referee_is_asked_and_nobody_else_knows() {
    let mut room = after_a_drunks_gaze(true);
    assert!(room.prompt(Room::REFEREE, Lang::En).unwrap().awaited && !room.prompt(1, Lang::En).unwrap().awaited);
    let asked = room.question(Room::REFEREE, "mislead", &[] as &[&str], Lang::En).unwrap().unwrap();
    assert_eq!(asked.prompt, "P1 senses P2 and P3. The true count is 2. What are they told?");
    for seat in [None, Some(1), Some(4)] {
        let view = room.view(seat, Lang::En).unwrap();
        assert_eq!(view.phase.id, "night");
        assert!(view.offers.is_empty() && !serde_json::to_string(&view).unwrap().to_lowercase().contains("drunk"));
    }
    assert_eq!(choose(&mut room, 1, "mislead", &["0"]).unwrap_err().kind(), ErrorKind::Refused);

    let mut room = Room::restore(&room.save().unwrap()).unwrap();
    choose(&mut room, Room::REFEREE, "mislead", &["0"]).unwrap();
    let story = heard(&mut room, 1);
    assert!(story.contains("P2 and P3: 0") && !story.contains("False vision"), "{story}");
}

#[test]
fn with_no_referee_the_rules_make_the_ruling_at_once() {
    let mut room = after_a_drunks_gaze(false);
    assert_eq!(room.view(None, Lang::En).unwrap().phase.id, "day");
    assert!(heard(&mut room, 1).contains("P2 and P3: 1"));
    assert_eq!(room.prompt(Room::REFEREE, Lang::En).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_required_team_is_as_large_as_the_table_allows() {
    let toml = "role.boss = { side = 'town', action.muster = { step = 'protect', required = true, args = [{ name = 'team', seats = 'living', size = 9 }] } }";
    let folder = crate::pitfalls::variant("forum", toml, "fn muster(me, team) { print(`${team.len} go`); }");
    folder.play("game ours\nplayers 4\nstart as boss goon townie townie\nuntil night\nnext").exits(0).says("4 go");
}

#[test]
fn a_required_choice_cannot_be_passed_and_falls_back_when_time_runs_out() {
    let mut room = example("expedition", "navigator lookout sailor spy decoy", false);
    let ticket = room.prompt(1, Lang::En).unwrap().ticket;
    for decision in [Decision::Ready, Decision::Pass("main".into())] {
        assert_eq!(room.decide(1, &ticket, &decision).unwrap_err().kind(), ErrorKind::Refused);
    }
    for team in [&["1"][..], &["1", "1"], &["1", "2", "3"]] {
        assert_eq!(choose(&mut room, 1, "propose", team).unwrap_err().kind(), ErrorKind::Refused);
    }
    room.tick(Duration::from_secs(91)).unwrap();
    assert!(heard(&mut room, 2).contains("P1 proposes P1 and "));
}

#[test]
fn a_narrator_makes_the_rulings_and_wakes_those_who_only_listen() {
    let folder = Folder::copy_of("examples/lantern");
    let args = ["narrate", "lantern", "--cards", "--names", "Ana,Beto,Caro,Dani,Eva,Fito"];
    let answers = "drunk\nshade\ninnkeeper\ngossip\nvillager\nvillager\n\n\nBeto\nCaro\n\n\n0\n\n";
    let run = folder.pipe(&args, answers).exits(0).says("Oracle, wake up.").says("Gossip, wake up.");
    let run = run.says("The true count is 2").says("For Ana: Dark players among Beto and Caro: 0.");
    assert!(!run.out.lines().any(|line| line.starts_with("SAY") && (line.contains("Drunk") || line.contains("False"))));
}
