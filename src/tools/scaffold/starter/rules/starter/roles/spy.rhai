// `pend` leaves a note on the target, which a later step may cancel or carry out.
fn poison(me, target) {
    target.pend("poison", #{ by: me });
}

// `step_dawn` carries it out.
fn commit_poison(target, poison) {
    target.kill();
}
