fn take_vote(me, target, settings) {
    target.pend("vote-theft", #{ by: me, days: settings.days });
}

// A round is a night and the day after it. The vote will come back, so it still counts when deciding who has won.
fn commit_vote_theft(target, theft) {
    target.suspend("vote", game.round + theft.days);
    theft.by.trigger("vote-taken", target, theft.days);
}

// A reaction waits until dawn has announced the dead.
fn on_vote_taken(me, target, days) {
    if target.alive && game.winners == () { announce("vote-taken", #{ who: target, days: days }); }
}
