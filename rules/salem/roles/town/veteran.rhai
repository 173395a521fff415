fn alert(me) {
    shield(me, me, 1, "alert");
    me.pend("reaction");
}

fn commit_reaction(me, alert) {
    attack_all(me, guests(me), "veteran");
}
