//! The REPL through a pseudo-terminal.

use crate::support::Folder;
use crate::tables::{MAFIA, OURS_TOML, USELESS_DOCTOR, ours};
use nix::pty::{Winsize, openpty};
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::{fs::File, time::Duration};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

struct Terminal {
    child: Child,
    keys: File,
    output: Receiver<Vec<u8>>,
    /// What has been shown and not yet waited for.
    unread: Vec<u8>,
}

impl Terminal {
    fn open(folder: &Folder, args: &[&str]) -> Terminal {
        let pty = openpty(&Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        let side = || pty.slave.try_clone().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
        command.current_dir(folder.path("")).arg("play").args(args).args(["--lang", "en"]);
        command.env("TERM", "xterm").env("NO_COLOR", "1").stdin(side()).stdout(side()).stderr(side());
        let (keys, (sender, output)) = (File::from(pty.master), channel());
        let mut screen = keys.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Terminal { child: command.spawn().unwrap(), keys, output, unread: Vec::new() }
    }

    /// Waits for this text, and gives what came before it.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|found| found == text.as_bytes()) {
                return String::from_utf8_lossy(self.unread.drain(..at + text.len()).as_slice()).into_owned();
            }
            let more = self.output.recv_timeout(Duration::from_secs(120));
            self.unread
                .extend(more.unwrap_or_else(|_| panic!("no `{text}` in:\n{}", String::from_utf8_lossy(&self.unread))));
        }
    }

    #[track_caller]
    fn types(&mut self, keys: &str, then: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.sees(then)
    }

    /// Pastes a table of La Mafia at the first prompt.
    fn pastes(&mut self, table: &str) -> String {
        self.sees("moonrule> ");
        self.types(&format!("\x1b[200~{table}\x1b[201~\r"), "Night 1 [Ana, Beto, Caro]> ")
    }

    fn leaves(mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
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
