//! The limits on files, lines and tables.

use super::{capped, limit};
use crate::pitfalls::{table, variant};
use crate::support::Folder;

const STANDALONE: &str = "first-phase = \"day\"\nside.all = {}\nrole.one.side = \"all\"\nphase.day.next = \"day\"\n";

/// Asserts that the pack `ours` loads as `fill` leaves it for the limit, and not for one more.
#[track_caller]
fn loads_up_to(most: usize, message: &str, fill: impl Fn(&Folder, usize)) {
    let folder = Folder::new();
    fill(folder.write("content/ours/pack.toml", STANDALONE), most);
    folder.run(&["list", "ours"]).exits(0);
    fill(&folder, most + 1);
    folder.run(&["list", "ours"]).exits(1).says(message);
}

#[test]
fn a_pack_has_a_limit_on_each_file_on_their_number_and_on_their_sum() {
    let (each, all, files) = (limit("A pack file"), limit("All the files of a pack"), limit("Files in a pack"));
    loads_up_to(each << 20, &format!("limit of {each} MB"), |folder, bytes| {
        folder.write("content/ours/big.toml", "#".repeat(bytes));
    });
    loads_up_to(all << 20, &format!("{all} MB"), |folder, bytes| {
        for (at, part) in vec![b'#'; bytes - STANDALONE.len()].chunks(1 << 19).enumerate() {
            folder.write(&format!("content/ours/part-{at}.toml"), part);
        }
    });
    loads_up_to(files, &format!("{files} files"), |folder, count| {
        (1..count).for_each(|at| _ = folder.write(&format!("content/ours/empty-{at}.toml"), ""));
    });
}

#[test]
fn lines_of_rhai_and_chains_of_packs_are_limited() {
    let lines = limit("Rhai in a pack, those that it extends and `rules/common/`");
    loads_up_to(lines, &format!("limit of {lines} lines"), |folder, lines| {
        let common = system::testing::library().layer(pack::COMMON).unwrap();
        let used = common.rhai().map(|script| _ = folder.write(&script.file.path, "//")).count();
        folder.write("rules/ours/long.rhai", "//\n".repeat(lines - 2 * used - 1));
    });
    let packs = limit("A chain of `extends`");
    loads_up_to(packs, &format!("limit of {packs} packs"), |folder, packs| {
        folder.write("content/p1/pack.toml", STANDALONE);
        for at in 2..=packs {
            let id = if at == packs { "ours".into() } else { format!("p{at}") };
            folder.write(&format!("content/{id}/pack.toml"), format!("extends = \"p{}\"", at - 1));
        }
    });
}

#[test]
fn only_so_many_faults_are_listed() {
    let most = limit("Errors, and warnings, listed for one pack");
    let functions = |body: &str| (0..most + 50).map(|at| format!("fn spare{at}() {{ {body} }}\n")).collect::<String>();
    for (body, kind) in [("no_such();", "errors"), ("", "warnings")] {
        let report = crate::sim::json(&variant("la-mafia", "", &functions(body)).run(&["check", "ours", "--json"]));
        assert_eq!(report[kind], most);
    }
}

#[test]
fn a_scenario_and_its_lines_are_limited() {
    let (megabytes, bytes) = (limit("A scenario or a save"), limit("A line of the play language"));
    let folder = Folder::new();
    let line = |bytes: usize| format!("eval 1{}", " ".repeat(bytes - 8) + "+1");
    folder.play(&(table("la-mafia", &["mafia"]) + line(bytes).as_str())).exits(0);
    folder
        .play(&(table("la-mafia", &["mafia"]) + line(bytes + 1).as_str()))
        .exits(2)
        .says(&format!("limit of {bytes}"));

    // This much is read, or its fault would not be found.
    let mut text = vec![b'#'; megabytes << 20];
    text[0] = 0;
    folder.write("long.play", &text).run(&["test", "long.play"]).says("not UTF-8");
    text.push(b'#');
    folder.write("long.play", &text).run(&["test", "long.play"]).says(&format!("over the limit of {megabytes} MB"));
    folder.play("load long.play").says(&format!("over the limit of {megabytes} MB"));
}

#[test]
fn seats_and_names_are_limited() {
    let (seats, letters, folder) = (limit("Seats"), limit("A player's name"), Folder::new());
    folder.play(&format!("game la-mafia\nplayers {seats}\nroles mafia\nstart\nexpect playing")).exits(0);
    folder.play(&format!("game la-mafia\nplayers {seats}\nseat Extra")).says(&format!("limited to {seats} seats"));
    folder.play(&format!("game la-mafia\nseat {}", "ñ".repeat(letters))).exits(0);
    folder
        .play(&format!("game la-mafia\nseat {}", "ñ".repeat(letters + 1)))
        .says(&format!("1 to {letters} characters"));
}

#[test]
fn the_dealer_gives_up_on_a_tangle() {
    let roles: Vec<_> = (0..24).map(|at| format!("r{at}")).collect();
    let toml = format!(
        "{STANDALONE}deal.unique = \"unique\"\ngroup.any-r = {{}}\noption.unique = {{ type = \"list\", of = \"role\", default = {roles:?} }}\n{}",
        roles
            .iter()
            .map(|role| format!("role.{role} = {{ side = \"all\", groups = [\"any-r\"] }}\n"))
            .collect::<String>()
    );
    let folder = Folder::new();
    folder.write("content/ours/pack.toml", toml).play("game ours\nplayers 24\nroles any-r*24\nstart").exits(0);
    let tries = limit("Roles tried for one deal");
    folder.play("game ours\nplayers 25\nroles any-r*25\nstart").says(&format!("limit of {tries} tries"));
}

#[test]
fn modified_roles_lists_and_numbers_are_limited() {
    let (roles, lists) =
        (limit("Modifiers and modified roles in one game"), limit("Role lists that a table may be drawn from"));
    // Three modifiers are in every pack, and each further one counts beside the role that it makes.
    loads_up_to(roles, &format!("limit of {roles}"), |folder, count| {
        let plain = (0..count - 4).map(|at| format!("modifier.m{at} = {{}}\n")).collect::<String>();
        folder.write("content/ours/many.toml", plain + "mode.only.slots = 'one+m0'");
    });
    let draws_among = |count| {
        let toml = format!("{STANDALONE}mode.only = {{ one-of = {:?}, players = [1, 1] }}", vec!["one"; count]);
        Folder::new().write("content/ours/pack.toml", toml).run(&["deal", "ours"])
    };
    draws_among(lists).exits(0);
    draws_among(lists + 1).says(&format!("limit of {lists}"));
    let span = limit("The span of a `number` argument");
    loads_up_to(span, &format!("up to {span} apart"), |folder, span| {
        let args = format!("[{{ name = 'n', number = [1, {}] }}]", span + 1);
        folder.write("content/ours/bid.toml", format!("action.bid = {{ phase = 'day', args = {args} }}"));
    });
    let length = limit("The length of a `text` argument");
    loads_up_to(length, &format!("up to {length}"), |folder, length| {
        let args = format!("[{{ name = 'words', text = {length} }}]");
        folder.write("content/ours/bid.toml", format!("action.bid = {{ phase = 'day', args = {args} }}"));
    });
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
fn content_that_would_multiply_is_refused_at_load() {
    let nested = format!("[role.medico.action.protect]\ntarget = \"{}mafia\"", "shown:".repeat(150_000));
    capped(&variant("la-mafia", &nested, ""), "$0 list ours").exits(1).says("`shown:` is written once");
    let long = format!("[mode.long]\nslots = [{}]", "\"civil*250\",\n".repeat(70_000));
    capped(&variant("la-mafia", &long, ""), "$0 list ours").exits(1).says("limit of 250 slots");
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
fn a_pack_has_a_limit_on_its_languages() {
    let most = limit("A pack's `languages`");
    loads_up_to(most, &format!("{most} languages"), |folder, count| {
        let codes = (0..count as u8).map(|at| format!("q{}{}", char::from(b'a' + at / 26), char::from(b'a' + at % 26)));
        folder.write("content/ours/languages.toml", format!("languages = {:?}", codes.collect::<Vec<_>>()));
    });
}
