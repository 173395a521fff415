fn gaze(me) {
    me.pend("reaction");
}

fn commit_reaction(me, gaze) {
    for guest in guests(me) {
        let stare = indirect_attack(me, guest, "medusa");
        stare.leaves = "stoned";
    }
}

fn petrify(me, target) {
    let stare = direct_attack(me, target, "medusa");
    stare.leaves = "stoned";
}
