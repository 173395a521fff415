fn guard(me, target) {
    target.pend("guard", #{ by: me });
}

// Bodyguards go by seat, each taking one attack.
fn commit_guard(target, guard) {
    let me = guard.by;
    let counter = intercept(me, target, "guard");
    if counter == () { return; }
    counter.ignores = "jail";
    indirect_attack(me, me, "guarding");
    listener(me).tell("guard-fought");
}
