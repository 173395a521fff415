fn silence(me, target, settings) {
    target.pend("silence", for_survivors(#{ by: me, days: settings.days }));
}

fn commit_silence(target, silence) {
    target.suspend("say|speech|claim|report|argue", round_of_next_day() + silence.days);
    announce("silenced", #{ who: target, days: silence.days });
}
