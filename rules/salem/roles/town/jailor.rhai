fn execute(me) {
    let prisoner = me.prisoner;
    if prisoner.watched_over {
        notify(prisoner, "saved-by-angel");
        notify(listener(me), "target-defended");
    } else {
        indirect_attack(me, prisoner, "execution");
    }
}

fn on_kill(me, victim) {
    if victim.has("town") {
        me.set_uses("execute", 0);
        me.tell("executions-forfeited");
    }
}

// Control onto the prisoner forces the execution. Control onto anyone else stops it.
fn obey(me, destination) {
    me.acts("execute").cancel();
    if destination == me.prisoner && me.can("execute") { me.force("execute"); }
}

fn breaks_stalemates(me) {
    me.uses("execute") > 0
}

fn sensible_execute(me, options) {
    me.chance(me.prisoner, threat()) >= 60
}
