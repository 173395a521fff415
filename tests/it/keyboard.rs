//! A person at the program's menus, through a pseudo-terminal.

use crate::pty::Pty;
use crate::support::Folder;
use std::sync::mpsc::RecvTimeoutError;

const MOST_ANSWERS: usize = 5000;

pub struct Keyboard {
    pty: Pty,
    bytes: Vec<u8>,
    /// What was shown between the latest answer and the prompt after it.
    pub shown: String,
    pub has_ended: bool,
}

impl Keyboard {
    /// Starts the program and waits for its first prompt.
    pub fn open(folder: &Folder, args: &str) -> Keyboard {
        let pty = Pty::open(folder, &args.split_whitespace().collect::<Vec<_>>(), 100);
        let mut keyboard = Keyboard { pty, bytes: Vec::new(), shown: String::new(), has_ended: false };
        keyboard.wait();
        keyboard
    }

    /// Waits for the next prompt, or for the program to end.
    pub fn wait(&mut self) -> &mut Keyboard {
        let from = self.bytes.len();
        loop {
            match self.pty.read() {
                Ok(more) => self.bytes.extend(more),
                Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
                Err(RecvTimeoutError::Timeout) => panic!("no prompt came after:\n{}", self.shown),
            }
            self.shown = plain(&String::from_utf8_lossy(&self.bytes[from..]));
            if self.has_ended || (self.shown.contains('\n') && self.shown.ends_with("> ")) {
                return self;
            }
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Keyboard {
        self.pty.press(keys);
        self.wait()
    }

    pub fn answer(&mut self, line: &str) -> &mut Keyboard {
        self.press(&format!("{line}\r"))
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Keyboard {
        assert!(self.shown.contains(text), "no `{text}` in:\n{}", self.shown);
        self
    }

    #[track_caller]
    pub fn misses(&mut self, text: &str) -> &mut Keyboard {
        assert!(!self.shown.contains(text), "`{text}` is in:\n{}", self.shown);
        self
    }

    /// Answers each prompt from what it shows, until the program ends well.
    pub fn play_out(&mut self, answer: impl Fn(&str) -> &str) -> &mut Keyboard {
        for _ in 0..MOST_ANSWERS {
            if self.has_ended {
                return self.ends_well();
            }
            let line = answer(&self.shown).to_owned();
            self.answer(&line);
        }
        panic!("the game does not end:\n{}", self.shown);
    }

    #[track_caller]
    pub fn ends_well(&mut self) -> &mut Keyboard {
        assert!(self.has_ended, "it still waits after:\n{}", self.shown);
        assert_eq!(self.pty.status(), Some(0), "{}", self.shown);
        self
    }

    /// Everything so far, control sequences included.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// The text without control sequences or carriage returns.
pub fn plain(raw: &str) -> String {
    let mut parts = raw.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    [first].into_iter().chain(rest).collect::<String>().replace('\r', "")
}

/// The numbered items that are shown, each with the rest of its line.
pub fn items(shown: &str) -> impl Iterator<Item = (&str, &str)> {
    shown.lines().filter_map(|line| line.trim_start().split_once("  ").filter(|(it, _)| it.parse::<u8>().is_ok()))
}

/// Takes the first item of every menu, and presses Enter where that finishes a turn with nothing left to do, or there is no menu.
pub fn first_item(shown: &str) -> &str {
    let can_finish = |words: [&str; 2]| shown.contains(words[0]) && !shown.contains(words[1]);
    let finishes = [["I'm finished", "Pretend"], ["He terminado", "Disimular"]].into_iter().any(can_finish);
    items(shown).next().filter(|_| !finishes).map_or("", |(number, _)| number)
}
