fn heal(me, target) {
    target.doomed = false;
}

// An effect is a note for a later step: `step_dawn` looks for this one.
fn poison(me, target) {
    target.pend("poison", #{ by: me });
}
