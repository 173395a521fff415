//! `sensible_` functions whose moves are not legal.

use super::{findings, findings_in, only, see_again, variant};

#[test]
fn a_bot_that_keeps_choosing_an_illegal_move_is_found() {
    for wish in ["me", "seats(\"dead\") + me", "\"Ana\"", "0", "[me]"] {
        let folder = variant("base", "", &format!("\nfn sensible_question(me, options) {{ {wish} }}"));
        let found = findings_in(&folder, &["--play", "5"]);
        only(&found, "bot", "warning", "`sensible_question` chose an illegal move for `question`");
        assert_eq!((found.len(), &found[0]["line"]), (1, &2.into()));
        see_again(&folder, &found[0]).exits(0);
    }
}

#[test]
fn an_illegal_later_argument_is_found() {
    let folder = variant(
        "rpg",
        "",
        "fn sensible_attack(me, options) {}\nfn sensible_cast(me, options) { [options[0], party()] }",
    );
    only(&findings_in(&folder, &["--play", "1"]), "bot", "warning", "`sensible_cast` chose an illegal move for `cast`");
}

#[test]
fn a_bot_that_skips_its_action_or_seldom_slips_is_left_alone() {
    for wish in ["false", "()", "seats(\"nobody\")", "[()]", "seats(\"anyone\")"] {
        let found = findings("", &format!("fn sensible_question(me, options) {{ {wish} }}"), &["--play", "4"]);
        assert!(found.is_empty(), "{wish}: {found:#?}");
    }
    let seldom = "fn sensible_vote(me, options) { if roll(\"slip\", 1, 60) == 1 { \"nobody\" } else { options } }";
    assert_eq!(findings("", seldom, &["--play", "20"]), [] as [serde_json::Value; 0]);
}

#[test]
fn a_failing_bot_is_found_in_a_game_of_random_ones() {
    let folder = variant("base", "", "fn sensible_question(me, options) { 1 / (game.round - game.round) }");
    for seed in ["0", "1", "2"] {
        let found = findings_in(&folder, &["--play", "1", "--seed", seed]);
        only(&found, "script", "error", "in `sensible_question`");
        see_again(&folder, &found[0]).exits(1).says("in `sensible_question`");
    }
}
