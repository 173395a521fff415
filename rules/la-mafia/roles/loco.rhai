fn on_executed(me) {
    finish(me);
}

// As a bot, the Loco makes a wild claim so as to be caught lying, and votes for itself.
fn sensible_accuse(me, options) {
    if !me.informant { options }
}

fn sensible_vote(me, options) {
    options & me
}
