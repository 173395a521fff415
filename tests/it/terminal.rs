//! The REPL through a pseudo-terminal.

use crate::pty::Pty;
use crate::support::Folder;
use crate::tables::{MAFIA, OURS_TOML, USELESS_DOCTOR, ours};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

struct Terminal {
    pty: Pty,
    /// What has been shown and not yet waited for.
    unread: Vec<u8>,
}

impl Terminal {
    fn open(folder: &Folder, args: &[&str]) -> Terminal {
        Terminal { pty: Pty::open(folder, &[&["play"], args].concat(), 200), unread: Vec::new() }
    }

    /// Waits for this text, and gives what came before it.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|found| found == text.as_bytes()) {
                return String::from_utf8_lossy(self.unread.drain(..at + text.len()).as_slice()).into_owned();
            }
            let more = self.pty.read();
            self.unread
                .extend(more.unwrap_or_else(|_| panic!("no `{text}` in:\n{}", String::from_utf8_lossy(&self.unread))));
        }
    }

    #[track_caller]
    fn types(&mut self, keys: &str, then: &str) -> String {
        self.pty.press(keys);
        self.sees(then)
    }

    /// Pastes a table of La Mafia at the first prompt.
    fn pastes(&mut self, table: &str) -> String {
        self.sees("moonrule> ");
        self.types(&format!("\x1b[200~{table}\x1b[201~\r"), "Night 1 [Ana, Beto, Caro]> ")
    }

    fn leaves(mut self, keys: &str) {
        self.pty.press(keys);
        assert_eq!(self.pty.status(), Some(0));
    }
}

#[test]
fn lines_that_arrive_together_are_all_run() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.sees("moonrule> ");
    terminal.types("game la-mafia\rplayers 6\rstart\r", "Night 1 [");
    terminal.leaves(CTRL_D);
}

#[test]
fn a_night_is_played_with_tab_and_resumed_with_its_history() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    assert!(terminal.pastes(MAFIA).contains("`actions` lists the choices"));
    terminal.types("bet\tk\tc\t\r", "✓ Beto: kill Caro");
    terminal.sees("Night 1 [Ana, Caro]> ");
    terminal.types(&format!("next{CTRL_C}"), "To leave");
    terminal.sees("Night 1 [Ana, Caro]> ");
    terminal.leaves(CTRL_D);

    let mut terminal = Terminal::open(&folder, &["--resume"]);
    terminal.sees("Night 1 [Ana, Caro]> ");
    terminal.types(&format!("{UP}\r"), "✓ Beto: kill Caro");
    terminal.sees("]> ");
    assert!(terminal.types("next\r", "Day 1 [next]> ").contains("Caro is dead"));
    terminal.leaves("quit\r");
}

#[test]
fn flags_leave_one_step_to_play_with_a_fresh_seed() {
    let seed = || {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, &["la-mafia", "--players", "7"]);
        let welcome = terminal.sees("la-mafia [7 seats]> ");
        assert!(welcome.contains("Type `start`"), "{welcome}");
        terminal.types("start\r", "Night 1 [");
        welcome.lines().find(|line| line.contains("seed ")).unwrap().to_owned()
    };
    assert_ne!(seed(), seed());
}

#[test]
fn a_saved_file_reloads_at_the_prompt_and_a_broken_one_changes_nothing() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.write(OURS_TOML.0, OURS_TOML.1), &[]);
    terminal.pastes(&ours());
    terminal.types("Ana: prot", "t");
    folder.write(USELESS_DOCTOR.0, USELESS_DOCTOR.1);
    terminal.sees("Reloaded: rules/ours/roles/medico.rhai");
    folder.write(USELESS_DOCTOR.0, "fn protect(me, target) {\n  let = 1;\n}");
    terminal.sees("rules/ours/roles/medico.rhai:2");
    terminal.sees("The old rules are still running.");
    terminal.types("ect Caro\r", "Night 1 [Beto, Caro]> ");
    terminal.types("Beto: kill Caro\r", "Night 1 [Caro]> ");
    terminal.types("next\r", "Caro is dead");
}

#[test]
fn an_autosave_that_cannot_be_written_warns_once() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.write(".moonrule", "a file where the folder would go"), &[]);
    assert!(terminal.pastes(MAFIA).contains("not being autosaved"));
    assert!(!terminal.types("next\r", "Day 1 [next]> ").contains("autosaved"));
    terminal.leaves(CTRL_D);
}

#[test]
fn every_path_that_tab_completes_opens() {
    let folder = Folder::new();
    folder.play(&format!("{MAFIA}save first.save")).exits(0);
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.sees("moonrule> ");
    for (typed, name) in [
        ("a", "a game.save"),
        ("b", "b's #1,  (“new”) $\\.save"),
        ("c", "c\u{202f}e\u{301}.save"),
        ("\"d", "d \"$\".save"),
        ("'e", "e  #.save"),
    ] {
        folder.write(name, folder.read("first.save"));
        terminal.types(&format!("load {typed}\t\r"), &format!("Loaded {name}."));
        terminal.sees("]> ");
    }
}

#[test]
fn starting_another_game_says_where_the_last_one_is() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.pastes(MAFIA);
    terminal.types("game rpg\r", "(La Mafia, Night 1: Ana, Beto, Caro +3): `moonrule play --resume 1` opens it");
    terminal.sees("]> ");
    assert!(!terminal.types("start\r", "]> ").contains("unfinished"));
    terminal.types(CTRL_D, "`moonrule play --resume 2` brings this game back");
}
