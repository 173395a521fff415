// What players learn at night: the results of their abilities, and notices of what befell them.

// Who gets my results: my controller or raiser, or else me.
fn listener(me) {
    me.master ?? me
}

// This goes by the truth, even for one who is led to look at themselves.
fn learn_role(me, target, role) {
    listener(me).tell("role-learned", #{ target: house_of(target), role: role });
}

// The Sheriff's test. A role may replace it.
fn looks_suspicious(me) {
    me.has("mafia|coven|suspicious !detection-immune !book")
}

// `who` is a seat or seats. Notices wait for the report step.
fn notify(who, event) {
    who.pend("notice", #{ event: event });
}

// Sorted and without repeats, so that a false notice looks like a real one.
fn notices_of(seat) {
    let events = [];
    for notice in seat.effects("notice") {
        if notice.event !in events { events.push(notice.event); }
    }
    events.sort();
    events
}

fn before_report() {
    for shield in effects("shield").at("attacked").having("watchful") {
        notify(listener(shield.by), "target-attacked");
    }
}

fn step_report() {
    effects("report").commit();
    for seat in effects("notice").targets {
        for event in notices_of(seat) { seat.tell(event); }
    }
}
