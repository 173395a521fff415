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
fn beliefs_gifts_conversions_and_limits_work_together() {
    passes(&["test", "--dir", "tests/seats"]);
}

#[test]
fn the_odds_weigh_counts_limits_votes_and_deaths() {
    passes(&["test", "--dir", "tests/evidence"]);
}

#[test]
fn the_example_games_follow_their_rules() {
    for game in ["werewolf", "expedition", "lantern"] {
        passes(&["test", "--dir", &format!("examples/{game}")]);
        run_in(Path::new(ROOT), &["check", game, "--play", "4", "--dir", &format!("examples/{game}")], b"").exits(0);
    }
}

#[test]
fn the_house_rules_work_together_and_apart() {
    passes(&["test", "--dir", "examples/house-rules"]);
    let check = ["check", "lovers", "hunter", "lovers-and-hunter", "--play", "4", "--dir", "examples/house-rules"];
    run_in(Path::new(ROOT), &check, b"").exits(0);
}
