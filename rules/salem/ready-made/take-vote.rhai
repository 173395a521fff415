fn take_vote(me, target, settings) {
    target.pend("report", #{ days: settings.days });
}

// A round is a day and the night after it, so tomorrow is the next round.
fn commit_report(target, theft) {
    if !target.alive { return; }
    target.suspend("nominate|guilty|innocent|abstain", game.round + 1 + theft.days);
    announce("vote-taken", #{ who: target, days: theft.days });
}
