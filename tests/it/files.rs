//! Files' names and modes, and what a killed write leaves behind.

use crate::support::Folder;
use crate::tables::MAFIA;
use std::fs;
use std::os::unix::fs::PermissionsExt;

/// Runs the program after some shell commands, with the folder's `home` for a home. Gives whether it ended well.
fn run_after(folder: &Folder, shell: &str, args: &str, input: &str) -> bool {
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", &format!("{shell}; exec \"$0\" {args}"), env!("CARGO_BIN_EXE_moonrule")]);
    command.current_dir(folder.path("")).env("HOME", folder.path("home"));
    command.write_stdin(input).output().unwrap().status.success()
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode() {
    let (folder, names) = (Folder::new(), ["a.save", "a.play", "a.html"]);
    let write_all = |umask: &str| {
        assert!(run_after(&folder, umask, "play", &format!("{MAFIA}save a.save\nrecord a.play")));
        assert!(run_after(&folder, umask, "sim la-mafia --games 2 --html a.html", ""));
        names.map(|name| mode(&folder, name))
    };
    assert_eq!(write_all("umask 027"), [0o640; 3]);
    names.iter().for_each(|name| fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o664)).unwrap());
    assert_eq!(write_all("umask 077"), [0o664; 3]);
}

#[test]
fn autosaves_and_copies_of_the_hosts_tokens_are_private() {
    let folder = crate::compatibility::left_with(&["host.save"]);
    assert!(run_after(&folder, "umask 022", "play", "load .moonrule/host.save\nsave copy.save"));
    assert_eq!([".moonrule/repl.1.save", "copy.save"].map(|name| mode(&folder, name)), [0o600; 2]);
}

#[test]
fn drafts_do_not_pile_up_after_kills() {
    let folder = Folder::new();
    folder.write(".tmpAb12Cd", "another program's");
    let hidden = |inside: &str| {
        let names = fs::read_dir(folder.path(inside)).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with('.') && name != ".moonrule").count()
    };
    let saving = format!("{MAFIA}save a.save\n");
    // Past the limit on the size of files, the system kills the program in the middle of a write.
    for lines in [MAFIA, &saving].repeat(3) {
        assert!(!run_after(&folder, "ulimit -c 0; ulimit -f 4", "play", lines));
    }
    assert_eq!((hidden(".moonrule"), hidden("")), (1, 2));
    folder.play(&saving).exits(0);
    assert_eq!((hidden(".moonrule"), hidden("")), (0, 1));
}

#[test]
fn every_command_reads_escapes_and_the_home_folder() {
    let folder = Folder::new();
    folder.write("home/my games/notes.txt", "");
    for (typed, name) in [
        (r"my\ game", "my game"),
        (r"~/my\ games/Ana\'s\ \ \(1)\ \#2", "home/my games/Ana's  (1) #2"),
        (r#""~/my games/a \$ \"b\"""#, "home/my games/a $ \"b\""),
        (r"back\slash", r"back\slash"),
        ("two words", "two words"),
    ] {
        let lines = format!("{MAFIA}save {typed}.save\nrecord {typed}.play\nload {typed}.save # a comment");
        assert!(run_after(&folder, "true", "play", &lines), "{typed}");
        assert!(["save", "play"].iter().all(|kind| folder.path(&format!("{name}.{kind}")).is_file()), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_device_is_refused_in_spanish_too() {
    let run = Folder::new().run(&["print", "la-mafia", "--out", "/dev/null", "--lang", "es"]);
    run.exits(2).says("no es un archivo normal");
}
