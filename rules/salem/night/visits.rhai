// Visits: what watchers see, and what sets off alerts, traps and rampages.

fn make_visits() {
    acts("visits").from("!astral").pend("visit");
    for act in acts("visits-second") {
        if act.second != () { act.second.pend("visit", #{ by: act.by }); }
    }
}

fn visitors(host) {
    host.effects("visit").sources
}

// The visitors who set off the host's passive abilities. A prisoner has none.
fn guests(host) {
    if host.jailed { seats("nobody") } else { visitors(host) - host }
}

// Free to act, and chose to do nothing.
fn is_idle(me) {
    me.has("!jailed !blocked") && me.acts("main").is_empty
}
