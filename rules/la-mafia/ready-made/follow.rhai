fn follow(me, target) {
    target.pend("follow", #{ by: me, asked: target });
}

// After a swap, the answer is about someone else. It still names the player who was `asked` about.
fn at_dawn(me) {
    for trail in effects("follow").from(me) {
        me.tell("followed", #{ target: trail.asked, visited: visited_by(trail.target) });
    }
}
