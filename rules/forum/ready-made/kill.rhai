fn attack(me, target, settings) {
    target.pend("kill", #{ by: me, guilt: settings.guilt, pierces: settings.pierces });
}

// Ties go by seat: a protection stops the lowest attacker, and the guilt is for the others.
fn commit_kill(target, blow) {
    if !blow.pierces && !blow.by.has("strongman") && is_saved(target) { return; }
    target.kill();
    if blow.guilt && target.side == blow.by.side { blow.by.kill(); }
}
