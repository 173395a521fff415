// A sensible bot takes any action without a function here at random.

// Votes for a wolf that it has seen, or else joins the crowd against anyone but its own.
fn sensible_vote(me, options) {
    let strangers = options - me.seats("ally") - me.lover;
    for vision in me.told("seen") {
        if vision.target !in strangers { continue; }
        if role_has(vision.role, "wolves") { return vision.target; }
        strangers -= vision.target;
    }
    let crowd = acts("vote").at(strangers).tally().leaders;
    if crowd.is_empty { strangers } else { crowd }
}

// The wolves follow the first of them to choose.
fn sensible_bite(me, options) {
    acts("bite").first?.target ?? options - me.lover
}

// The Witch saves her poison until the village is small.
fn sensible_poison(me, options) {
    if options.len <= 3 { options.only("!doomed") - me.lover }
}
