//! The rule tests: every `.play` file in the project.

use crate::support::{ROOT, run_in};
use std::path::Path;

fn passes(args: &[&str]) {
    run_in(Path::new(ROOT), args, b"").exits(0).says(" passed, 0 failed");
}

#[test]
fn the_shipped_games_follow_their_rules() {
    passes(&["test", "tests/scenarios"]);
}

#[test]
fn the_example_games_follow_their_rules() {
    for game in ["werewolf", "expedition", "lantern"] {
        passes(&["test", "--dir", &format!("docs/{game}")]);
        run_in(Path::new(ROOT), &["check", game, "--play", "4", "--dir", &format!("docs/{game}")], b"").exits(0);
    }
}

#[test]
fn the_house_rules_work_together_and_apart() {
    passes(&["test", "--dir", "docs/house-rules"]);
    let check = ["check", "lovers", "hunter", "lovers-and-hunter", "--play", "4", "--dir", "docs/house-rules"];
    run_in(Path::new(ROOT), &check, b"").exits(0);
}
