fn take_vote(me, target, settings) {
    target.pend("vote-theft", for_survivors(#{ by: me, days: settings.days }));
}

// A round is a night and the day after it. The vote will come back, so it still counts when deciding who has won.
fn commit_vote_theft(target, theft) {
    target.suspend("vote", game.round + theft.days);
    announce("vote-taken", #{ who: target, days: theft.days });
}
