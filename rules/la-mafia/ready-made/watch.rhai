fn watch(me, target) {
    target.pend("watch", #{ by: me, asked: target });
}

// After a swap, the answer is about someone else. It still names the player who was `asked` about.
fn at_dawn(me) {
    for watch in effects("watch").from(me) {
        me.tell("watched", #{ target: watch.asked, visitors: visitors_of(watch.target) - me });
    }
}

// As a bot, it watches whomever a Doctor would protect.
fn sensible_watches(me, options) {
    sensible_helps(me, options)
}
