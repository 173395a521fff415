fn stab(me, target) {
    direct_attack(me, target, "serial-killer");
}

fn cautious(me) {
    me.holding_back = !me.holding_back;
    me.tell("caution-set", #{ cautious: me.holding_back });
}

fn at_attack(me) {
    for blocker in blockers(me) { lash_out(me, blocker); }
}

fn on_spared(me, jailor) {
    lash_out(me, jailor);
}

fn lash_out(me, target) {
    if me.holding_back { return; }
    let strike = direct_attack(me, target, "serial-killer");
    strike.leaves = "bloodied";
}
