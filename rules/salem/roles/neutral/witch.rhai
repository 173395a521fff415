fn wins(me, ending) {
    me.alive && ending != "town" && ending != "timeout"
}

// As a bot, the Witch needs the killers alive, and pushes the doubted who are probably Town.
fn wants_hanged(me) {
    me.likely(likely(me.seats("living other"), threat(), 30), "town", 40)
}
