//! A person at the program's menus, through a pseudo-terminal.

use crate::support::Folder;
use nix::pty::{Winsize, openpty};
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{fs::File, thread, time::Duration};

/// Long enough for a slow machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const MOST_ANSWERS: usize = 5000;

pub struct Keyboard {
    child: Child,
    keys: File,
    output: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
    /// What was shown between the latest answer and the prompt after it.
    pub shown: String,
    pub has_ended: bool,
}

impl Keyboard {
    /// Starts the program and waits for its first prompt.
    pub fn open(folder: &Folder, args: &str) -> Keyboard {
        let pty = openpty(&Winsize { ws_row: 40, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        // The clones close on exec, so that other tests' programs do not keep this terminal open.
        let (keys, side) = (File::from(pty.master.try_clone().unwrap()), || pty.slave.try_clone().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
        command.current_dir(folder.path("")).args(args.split_whitespace()).env_remove("LANGUAGE");
        command
            .env("LC_ALL", "C")
            .env("TERM", "xterm")
            .env("NO_COLOR", "1")
            .stdin(side())
            .stdout(side())
            .stderr(side());
        // SAFETY: both are plain system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(|| {
                nix::libc::setsid();
                nix::libc::ioctl(0, nix::libc::TIOCSCTTY as _, 0);
                Ok(())
            });
        }
        let child = command.spawn().unwrap();
        drop((command, pty));
        let ((sender, output), mut screen) = (mpsc::channel(), keys.try_clone().unwrap());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let mut keyboard = Keyboard { child, keys, output, bytes: Vec::new(), shown: String::new(), has_ended: false };
        keyboard.wait();
        keyboard
    }

    /// Waits for the next prompt, or for the program to end.
    pub fn wait(&mut self) -> &mut Keyboard {
        let from = self.bytes.len();
        loop {
            match self.output.recv_timeout(PATIENCE) {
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
        self.keys.write_all(keys.as_bytes()).unwrap();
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
    pub fn play_out(&mut self, answer: impl Fn(&str) -> &'static str) -> &mut Keyboard {
        for _ in 0..MOST_ANSWERS {
            if self.has_ended {
                return self.ends_well();
            }
            self.answer(answer(&self.shown));
        }
        panic!("the game does not end:\n{}", self.shown);
    }

    #[track_caller]
    pub fn ends_well(&mut self) -> &mut Keyboard {
        assert!(self.has_ended, "it still waits after:\n{}", self.shown);
        assert_eq!(self.child.wait().unwrap().code(), Some(0), "{}", self.shown);
        self
    }

    /// Everything so far, control sequences included.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The text without control sequences or carriage returns.
pub fn plain(raw: &str) -> String {
    let mut parts = raw.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    [first].into_iter().chain(rest).collect::<String>().replace('\r', "")
}

/// Takes the first item of every menu, and presses Enter where there is no menu.
pub fn first_item(shown: &str) -> &'static str {
    if shown.lines().any(|line| line.trim_start().starts_with("1  ")) { "1" } else { "" }
}
