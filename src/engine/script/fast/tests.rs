//! The fast path against Rhai: the same games and the same scripts must reach the same states.

mod generator;
mod probes;

use super::Interpreter;
use crate::deduction::Policy;
use crate::game::{Game, Move, Plan, Setup};
use crate::script::Rules;
use pack::state::Rng;
use pack::{Labelled, Result};
use probes::{Agreement, Probes};

/// A number of rounds for a test, which an environment variable can raise.
fn rounds(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |rounds| rounds.parse().unwrap())
}

fn play(plan: &Plan, seed: u64, policy: Policy, interpreter: Interpreter) -> Result<Game> {
    let mut game = plan.start(seed, &plan.deal(seed)?, interpreter == Interpreter::Rhai)?;
    while !game.is_over() && game.state().round < 8 {
        let opening = game.state().openings;
        game.play_bots(&|_, _| Some(policy), &mut |_, _| ())?;
        if game.is_at(opening) {
            game.apply_or_spoil(&Move::Next)?;
        }
    }
    Ok(game)
}

#[test]
fn every_shipped_pack_plays_the_same_games_and_never_leaves_the_fast_path() {
    let library = system::testing::library().with_dir(format!("{}/examples/werewolf", system::testing::ROOT));
    for pack in library.ids() {
        let rules = Rules::load(system::SYSTEM, library.read(&pack).unwrap(), &[]).unwrap();
        for mode in rules.content.modes.iter() {
            let players =
                mode.table_sizes().last().copied().filter(|_| mode.cast.is_empty()).map_or(0, |most| most.min(15));
            let mut setup = Setup { mode: Some(mode.id()), ..Setup::new(rules.clone()) };
            setup.add_players(players).unwrap();
            let plan = setup.plan().unwrap();
            for (seed, (.., policy)) in (0..rounds("FAST_PATH_GAMES", 9)).zip(Policy::ALL.into_iter().cycle()) {
                let (fast, interpreter) = rules.fast_first(|interpreter| play(&plan, seed, policy, interpreter));
                let by_rhai = play(&plan, seed, policy, Interpreter::Rhai).unwrap();
                let game = format!("{pack} {} seed {seed} {policy}", mode.id());
                let detours: Vec<_> = rules.take_detours().iter().map(|detour| detour.text.en).collect();
                assert!(detours.is_empty() && interpreter == Interpreter::Fast, "{game}: {detours:?}");
                assert!(fast.unwrap().state().is_same_game(by_rhai.state()), "{game}");
            }
        }
    }
}

#[test]
fn generated_scripts_do_the_same_in_both() {
    let (mut fast, mut all) = (0, 0);
    for seed in 0..rounds("FAST_PATH_PACKS", 20) {
        let mut dice = Rng::new(seed);
        let bodies: Vec<_> = (0..100).map(|_| generator::body(&mut dice)).filter(|body| probes::parses(body)).collect();
        let probes = Probes::new(&bodies);
        fast += (0..bodies.len()).filter(|&at| matches!(probes.compare(at), Agreement::Same(_))).count();
        all += bodies.len();
    }
    // The rest fail in both, or are left to Rhai.
    assert!(fast * 3 > all, "only {fast} of {all} scripts ran on the fast path");
}

/// Asserts what each body gives, as `to_debug` writes it, and that the fast path gave it too.
#[track_caller]
fn both_give(cases: &[(&str, &str)]) {
    let bodies: Vec<_> = cases.iter().map(|(body, _)| format!("show({{ {body} }});")).collect();
    let probes = Probes::new(&bodies);
    for (at, (body, wanted)) in cases.iter().enumerate() {
        assert_eq!(probes.compare(at), Agreement::Same(wanted.to_string()), "{body}");
    }
}

#[test]
fn rhais_order_of_evaluation_and_its_assignments_are_kept() {
    both_give(&[
        ("let w = me.pend(\"mark\", #{ causes: [] }); w.causes += \"knife\"; w.causes.len", "1"),
        ("me.cards += 7; me.note += 7; me.friends += me; [me.cards, me.note, me.friends.len]", "[[1, 2, 7], \"7\", 1]"),
        ("let a = [1, 2, game.round]; first(a, a.pop()).len", "2"),
        ("let i = 0; let a = [me, seat(2)]; a[i].power = { i += 1; 9 }; seat(2).power", "9"),
        (
            "let a = [1, 2]; a[-1] += game.round; let m = #{ x: 0 }; m.x = a; m[\"y\"] = 2; m",
            "#{\"x\": [1, 3], \"y\": 2}",
        ),
        ("switch me.power { 5 => `${me.power}${()}!`, 0..3 => \"low\", _ => () }", "\"5!\""),
        ("[down(58), down(0)]", "[58, 0]"),
    ]);
}

#[test]
fn reading_a_property_never_writes_it() {
    both_give(&[
        ("me.power.to_string(); me.change_role(\"weak\"); me.power", "1"),
        ("me[\"power\"].to_string(); me.change_role(\"weak\"); me.power", "1"),
        ("me.power = me.power; me.change_role(\"weak\"); me.power", "5"),
        ("me.friend = me; me.friend.friend = seat(2); me.friend.number", "2"),
        ("me.friends = seats(\"living\"); me.friends.list[0].ask(\"forget\").to_string(); me.friends.len", "0"),
    ]);
}

#[test]
fn a_count_that_was_never_set_is_zero() {
    both_give(&[
        ("[game.board.blue, game[\"board.blue\"], game.board[\"blue\"], game.board.dark_red]", "[0, 0, 0, 0]"),
        ("[me.bag.blue, me[\"bag.blue\"], me.bag[\"blue\"], me[\"bag\"].blue, me.bag.keys()]", "[0, 0, 0, 0, []]"),
        (
            "game[\"board.blue\"] += 2; [game.board.blue, game.board, game.round.to_string()]",
            "[2, #{\"blue\": 2}, \"1\"]",
        ),
    ]);
}

#[test]
fn what_rhai_refuses_the_fast_path_does_not_run() {
    let bodies = [
        "const A = [game.round]; A.push(2);",
        "const A = [game.round]; A.get(0);",
        "let n = 0; for i in 0..1_000_000 { n += i; }",
        "let a = [[]]; a[0].pad(4_990, 0); let b = a; for i in 0..20 { b.push(i); }",
        "let a = []; a.pad(3_000, 0); me.pend(\"mark\", #{ x: a, y: a });",
        "me.cards += [(), 1];",
        "down(70);",
        "9223372036854775807 + game.round;",
        "if game.round { show(1); }",
        "show([1][game.round]);",
        "show(seats(\"dead\").first.name);",
    ];
    let probes = Probes::new(&bodies.map(String::from));
    for (at, body) in bodies.iter().enumerate() {
        assert_eq!(probes.compare(at), Agreement::BothFail, "{body}");
    }
}

#[test]
fn each_way_off_the_fast_path_names_its_line() {
    let cases = [
        ("let m = #{ tags: [] };\nm.tags.push(game.round); show(m);", "inside another value"),
        ("let m = [];\ngame.board.blue += 1;", "inside another value"),
        ("let n = game.round;\nshow([1].map(|x| x + n));", "a closure"),
        ("let n = game.round;\nshow((n * 1.5).to_int());", "a decimal number"),
        ("let n = game.round;\nfor i in range(9, n, -2) { show(i); }", "uses `range`"),
        ("let n = game.round;\ntry { show(n); } catch {}", "uses `try`"),
        ("let n = 0;\nfor i in 0..400_000 { n += i; }", "a great deal of work"),
    ];
    let probes = Probes::new(&cases.map(|(body, _)| body.to_owned()));
    for (at, (body, reason)) in cases.iter().enumerate() {
        let Agreement::LeftToRhai(detour) = probes.compare(at) else { panic!("{body}") };
        assert!(detour.starts_with(body.lines().last().unwrap()) && detour.contains(reason), "{detour}");
    }
}
