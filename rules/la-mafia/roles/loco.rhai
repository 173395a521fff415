fn on_executed(me) {
    finish(me);
}

// As a bot, the Loco makes a wild claim so as to be caught lying, and joins any vote against itself.
fn sensible_accuse(me, options) {
    if !me.informant { options }
}

fn sensible_vote(me, options) {
    options & acts("vote").at(me).targets
}
