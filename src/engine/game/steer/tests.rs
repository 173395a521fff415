//! `leave`, tried on every seat at every point of some random games.

use crate::deduction::Policy;
use crate::game::{Game, Move, Setup};
use crate::script::Rules;
use pack::state::{SeatId, Value};
use pack::{ErrorKind, Labelled, MAIN_SLOT};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// Returns a function that evaluates a Rhai condition on a game. It compiles each condition once, so use it for one
/// pack.
fn judge() -> impl Fn(&Game, &str) -> bool {
    let compiled = RefCell::new(BTreeMap::new());
    move |game, claim| {
        let mut compiled = compiled.borrow_mut();
        let claim = compiled.entry(claim.to_owned()).or_insert_with(|| game.rules().expression(claim, &[]).unwrap());
        game.rules().evaluate(game.state(), claim).unwrap().0 == Value::Bool(true)
    }
}

/// The game after a seat has tried to leave, which may be refused and must not fail.
fn without(game: &Game, seat: SeatId) -> Game {
    let mut after = game.clone();
    if let Err(error) = after.apply(&Move::Leave(seat)) {
        assert_eq!(error.kind(), ErrorKind::Refused, "{error}");
    }
    after
}

/// Someone leaves after each step of the phase, each time from another seat, and the phase must still close.
fn leave_between_steps(game: &Game) {
    let mut game = game.clone();
    for seat in Vec::from_iter(game.state().living).into_iter().cycle() {
        game.apply(&Move::Step).unwrap();
        if game.is_over() || game.is_waiting() {
            return;
        }
        let mut after = without(&game, seat);
        assert!(after.is_over() || after.apply(&Move::Next).map(|()| after.is_over() || after.is_waiting()).unwrap());
    }
}

/// Lets the bots choose, and closes the phase unless their choices did.
fn play_phase(game: &mut Game, mut before_closing: impl FnMut(&Game)) {
    let opening = game.state().openings;
    game.play_bots(&|_, _| Some(Policy::Blind), &mut |_, _| {}).unwrap();
    if game.is_at(opening) {
        before_closing(game);
        game.apply(&Move::Next).unwrap();
    }
}

/// Plays a game for each role list. Before and after the choices of each phase, `check` gets the game and a copy
/// in which one seat has tried to leave. Gives the phases in which that happened.
fn leave_everywhere(pack: &str, lists: &[&str], check: impl Fn(&Game, SeatId, &Game)) -> BTreeSet<String> {
    let rules = Rules::load(system::SYSTEM, system::testing::library().read(pack).unwrap(), &[]).unwrap();
    let mut phases = BTreeSet::new();
    let mut try_each = |game: &Game| {
        phases.insert(game.phase().id().to_string());
        leave_between_steps(game);
        for seat in game.state().present {
            let mut after = without(game, seat);
            check(game, seat, &after);
            if !after.is_over() {
                play_phase(&mut after, |_| {});
            }
        }
    };
    for (seed, list) in (0..).zip(lists) {
        let setup = Setup { slots: (!list.is_empty()).then(|| list.to_string()), ..Setup::new(rules.clone()) };
        let plan = setup.plan().unwrap();
        let mut game = plan.start(seed, &plan.deal(seed).unwrap(), false).unwrap();
        while !game.is_over() && game.state().round <= 3 {
            try_each(&game);
            play_phase(&mut game, &mut try_each);
        }
    }
    phases
}

/// The leaver is dead and holds no choice, and nobody else has died.
fn assert_only_the_leaver_died(before: &Game, seat: SeatId, after: &Game) {
    assert_eq!(after.state().living, before.state().living - seat.into());
    if before.state().living.contains(seat) {
        assert!(after.choice_in(seat, MAIN_SLOT.into()).is_none());
    }
}

#[test]
fn anyone_can_leave_salem_at_any_point() {
    let lists = [
        "jailor serial-killer pirate mayor godfather mafioso jester medium",
        "jailor pirate vampire vampire-hunter guardian-angel executioner hex-master coven-leader",
        "jailor plaguebearer werewolf witch retributionist vigilante amnesiac janitor",
    ];
    let holds = judge();
    let phases = leave_everywhere("salem", &lists, |before, seat, after| {
        assert_only_the_leaver_died(before, seat, after);
        if after.is_over() {
            return;
        }
        let was_accused = holds(before, &format!("game.on_trial == seat({})", seat.number()));
        if was_accused {
            assert!(holds(after, r#"game.phase == "nomination" && game.on_trial == ()"#));
        } else if before.phase().id() == "nomination" {
            assert!(holds(after, r#"acts("nominate").tally("vote-weight").top <= count("living") / 2"#));
        } else {
            assert_eq!(after.phase().id(), before.phase().id());
        }
        assert!((0..3).any(|n| [before, after].iter().all(|game| holds(game, &format!("game.acquittals == {n}")))));
        assert!(holds(after, r#"!exists("dead jailed|rival|challenged|on-trial")"#));
    });
    assert_eq!(Vec::from_iter(phases), ["day", "defense", "judgement", "last-words", "night", "nomination"]);
}

#[test]
fn anyone_can_leave_la_mafia_at_any_point() {
    let lists = [
        "mafia*2 kamikaze*5 estudiante medico",
        "mafia loco estudiante*2 carnicero espejo trabajadora justiciero policia",
    ];
    let holds = judge();
    let phases = leave_everywhere("la-mafia", &lists, |before, seat, after| {
        assert_only_the_leaver_died(before, seat, after);
        assert_eq!(after.phase().id(), before.phase().id());
        // The last of the Mafia ends the game by leaving, though not before a Kamikaze's revenge.
        assert!(after.is_over() || holds(after, r#"exists("living mafia") || game.phase == "revenge""#));
    });
    assert_eq!(Vec::from_iter(phases), ["day", "night", "revenge", "vote"]);
}

#[test]
fn only_the_party_can_leave_the_rpg() {
    let holds = judge();
    let phases = leave_everywhere("rpg", &[""], |before, seat, after| {
        let is_party = holds(before, &format!("seat({}) == party()", seat.number()));
        assert_eq!(after.is_over(), is_party);
        assert!(is_party || after.state() == before.state());
    });
    assert_eq!(Vec::from_iter(phases), ["rest", "turn"]);
}
