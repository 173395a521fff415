//! The program on a pseudo-terminal.

use crate::support::Folder;
use nix::pty::{Winsize, openpty};
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{fs::File, thread, time::Duration};

/// Long enough for a slow machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pty {
    child: Child,
    keys: File,
    output: Receiver<Vec<u8>>,
}

impl Pty {
    pub fn open(folder: &Folder, args: &[&str], columns: u16) -> Pty {
        let pty = openpty(&Winsize { ws_row: 40, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        // The clones close on exec, so that other tests' programs do not keep this terminal open.
        let (keys, side) = (File::from(pty.master.try_clone().unwrap()), || pty.slave.try_clone().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonrule"));
        command.current_dir(folder.path("")).args(args).env_remove("LANGUAGE");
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
        Pty { child, keys, output }
    }

    pub fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    /// The next bytes that the program shows.
    pub fn read(&self) -> Result<Vec<u8>, RecvTimeoutError> {
        self.output.recv_timeout(PATIENCE)
    }

    /// Waits for the program to end.
    pub fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
