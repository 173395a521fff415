// What is peculiar to this game's bots. The rest is in rules/common/.

// Ballots, cuts and revenge all go where a kill would.
fn sensible_harms(me, options) {
    sensible_kills(me, options)
}

// An accusation calls for a claim, as votes do, and so do last words.
fn is_on_the_spot(me) {
    me.has("accused-by|dead") || base(me)
}

// One accusation of each player is enough.
fn sensible_accuse(me, options) {
    let suspect = sensible_accuses(me, options);
    if suspect != () && !suspect.has("accused-by") { suspect }
}

fn sensible_vouch(me, options) {
    sensible_vouches(me, options.only("!vouched-by"))
}

// Only a Fool votes for their own execution, so nobody joins them.
fn wants_hanged(me) {
    let wanted = base(me);
    for vote in acts("vote") {
        if vote.by == vote.target && chance(vote.by, "loco") > 0 { wanted -= vote.by; }
    }
    wanted
}
