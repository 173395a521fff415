//! Runs the program in a folder of its own.

use std::{fs, path::Path, path::PathBuf, time::Duration};

/// The project's top folder.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// An empty folder, removed when this is dropped. Only the built-in packs are there at first.
pub struct Folder(tempfile::TempDir);

/// What one run of the program gave.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with the files of one of the project's.
    pub fn copy_of(inside: &str) -> Folder {
        let (folder, from) = (Folder::new(), Path::new(ROOT).join(inside));
        for file in walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            folder.write(file.path().strip_prefix(&from).unwrap().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        folder
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(inside)
    }

    pub fn write(&self, inside: &str, contents: impl AsRef<[u8]>) -> &Folder {
        let path = self.path(inside);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, inside: &str) -> String {
        fs::read_to_string(self.path(inside)).unwrap()
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    /// Runs the program with this on its standard input.
    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        run_in(self.0.path(), args, input.as_ref())
    }

    /// Pipes lines of the play language into `moonrule play`.
    pub fn play(&self, lines: &str) -> Run {
        self.pipe(&["play"], lines)
    }
}

pub fn run_in(folder: &Path, args: &[&str], input: &[u8]) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_moonrule"));
    command.current_dir(folder).args(args).env("LC_ALL", "C").env_remove("LANGUAGE");
    let output = command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self
    }

    /// Asserts that standard output or standard error has this in it.
    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        assert!(self.out.contains(text) || self.err.contains(text), "no `{text}` in:\n{}\n{}", self.out, self.err);
        self
    }
}
