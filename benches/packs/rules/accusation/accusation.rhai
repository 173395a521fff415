fn order_night(steps) {
    steps.place_after("slander", "dawn")
}

// The accusation comes before anyone has claimed a role.
fn step_slander() {
    let godfather = seats("living godfather").first;
    let jailor = seats("living jailor").first;
    if game.round != 1 || godfather == () || jailor == () { return; }
    game.both_lived = true;
    if option("slander") { accuse(godfather, jailor); }
}

fn before_aftermath() {
    if game.round == 2 && exists("hanged jailor") { game.jailor_hanged = true; }
}

fn metric_jailor_hanged() {
    if game.both_lived { game.jailor_hanged }
}
