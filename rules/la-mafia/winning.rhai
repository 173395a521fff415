// Who has won, and why. The Loco's win is in roles/loco.rhai.

// The winners, no seats for a draw, or () while the game goes on.
fn winners(end_of_day) {
    if !exists("living mafia") {
        return if exists("living civil") { seats("civil") } else { seats("nobody") };
    }
    let lead = civilians_lead_in_votes();
    if lead > 1 { return; }
    if !exists("living civil") { return seats("mafia"); }

    if can_upset_parity() { return; }
    if lead <= 0 { return seats("mafia"); }
    // One more night kill would bring parity.
    if end_of_day && mafia_can_kill() && !can_stop_the_kill() { return seats("mafia"); }
}

fn civilians_lead_in_votes() {
    let voters = seats("living can-vote").having_action("vote");
    voters.only("civil").sum("vote-weight") - voters.only("mafia").sum("vote-weight")
}

// Whether the Mafia could still lose although nobody can outvote them.
fn can_upset_parity() {
    exists("living upsets-parity") || count("living avenger") >= count("living mafia")
}

fn mafia_can_kill() {
    !seats("living mafia").having_action("kill-ballot").is_empty
}

fn can_stop_the_kill() {
    exists("living saves-lives")
        || count("living blocker") >= count("living mafia")
        || option("espejo-delays-win") && exists("living swapper")
}

// The word that tells players why the game ended.
fn why_over() {
    let lead = civilians_lead_in_votes();
    if !game.winners.only("dead loco").is_empty { return "over-fool-executed"; }
    if !exists("living mafia") { return if exists("living civil") { "over-no-mafia" } else { "over-no-sides" }; }
    if game.winners.is_empty && game.round - game.last_death >= option("stall-rounds") { return "over-stalled"; }
    if game.winners.only("mafia").is_empty || lead > 1 { return; }
    if lead <= 0 { "over-outvoted" } else { "over-one-kill-away" }
}

fn check_deal() {
    if !exists("mafia") { refuse("deal-without-mafia"); }
    if winners(false) != () { refuse("deal-already-won"); }
}
