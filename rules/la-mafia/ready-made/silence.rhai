fn silence(me, target, settings) {
    target.pend("silence", #{ by: me, days: settings.days });
}

// A round is a night and the day after it.
fn commit_silence(target, silence) {
    target.suspend("say|accuse|vouch|claim|report|argue", game.round + silence.days);
    silence.by.trigger("silenced", target, silence.days);
}

// A reaction waits until dawn has announced the dead.
fn on_silenced(me, target, days) {
    if target.alive && game.winners == () { announce("silenced", #{ who: target, days: days }); }
}
