fn take_vote(me, target, settings) {
    target.pend("vote-theft", for_survivors(#{ by: me, days: settings.days }));
}

// The vote will come back, so it still counts when deciding who has won.
fn commit_vote_theft(target, theft) {
    target.suspend("vote", round_of_next_day() + theft.days);
    announce("vote-taken", #{ who: target, days: theft.days });
}
