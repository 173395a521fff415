fn on_executed(me) {
    finish(me);
}

// As a bot, it wants to be caught lying. It poses as whoever gets results, and makes false charges.
fn speaks_up(me) {
    true
}

fn cover_story(me) {
    for role in roles(honest()) {
        if role_rank(role) == 2 && me.credence(role) > 0 { return role; }
    }
    base(me)
}

fn has_little_to_lose(me) {
    true
}
