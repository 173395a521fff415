//! The fast path against Rhai: the same games must reach the same states.

use crate::base::{Result, SourceFile};
use crate::game::{Game, Move, Plan, Policy, Setup};
use crate::pack::{Labelled, Layer, Library, Sources};
use crate::script::Rules;
use crate::state::Value;
use std::sync::Arc;

fn play(plan: &Plan, seed: u64, policy: Policy) -> Result<Game> {
    let mut game = plan.start(seed, &plan.deal(seed)?, false)?;
    while !game.is_over() && game.state().round < 8 {
        let opening = game.state().openings;
        game.play_bots(|_, _| Some(policy), &mut |_, _| ())?;
        if game.is_at(opening) {
            game.apply_or_spoil(&Move::Next)?;
        }
    }
    Ok(game)
}

#[test]
fn every_shipped_pack_plays_the_same_games_and_never_gives_up() {
    let library = Library::in_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/werewolf"));
    for pack in library.ids() {
        let rules = Rules::load(library.read(&pack).unwrap(), &[]).unwrap();
        for mode in rules.content.modes.iter() {
            let players =
                mode.table_sizes().last().copied().filter(|_| mode.cast.is_empty()).map_or(0, |most| most.min(15));
            let mut setup = Setup { mode: Some(mode.id()), ..Setup::new(rules.clone()) };
            setup.add_players(players).unwrap();
            let plan = setup.plan().unwrap();
            let games = std::env::var("FAST_PATH_GAMES").map_or(9, |games| games.parse().unwrap());
            for (seed, (.., policy)) in (0..games).zip(Policy::ALL.into_iter().cycle()) {
                let fast = rules.fast(|| play(&plan, seed, policy)).map(|game| game.state().clone());
                let plain = play(&plan, seed, policy).unwrap();
                assert!(
                    fast.as_ref() == Some(plain.state()),
                    "{pack} {} seed {seed} {policy}, gave up: {}",
                    mode.id(),
                    fast.is_none()
                );
            }
        }
    }
}

/// What a function's body gives on the fast path, if it does not give up, and through Rhai, if it does not fail.
fn both_ways(body: &str) -> [Option<Value>; 2] {
    let text = format!(
        "fn audit_probe() {{ {body} }}\nfn twice(x) {{ x += x; x }}\nfn named(x) {{ switch x {{ 1 => \"one\", _ => `${{x}}` }} }}"
    );
    let mut layers = Library::built_in().read("la-mafia").unwrap().layers.clone();
    let files = [("content/probe/pack.toml", String::new()), ("rules/probe/probe.rhai", text)];
    layers.push(Layer {
        id: "probe".into(),
        files: files.map(|(path, text)| Arc::new(SourceFile { path: path.into(), text })).into(),
    });
    let rules = Rules::load(Arc::new(Sources { layers }), &[]).unwrap();
    let plan = Setup::new(rules.clone()).plan().unwrap();
    let game = plan.start(0, &plan.deal(0).unwrap(), false).unwrap();
    let ask = || rules.query(game.state(), &rules.hook(None, "audit_probe", 0).unwrap(), &[]);
    [rules.fast(ask), ask().ok()]
}

#[test]
fn the_language_means_the_same() {
    for body in [
        "let n = game.round; [n + 2 * n - 7 / (n + 1), -n, n % 2, n < 2, n <= 0, n > 1, n >= 1, !(n == 1), n != 1]",
        "let a = [game.round]; let b = a; b.push(2); push(b, 3); b += [4]; b += 5; [a, b, twice(a), a, b[-1], b[0], 4 in b, 9 !in b]",
        "let s = \"a\" + game.round; let t = s; t += \"b\"; t.make_upper(); [s, t, s == \"a1\", s < t, s.len, t.len()]",
        "let x = game.round; { let x = 5; x += 1; } let y = if x > 0 { let x = x + 1; x } else { 0 }; let x = x + y; x",
        "let out = []; for (s, i) in seats(\"living\") { if i == 1 { continue; } if i > 3 { break; } out.push([s, i]); } out",
        "let n = 0; for i in 0..game.round + 3 { for j in 1..=i { n += j; } } while n < 20 { n *= 2; } loop { n += 1; if n % 7 == 0 { return n; } }",
        "let none = seats(\"dead\").first; [none ?? 3, none?.name, none?.seats(\"ally\").len, seats(\"dead\").first?.number, seat(2)?.number, none == (), seat(1) == (), seat(1) != none]",
        "let m = #{ id: game.round, tags: [seat(1), #{ round: 2 }] }; let i = [1]; [m.id, m.tags[0].number, m.tags[i[0]].round, m[\"id\"], m.round, m.keys(), \"id\" in m]",
        "let s = seats(\"living\"); s -= seat(1); s &= \"civil\"; s += seat(1); [s, s.len, seat(1) in s, () in s, s == s - (), seat(1) < seat(2), seat(1)[\"can-vote\"]]",
        "[named(game.round), named(2), [3, 1].map(|x| x + count(\"living\"))]",
        "let n = 0; for i in range(9, game.round, -2) { n += i; } n",
        "[game.round == \"1\", game.round == true, seat(1) == 1, max(game.round, 4), game.round > 1 && game.round, game.round == 1 || game.round]",
        "if game.round > 5 { 1 }",
        "let unused = game.round;",
    ] {
        let [fast, plain] = both_ways(body);
        assert!(plain.is_some(), "{body}");
        assert_eq!(fast, plain, "{body}");
    }
}

#[test]
fn it_gives_up_on_errors_and_on_changes_that_rhai_would_write_back() {
    for body in [
        "9223372036854775807 + game.round",
        "if game.round { 1 }",
        "[1][game.round]",
        "seats(\"dead\").first.name",
        "loop {}",
        "audit_probe()",
    ] {
        assert_eq!(both_ways(body), [None, None], "{body}");
    }
    for body in [
        "let m = #{ tags: [] }; m.tags.push(game.round); m",
        "let m = #{ id: 1 }; m.id += game.round; m",
        "let a = [1]; a[0] = game.round; a",
    ] {
        assert!(matches!(both_ways(body), [None, Some(_)]), "{body}");
    }
}
