//! Past each limit in `docs/limits.md`, the refusal is clear, fits under a 2 GB memory cap, and the game goes on.

use crate::pitfalls::{table, variant};
use crate::support::{Folder, Run};
use std::process::Command;

/// Runs a shell line, in which `$0` is the program, under the memory cap.
fn capped(folder: &Folder, line: &str) -> Run {
    let script = format!("ulimit -v 2000000 2>/dev/null; {line}");
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_moonrule")])
        .current_dir(folder.path(""))
        .env("LC_ALL", "C")
        .output()
        .unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Run { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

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
fn oversized_input_is_refused() {
    let folder = Folder::new();
    let game = table("la-mafia", &["mafia"]);
    folder
        .play(&format!("{game}eval {}1\nexpect playing", "1+".repeat(20_000)))
        .exits(2)
        .says("over the limit")
        .says("ok");
    folder.play(&format!("{game}eval {}1{}\nexpect playing", "(".repeat(5_000), ")".repeat(5_000))).exits(2).says("ok");
    folder
        .play("game la-mafia\nplayers 251\nplayers 99999999999\nroles mafia*999")
        .exits(2)
        .says("250 seats")
        .says("1 to 250");
    folder
        .write("content/big/pack.toml", format!("# {}", "x".repeat(1 << 20)))
        .run(&["check", "big"])
        .says("over the limit of 1 MB");
    folder
        .write("content/deep/pack.toml", format!("a = {}{}", "[".repeat(100_000), "]".repeat(100_000)))
        .run(&["check", "deep"])
        .exits(1)
        .says("pack.toml:1");
    for depth in 0..20 {
        folder.write(&format!("content/p{depth}/pack.toml"), format!("extends = \"p{}\"", depth + 1));
    }
    folder.run(&["check", "p0"]).exits(1).says("limit of 16 packs");
    capped(&folder, "$0 test /dev/zero").says("over the limit of 64 MB");
    capped(&folder, "head -c 300000000 /dev/zero | tr '\\0' x | $0 play").exits(2).says("over the limit");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for command in ["deal salem --count 1000000", "api", "list salem --json", "completions bash"] {
        let run = capped(&Folder::new(), &format!("($0 {command}; echo $? >&2) | true"));
        assert_eq!(run.err.trim(), "0", "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_an_unwritable_folder_give_a_message() {
    let folder = Folder::new();
    for command in ["list", "deal salem", "sim la-mafia --games 10", "api", "completions bash", "check la-mafia"] {
        capped(&folder, &format!("$0 {command} > /dev/full")).exits(2).says("cannot write");
    }
    // Nobody can make a file in /proc, not even root.
    let game = table("la-mafia", &["mafia"]);
    folder
        .play(&format!("{game}save /proc/game.save\nrecord /proc/game.play\nexpect playing"))
        .exits(2)
        .says("cannot write /proc/game.save")
        .says("ok");
    folder.run(&["new", "ours", "--dir", "/proc"]).exits(2).says("cannot write");
}

#[test]
fn content_that_would_multiply_is_refused_at_load() {
    let nested = format!("[role.medico.action.protect]\ntarget = \"{}mafia\"", "shown:".repeat(150_000));
    capped(&variant("la-mafia", &nested, ""), "$0 list ours").exits(1).says("`shown:` is written once");
    let long = format!("[mode.long]\nslots = [{}]", "\"civil*250\",\n".repeat(70_000));
    capped(&variant("la-mafia", &long, ""), "$0 list ours").exits(1).says("limit of 250 slots");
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
