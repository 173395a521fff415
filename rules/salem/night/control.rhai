// Control. A victim's role may replace `obey`; most rely on their `aimed` action.

// Controllers aimed at other controllers go first.
fn before_control() {
    let controls = acts("control");
    if controls.len < 2 { return; }
    let controllers = controls.sources;
    let waiting = controllers;
    loop {
        // Looked up afresh, since each control may send another controller somewhere new.
        let ready = controls.from(waiting).at(controllers);
        // Someone under control waits for any higher seat that claims them too.
        let contested = ready.targets.only("master");
        let act = ready.from(waiting - contested).first ?? ready.first;
        if act == () { break; }
        waiting -= act.by;
        control(act.by, act.target, act.second);
    }
}

// Ties go by seat: the highest gets the victim.
fn control(me, victim, destination) {
    if victim.jailed || has_controlled(me) { return; }
    victim.pend("control", #{ by: me });
    me.trigger("control", victim);
    if victim.has("control-immune") {
        notify(victim, "control-resisted");
    } else if victim.master == () || victim.master < me {
        victim.master = me;
        notify(victim, "controlled");
        if !has_controlled(victim) { victim.ask("obey", destination); }
    }
}

fn has_controlled(me) {
    !effects("control").from(me).is_empty
}

fn obey(me, destination) {
    let chosen = me.acts("aimed").first;
    if chosen != () {
        chosen.target = destination;
        return;
    }
    let any_night = me.actions("forced-any-night");
    for action in me.actions("aimed !only-if-chosen") {
        if me.can(action) || (action in any_night && me.uses(action) > 0) {
            me.force(action, destination);
            return;
        }
    }
}

fn step_control() {
    for control in effects("control") {
        learn_role(control.by, control.target, control.target.role);
    }
}
