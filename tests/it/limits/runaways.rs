//! Scripts that would never end, or would take all the memory.

use super::{capped, figure, limit};
use crate::pitfalls::{table, variant};

/// A script that runs at dawn is stopped with this message, at its file, and the night can still be played.
#[track_caller]
fn is_stopped(body: &str, message: &str) {
    let rhai = format!(
        "fn before_dawn() {{ if option(\"stall-rounds\") == 10 {{ seat(3).kill(); {body} }} }}\nfn deeper(n) {{ deeper(n + 1) }}"
    );
    let folder = variant("la-mafia", "", &rhai);
    folder.write(
        "job.play",
        table("ours", &["mafia"]) + "next\nexpect dead none\nset stall-rounds 9\nnext\nexpect phase day 1",
    );
    let run = capped(&folder, "$0 play < job.play").exits(1).says("rules/ours/ours.rhai:").says(message);
    assert_eq!(run.err.matches("error:").count(), 1, "{}", run.err);
}

#[test]
fn a_script_that_never_ends_is_stopped() {
    is_stopped("loop {}", "ran away");
    is_stopped("loop { try { [1, 2].map(|x| { loop {} }); } catch {} }", "ran away");
    is_stopped("let a = [2, 1]; a.sort(|x, y| { loop {} });", "ran away");
    is_stopped("deeper(0);", "deep");
    is_stopped("seat(1).ask(\"again\"); } } fn again(me) { if true { me.ask(\"again\");", "deep");
    is_stopped("sleep(1000);", "cannot sleep");
    is_stopped("sleep(1000.0);", "cannot sleep");
}

#[test]
fn work_inside_built_in_functions_is_stopped() {
    let too_slow = format!("limit of {} seconds", figure("Processor time in a move"));
    let (array, text) = ("let a = []; a.pad(4_900, 1);", "let s = \"\"; s.pad(400_000, 'ñ');");
    is_stopped(&format!("{array} loop {{ shuffle(\"deck\", a); }}"), &too_slow);
    is_stopped(&format!("{array} loop {{ a.sort(); }}"), &too_slow);
    is_stopped(&format!("{array} loop {{ let b = a; b[0] = 2; }}"), &too_slow);
    is_stopped(&format!("{text} let n = 0; loop {{ n += s[399_999].to_int(); }}"), &too_slow);
    is_stopped("for i in 0..19_000 { seat(1).pend(\"kill\"); } loop { effects().by_seat(); }", &too_slow);
}

#[test]
fn one_call_of_a_built_in_function_cannot_run_away() {
    is_stopped("let s = \"a\"; s.pad(9, \"\");", "its padding is empty");
    is_stopped("let s = \"a\"; s.pad(9_000_000_000, \"ab\");", "limit");
    is_stopped("let s = \"\"; s.pad(49_000, 'a'); s.replace(\"a\", s);", "limit");
    is_stopped("let s = \"\"; s.pad(49_000, 'a'); s.replace('a', s);", "limit");
    is_stopped("let s = \"\"; s.pad(49_000, 'a'); s.replace(\"\", s);", "limit");
    is_stopped("let a = []; a.pad(1 << 62, [1, 2, 3]);", "limit");
    is_stopped("let s = \"\"; s.pad(900_000, 'a'); let m = #{}; m[s] = 1; let a = []; a.pad(2_400, m);", "limit");
    is_stopped("parse_json(\"{ \\\"a\\\": 1 + 1 }\");", "this is not JSON");
}

#[test]
fn a_script_that_hoards_memory_is_stopped() {
    is_stopped("let s = \"x\"; loop { s += s; }", "limit");
    is_stopped("let a = [1]; loop { a += a; }", "limit");
    is_stopped("let a = []; loop { a = [a]; }", "limit");
    is_stopped("let a = []; a.pad(1_000_000_000, 0);", "limit");
    is_stopped("let b = blob(9_000_000_000);", "limit");
    is_stopped("let m = #{}; for i in 0..100 { m[`k${i}`] = m; }", "limit");
    is_stopped("let s = \"\"; s.pad(40_000, 'x'); let m = #{}; for i in 0..1_000_000 { m[`k${i}`] = s + i; }", "limit");
    is_stopped("let s = \"\"; s.pad(40_000, 'x'); let m = #{}; for i in 0..1_000_000 { m[s + i] = 1; }", "limit");
    is_stopped("let f = || 0; loop { let g = f; f = || g; }", "limit");
    is_stopped(
        "let s = \"\"; s.pad(40_000, 'x'); let f = || 0; let i = 0; loop { let g = f; let t = s + i; i += 1; f = || [g, t]; }",
        "limit",
    );
    is_stopped("loop { seat(1).pend(\"kill\"); }", "limit");
    is_stopped("let a = []; a.pad(4_000, 1); loop { seats(\"anyone\").pend(\"kill\", #{ load: a }); }", "limit");
    is_stopped("loop { announce(\"quiet-night\"); }", "limit");
    is_stopped("let a = []; a.pad(4_000, 1); loop { announce(\"quiet-night\", #{ load: a }); }", "limit");
    is_stopped("loop { add_seat(\"civil\"); }", "limit");
    is_stopped("for i in 0..1_000_000 { seats(`stall-rounds=${i}`); }", "unknown");
}

#[test]
fn a_move_may_take_memory_up_to_the_limit() {
    let most = limit("Memory taken in a move");
    let hoard = |megabytes: usize| {
        format!("let s = \"\"; s.pad(1 << 19, 'x'); let m = #{{}}; for i in 0..{megabytes} * 2 {{ m[s + i] = 1; }}")
    };
    is_stopped(&hoard(most + 2), &format!("memory limit of {most} MB in a move"));
    is_stopped(&(hoard(most * 2 / 5) + " throw \"it fits\";"), "it fits");
}

#[test]
fn a_game_that_hoards_a_little_in_each_move_is_stopped() {
    let most = limit("Memory written into a game");
    let rhai = format!(
        "fn before_dawn() {{ let s = \"\"; s.pad(1 << 15, 'x'); for i in 0..{most} * 32 / 7 {{ announce(\"quiet-night\", #{{ load: s }}); }} }}"
    );
    let lines = table("ours", &["mafia"]) + "until day 6\nexpect phase day 6\nuntil day 7\nexpect phase day 6";
    let folder = variant("la-mafia", "", &rhai);
    let run = capped(folder.write("job.play", lines), "$0 play < job.play").exits(1);
    assert_eq!(run.says(&format!("{most} MB written in a game")).err.matches("error:").count(), 1);
}

#[test]
fn scripts_cannot_reach_files_or_make_code() {
    for rhai in [
        "fn step_cut() { import \"secret\" as s; }",
        "fn step_cut() { eval(\"1\"); }",
        "fn step_cut() { let f = Fn(\"bury\"); f.curry(f); }",
    ] {
        variant("la-mafia", "", rhai).run(&["check", "ours"]).exits(1).says("rules/ours/ours.rhai:1");
    }
}

#[test]
fn phases_that_never_wait_are_stopped() {
    let folder = variant("la-mafia", "[phase.nightfall]\nnext = \"nightfall\"", "");
    folder
        .play(&(table("ours", &["mafia"]) + "until vote\nnext\nexpect phase vote 1"))
        .exits(1)
        .says("none waited for a choice");
}

#[test]
fn a_random_bot_chooses_among_more_combinations_than_it_could_list() {
    let args = ["a", "b", "c", "d", "e", "f", "g", "h"].map(|name| format!("{{ name = \"{name}\", kind = \"role\" }}"));
    let toml = format!("[action.guess]\nphase = \"night\"\nslot = \"guess\"\nargs = [{}]", args.join(", "));
    let lines = table("ours", &["mafia"]) + "bot Ana random\nnext\nsave a.save";
    let folder = variant("la-mafia", &toml, "");
    folder.play(&lines).exits(0);
    assert!(folder.read("a.save").contains("Ana: guess "));
}
