// A convert plays for their new side.
fn on_executed(me) {
    if !me.is_convert() { finish(me); }
}

// As a bot, it wants to be caught lying. It poses as whoever gets results, and makes false charges.
fn speaks_up(me) {
    !me.is_convert() || base(me)
}

fn cover_story(me) {
    for role in roles(honest()) {
        if role_rank(role) == 2 && me.credence(role) > 0 { return role; }
    }
    base(me)
}

fn has_little_to_lose(me) {
    !me.is_convert() || base(me)
}
