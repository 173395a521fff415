fn silence(me, target, settings) {
    target.pend("report", #{ last_night: game.round + settings.days - 1 }).keep();
}

// Blackmail ends at each nightfall, so the effect is kept, and renews it until the days are up.
fn commit_report(target, silence) {
    if game.round >= silence.last_night { silence.cancel(); }
    if !target.alive { return; }
    target.blackmailed = true;
    notify(target, "silenced");
}
