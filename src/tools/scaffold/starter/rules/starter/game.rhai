// The steps of each phase, in order. A step runs the actions that name it, then its `step_` function.
fn order_night() { ["investigate", "strike", "dawn"] }
fn order_day() { ["count"] }

fn step_dawn() {
    effects("poison").commit();
    check_win();
}

// Whoever has the most votes is out. A tie spares everyone.
fn step_count() {
    let tally = acts("vote").tally();
    announce("votes", #{ tally: tally });
    if tally.leaders.len == 1 { tally.leaders.first.kill(); }
    check_win();
}

// Runs once for every death, whatever caused it.
fn on_death(player) {
    if option("reveal-roles") { player.shown_role = player.role; }
    announce("died", #{ who: player, role: player.shown_role });
}

fn on_leave(player) {
    player.kill();
    check_win();
}

fn check_win() {
    if !exists("living spies") {
        finish(seats("guests"));
    } else if count("living spies") >= count("living guests") {
        finish(seats("spies"));
    }
}
