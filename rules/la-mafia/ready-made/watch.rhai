fn watch(me, target) {
    target.pend("watch", #{ by: me, asked: target });
}

// The swaps are over by now. A visitor has left an effect, or has used an action that nothing blocks or moves.
fn at_dawn(me) {
    for watch in effects("watch").from(me) {
        let visitors = watch.target.effects().sources + acts("unblockable").at(watch.target).sources;
        me.tell("watched", #{ target: watch.asked, visitors: visitors - me });
    }
}

// As a bot, it watches whomever a Doctor would protect.
fn sensible_watches(me, options) {
    sensible_helps(me, options)
}
