fn follow(me, target) {
    target.pend("follow", #{ by: me, asked: target });
}

// The swaps are over by now. A visitor has left an effect, or has used an action that nothing blocks or moves.
fn at_dawn(me) {
    for trail in effects("follow").from(me) {
        let visited = effects().from(trail.target).targets + trail.target.acts("unblockable").targets;
        me.tell("followed", #{ target: trail.asked, visited: visited });
    }
}
