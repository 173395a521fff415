fn wins(me, ending) {
    me.alive && ending != "town" && ending != "timeout"
}

// As a bot, the Witch needs the killers alive, and pushes those who are probably Town.
fn wants_hanged(me) {
    let others = me.seats("living other");
    better_of(others, me.likely(others, "town", 40))
}
