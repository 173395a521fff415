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
    me.suspicion_of(me.prisoner) >= 60
}

// The chief suspect may hang today, so the pick waits until it is known who is on trial.
fn sensible_jail(me, options) {
    if game.round == 1 || game.phase != "day" { sensible_hinders(me, options - game.on_trial) }
}
