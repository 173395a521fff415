//! The limits that a script can count up to. Each is the same in `play` and in `sim`.

use super::limit;
use crate::pitfalls::{table, variant};
use crate::sim::{json, run};
use crate::support::Folder;

/// A game of one move. Its script is `step_work`, and any helpers.
fn one_move(toml: &str, rhai: &str) -> Folder {
    let pack = r#"
        first-phase = "day"
        side.all = {}
        role.one.side = "all"
        mode.solo = { slots = "one", players = [1, 1] }
        default-mode = "solo"
        phase.day.next = "end"
        phase.end = { next = "day", waits = "never" }
        property.kept = { type = "table", on = "game" }
        property.left = { type = "int", on = "game" }
        event.noise = { en = "", es = "" }
    "#;
    let steps = "fn order_day() { [\"work\"] }\nfn order_end() { [\"stop\"] }\nfn step_stop() { finish(\"all\"); }";
    let folder = Folder::new();
    folder
        .write("content/ours/pack.toml", format!("{pack}{toml}"))
        .write("rules/ours/ours.rhai", format!("{steps}\n{rhai}"));
    folder
}

/// Asserts that the script runs with `N` at the first number, and is refused with the message at the second.
#[track_caller]
fn stops_between(toml: &str, rhai: &str, [fits, too_much]: [usize; 2], message: &str) {
    for number in [fits, too_much] {
        let folder = one_move(toml, &rhai.replace('N', &number.to_string()));
        let played = folder.play("game ours\nstart\nnext");
        let simulated = run(&folder, "sim ours --games 1 --jobs 1", &[]);
        for run in [played, simulated] {
            _ = if number == fits { run.exits(0) } else { run.exits(1).says(message) };
        }
    }
}

/// The same for a body of `step_work`, at the limit in a row of the page and one past it.
#[track_caller]
fn stops_past(row: &str, body: &str) {
    let most = limit(row);
    stops_between("", &format!("fn step_work() {{ {body} }}"), [most, most + 1], &format!("limit of {most}"));
}

#[test]
fn operations() {
    let most = limit("Operations in a move");
    let rhai = "fn step_work() { let n = 0; for i in 0..N { n += i; } }";
    stops_between("", rhai, [most / 3 - 10, most / 3], &format!("limit of {most} operations"));
}

#[test]
fn calls() {
    let most = limit("Calls inside calls");
    let (direct, asked) = ("down(n - 1);", "seat(1).ask(\"asked\", n - 1);");
    let rhai = format!("fn step_work() {{ down(N); }} fn down(n) {{ if n > 1 {{ {direct} }} }}");
    stops_between("", &rhai, [most - 2, most - 1], &format!("limit of {most} deep"));
    let rhai = format!("fn step_work() {{ let n = N + 1; {asked} }} fn asked(me, n) {{ if n > 1 {{ {asked} }} }}");
    stops_between("", &rhai, [(most - 2) / 4, (most - 2) / 4 + 1], &format!("limit of {most} deep"));
}

#[test]
fn brackets_of_every_kind() {
    let most = limit("Brackets inside brackets, of any kind");
    let kinds =
        [("(1 + ", ")"), ("[", "]"), ("{ ", " }"), ("#{ a: ", " }"), ("abs(", ")"), ("if n > 0 { let b = ", "; b }")];
    for (open, close) in kinds {
        // The function's own braces are one.
        let nested =
            |depth| format!("fn step_work() {{ let n = 1; n = {}n{}; }}", open.repeat(depth), close.repeat(depth));
        one_move("", &nested(most - 1)).play("game ours\nstart\nnext").exits(0);
        one_move("", &nested(most)).run(&["check", "ours"]).exits(1).says(&format!("limit of {most} brackets"));
    }
}

#[test]
fn operators_in_a_row() {
    let most = limit("Levels in an expression");
    let sum = |terms| format!("fn step_work() {{ let n = game.round; game.left = n{}; }}", " + n".repeat(terms));
    one_move("", &sum(most - 12)).play("game ours\nstart\nnext").exits(0);
    one_move("", &sum(most)).run(&["check", "ours"]).exits(1).says(&format!("limit of {most} levels"));
}

#[test]
fn arrays_and_maps() {
    stops_past("Items in an array, with those inside them", "let a = []; a.pad(N - 4, 0); a.push([1, 2, 3]);");
    stops_past("Items in a map, with those inside them", "let m = #{}; for i in 0..N { m[`k${i}`] = 1; } m.len();");
    stops_past(
        "Lists inside lists in a value that the game holds",
        "let a = 1; for i in 0..N { a = [a]; } game.kept = a;",
    );
    let rhai = "fn step_work() { let m = #{}; for i in 0..N { m[`k${i}`] = 1; } game.kept = m; }";
    let most = limit("Items in a map, with those inside them");
    stops_between("", rhai, [most, most + 1], &format!("limit of {most} items"));
}

#[test]
fn texts() {
    let row = "A text, or all the texts in an array or a map";
    stops_past(row, "let s = \"\"; s.pad(N - 1, 'x'); s += \"x\";");
    stops_past(row, "let s = \"\"; s.pad(N - 3, 'x'); let a = [s]; a.push(#{ last: \"abc\" });");
    stops_past("A text that the game holds or tells", "let s = \"\"; s.pad(N, 'x'); game.kept = s;");
    stops_past("A text that the game holds or tells", "let s = \"\"; s.pad(N, 'x'); announce(\"noise\", #{ s: s });");
}

#[test]
fn told_gives_every_event_or_fails() {
    let folder = variant("la-mafia", "", "fn before_count() { print(`heard ${seat(2).told(\"said\").len}`); }");
    let talk = format!("Ana: say {}\n", "ñ".repeat(400));
    for lines in [130, 300] {
        let played = format!("{}next\n{}until night 2", table("ours", &["mafia"]), talk.repeat(lines));
        folder.play(&played).exits(0).says(&format!("heard {lines}\n"));
    }
    let rhai = "fn step_work() {
        let s = \"\"; s.pad(40_000, 'x');
        for i in 0..100 { announce(\"noise\", #{ s: s, i: i }); }
        let heard = seat(1).told(\"noise\");
        print(`${heard.len} events, up to ${heard[-1].i}`);
    }";
    one_move("", rhai).play("game ours\nstart\nnext").says("is over the limit of 1000000 bytes");
}

#[test]
fn what_a_move_sets_off() {
    stops_past("Acts and effects pending", "for i in 0..N { seat(1).pend(\"mark\"); }");
    stops_past("Events and prints in a move", "print(1); for i in 1..N { announce(\"noise\"); }");
    let most = limit("Reactions in a row");
    let rhai = "fn step_work() { seat(1).trigger(\"echo\", N); } fn on_echo(me, n) { if n > 1 { me.trigger(\"echo\", n - 1); } }";
    stops_between("", rhai, [most, most + 1], &format!("limit of {most}"));
}

#[test]
fn phases() {
    let deep = limit("Phases that interrupt each other");
    let rhai = "fn order_aside() { [\"again\"] } fn step_work() { game.left = N; step_again(); }
        fn step_again() { if game.left > 0 { game.left -= 1; interrupt(\"aside\", seat(1)); } }";
    stops_between("phase.aside.waits = \"never\"", rhai, [deep, deep + 1], &format!("limit of {deep} deep"));

    let most = limit("Phases in a move, an `until` or an `auto`");
    let rhai = "fn order_aside() { [\"again\"] } fn step_work() { game.left = N - 2; go_to(\"aside\"); }
        fn step_again() { if game.left > 0 { game.left -= 1; go_to(\"aside\"); } }";
    let toml = "phase.aside = { waits = \"never\", next = \"end\" }";
    stops_between(toml, rhai, [most, most + 1], &format!("over {most} phases"));

    let endless = one_move("", "fn step_work() { game.left += 1; go_to(\"day\"); }");
    endless.play(&format!("game ours\nstart\nauto\nexpect game left {most}")).exits(0);
    endless.play("game ours\nstart\nuntil end").exits(2).says(&format!("{most} phases"));
}

#[test]
fn names_are_counted_for_each_move_and_selectors_not_at_all() {
    let row = "Names of fields and reactions put together in a move";
    stops_past(row, "for i in 0..N { let m = #{}; m[`name${i}`] = 1; announce(\"noise\", m); }");

    let rhai = "fn step_work() {
        for i in 0..6_000 { game.left += 1; count(`left=${game.left}`); let m = #{}; m[`n${game.left}`] = 1; announce(\"noise\", m); }
        if game.left < 18_000 { go_to(\"day\"); }
    }";
    assert_eq!(json(&run(&one_move("", rhai), "sim ours --games 1 --json", &[]).exits(0))["errors"], 0);
}
