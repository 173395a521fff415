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
fn the_werewolf_example_follows_its_rules() {
    passes(&["test", "--dir", "docs/werewolf"]);
}
