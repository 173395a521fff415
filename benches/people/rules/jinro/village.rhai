// Nobody sees the votes, so the day runs its course.
fn chose_vote(me, target) {
    // no base
}

fn eliminate(player) {
    game.last_hanged = player;
    base(player);
}

// The Madman counts as a human.
fn check_win() {
    if !exists("living wolf") {
        finish(seats("town"));
    } else if 2 * count("living wolf") >= count("living") {
        finish(seats("mafia"));
    }
}

fn why_over() {
    // no base
}
