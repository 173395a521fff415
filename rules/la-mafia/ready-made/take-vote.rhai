fn take_vote(me, target, settings) {
    target.pend("vote-theft", #{ days: settings.days });
}

// A round is a night and the day after it. The vote will come back, so it still counts when deciding who has won.
fn commit_vote_theft(target, theft) {
    if !target.alive { return; }
    target.suspend("vote", game.round + theft.days);
    announce("vote-taken", #{ who: target, days: theft.days });
}
