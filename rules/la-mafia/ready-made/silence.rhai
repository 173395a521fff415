fn silence(me, target, settings) {
    target.pend("silence", for_survivors(#{ by: me, days: settings.days }));
}

// A round is a night and the day after it.
fn commit_silence(target, silence) {
    target.suspend("say|accuse|vouch|claim|report|argue", game.round + silence.days);
    announce("silenced", #{ who: target, days: silence.days });
}
