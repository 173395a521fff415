//! Each figure in `docs/limits.md` is read from the page, and tried at its value and past it.
//! Past a limit, the refusal is clear, fits under a 2 GB memory cap, and the game goes on.

mod files;
mod runaways;
mod scripts;
mod simulations;

use crate::support::{Folder, Run};
use std::process::Command;

const PAGE: &str = include_str!("../../../docs/limits.md");

/// The rows of the page's tables of limits: what is limited, and the limit.
fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    let tables = PAGE.split("## How files may be saved").next().unwrap();
    tables.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | ")).filter(|(what, _)| *what != "What")
}

/// The first number in a row, as it is written but for its commas.
fn figure(what: &str) -> String {
    let (_, limit) = rows().find(|(row, _)| *row == what).unwrap_or_else(|| panic!("no row for `{what}`"));
    limit.split(' ').next().unwrap().trim_end_matches('.').replace(',', "")
}

fn limit(what: &str) -> usize {
    figure(what).parse().unwrap()
}

#[test]
fn every_row_of_the_page_is_read_by_a_test() {
    let tests = [
        include_str!("files.rs"),
        include_str!("runaways.rs"),
        include_str!("scripts.rs"),
        include_str!("simulations.rs"),
    ]
    .concat();
    assert!(rows().count() > 30);
    for (what, _) in rows() {
        assert!(tests.contains(&format!("\"{what}\"")), "no test reads the row `{what}`");
    }
}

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
