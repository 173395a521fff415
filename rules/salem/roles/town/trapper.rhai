fn build_trap(me) {
    me.trap_ready = true;
    me.tell("trap-built");
}

fn set_trap(me, target) {
    me.trap_ready = false;
    me.trap_placed = true;
    target.pend("trap", #{ by: me }).keep();
}

fn dismantle(me) {
    effects("trap").from(me).cancel();
    me.trap_placed = false;
    me.trap_ready = true;
}

// Runs every night until the trap is sprung. Traps go by seat, each stopping one attack.
fn commit_trap(host, trap) {
    let me = trap.by;
    let intruders = visitors(host) - me;
    if intruders.is_empty && host.effects("attack").having("direct").is_empty { return; }
    trap.cancel();
    me.trap_placed = false;
    intercept(me, host, "trap");
    let caught = [];
    for intruder in intruders { caught.push(intruder.role); }
    caught.sort();  // seat order would hint at their names
    me.pend("report", #{ caught: caught });
}

fn commit_report(me, report) {
    listener(me).tell("trap-sprung", #{ roles: report.caught });
}

// As a bot, the Trapper leaves a trap where it is until it springs.
fn sensible_dismantle(me, options) {
    false
}
