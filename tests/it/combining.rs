//! Packs that build on each other: `base(...)`, and `extends` with several packs.

use crate::support::Folder;

const TABLE: &str = "seat Ana mafia\nseat Beto civil\nseat Caro civil\nseat Dani civil\nseat Eva civil\nstart\n";

/// A folder with packs, each as its id, its `extends`, more TOML and a script.
fn packs(packs: &[(&str, &str, &str, &str)]) -> Folder {
    let folder = Folder::new();
    for (id, extends, toml, rhai) in packs {
        folder.write(&format!("content/{id}/pack.toml"), format!("extends = {extends}\n{toml}"));
        folder.write(&format!("rules/{id}/{id}.rhai"), rhai);
    }
    folder
}

fn two(a: (&str, &str), b: (&str, &str), top: (&str, &str)) -> Folder {
    packs(&[("a", "'la-mafia'", a.0, a.1), ("b", "'la-mafia'", b.0, b.1), ("ab", "['a', 'b']", top.0, top.1)])
}

#[test]
fn each_pack_calls_the_one_before_it_in_play_in_saves_and_in_sim() {
    let says = |word| format!("fn say(me, text) {{ base(me, text + \" {word}\"); }}");
    let folder = two(("", &says("a")), ("", &says("b")), ("", &says("ab")));
    folder.play(&format!("game ab\n{TABLE}next\nAna: say Hi\nsave game.save")).exits(0).says("Ana: Hi ab b a");
    std::fs::remove_dir_all(folder.path("content")).unwrap();
    folder.play("load game.save\nBeto: say Bye").exits(0).says("Beto: Bye ab b a");

    let folder = packs(&[("ours", "'la-mafia'", "", "fn winners(by_day) { base(by_day) }")]);
    let run = folder.run(&["sim", "ours", "--against", "la-mafia", "--games", "20", "--seed", "1", "--json"]).exits(0);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.out).unwrap()["differences"]["games"], 0);
    assert!(!run.err.contains("fast path"), "{}", run.err);
}

#[test]
fn base_is_found_wherever_it_stands_and_nowhere_else() {
    let rhai = r#"
        // base(n) in a comment.
        fn twice(n) { let all = ["ñ base(n)"]; all.push(base(n)); all.push(`${base(n)}`); all + [n].map(|it| base(it)) }
        fn twice() { switch 1 { 1 => base (), _ => 0 } }
        fn audit_it() { twice(1); twice(); }"#;
    let lower = "fn twice(n) { 2 * n }\nfn twice() { 9 }";
    let folder = packs(&[("a", "'la-mafia'", "", lower), ("b", "'a'", "", rhai)]);
    let expect = r#"expect that twice(2) == ["ñ base(n)", 4, "4", 4] && twice() == 9"#;
    folder.play(&format!("game b\n{TABLE}{expect}")).exits(0);
}

#[test]
fn a_roles_function_has_the_shared_one_for_its_base_and_a_new_hook_has_none() {
    let shared = "fn greeting(me) { \"Hello\" }\nfn before_count() { base(); print(greeting(())); }";
    let folder = packs(&[("ours", "'la-mafia'", "", shared)]);
    let own = "fn greeting(me) { base(me) + \"!\" }\nfn at_count(me) { print(greeting(me)); }";
    folder.write("rules/ours/roles/civil.rhai", own);
    folder.play(&format!("game ours\n{TABLE}next\nuntil night 2")).exits(0).says("Hello\n").says("Hello!\n");
}

#[test]
fn an_error_in_a_base_names_its_own_function_and_line() {
    let folder = packs(&[
        ("a", "'la-mafia'", "", "\nfn say(me, text) { throw \"hoarse\"; }"),
        ("b", "'a'", "", "fn say(me, text) { base(me, text); }"),
    ]);
    folder.play(&format!("game b\n{TABLE}next\nAna: say Hi")).exits(1).says("rules/a/a.rhai:2: in `say`: hoarse");
}

#[test]
fn a_wrong_call_to_base_is_a_fault() {
    for (rhai, cause) in [
        ("fn say(me, text) { base(me); }", "`base` takes what `say` takes: `base(me, text)`"),
        ("fn audit_new() { base(); }", "`audit_new` replaces no function"),
    ] {
        let run = packs(&[("ours", "'la-mafia'", "", rhai)]).run(&["check", "ours"]).exits(1);
        assert!(!run.says(cause).says("rules/ours/ours.rhai:1").out.contains("__"));
    }
}

#[test]
fn a_hook_that_drops_its_bases_work_is_warned_of_unless_it_means_to() {
    let warns = |rhai| {
        let run = packs(&[("ours", "'salem'", "", rhai)]).run(&["check", "ours"]).exits(0);
        [run.out, run.err].concat().contains("this turns off the `on_start` at rules/salem/start.rhai:3")
    };
    assert!(warns("fn on_start() { print(1); }"));
    for rhai in [
        "fn on_start() { base(); print(1); }",
        "fn on_start() {}",
        "// No base: nobody is promoted.\nfn on_start() { print(1); }",
        "fn on_start() {\n  promote_mafia();\n  print(1);\n}",
    ] {
        assert!(!warns(rhai), "{rhai}");
    }
}

#[test]
fn two_packs_that_clash_are_named_until_the_pack_above_settles_it() {
    let (uses, none) = (|uses| format!("role.medico.action.protect.uses = {uses}"), ("", ""));
    let (say, order) = ("fn say(me, text) { print(text); }", "fn order_day() { [] }");
    for (a, b, settled, places) in [
        (
            (&uses(1)[..], ""),
            (&uses(2)[..], ""),
            (&uses(3)[..], ""),
            ["content/a/pack.toml:2", "content/b/pack.toml:2"],
        ),
        (("", say), ("", say), ("", say), ["rules/a/a.rhai:1", "rules/b/b.rhai:1"]),
        (("", order), ("", order), ("", order), ["rules/a/a.rhai:1", "rules/b/b.rhai:1"]),
    ] {
        two(a, b, none).run(&["check", "ab"]).exits(1).says("two packs clash").says(places[0]).says(places[1]);
        two(a, b, settled).run(&["check", "ab"]).exits(0);
    }
    two((&uses(1), ""), (&uses(1), ""), none).run(&["check", "ab"]).exits(0);
}

#[test]
fn the_packs_must_have_a_common_base() {
    let run = packs(&[("ours", "['la-mafia', 'salem']", "", "")]).run(&["check", "ours"]).exits(1);
    run.says("`salem` and `la-mafia` are different games").says("content/ours/pack.toml:1");
    let folder = packs(&[("a", "'la-mafia'", "", ""), ("ours", "['a', 'la-mafia', 'A']", "", "")]);
    folder.run(&["check", "ours"]).exits(0);
}
