fn shoot(me, target) {
    direct_attack(me, target, "vigilante");
}

fn on_kill(me, victim) {
    if victim.has("town") && !me.zombie {
        me.remorse = true;
        me.set_uses("shoot", 0);
        me.tell("guilt-felt");
        if !me.alive { mark_if_spent(me); }  // killed tonight, with the gun still loaded
    }
}

fn at_commit(me) {
    if me.remorse { me.pend("wound", #{ cause: "guilt" }); }
}

fn is_spent(me) {
    me.uses("shoot") == 0
}
