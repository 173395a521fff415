fn sensible_rummage(me, options) { true }

// As a bot, it claims a mask that it knows nobody was dealt.
fn cover_story(me) {
    for seen in me.told("spare-seen") {
        if role_has(seen.role, "guests") { return seen.role; }
    }
    base(me)
}
