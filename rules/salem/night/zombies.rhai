// Zombies. A corpse tagged `raisable` uses its `aimed` action and those tagged `rises-too`.

// Ties go by seat: the lowest gets the corpse.
fn raise(me, corpse, target) {
    if !target.jailed { me.used_corpses += corpse; }
    if corpse.master != () {
        me.tell("corpse-taken");
        return;
    }
    corpse.master = me;
    corpse.zombie = true;
    if !corpse.has("raisable") { return; }
    for action in corpse.actions("aimed") {
        if corpse.uses(action) > 0 { corpse.force(action, target); }
    }
    for action in corpse.actions("rises-too") {
        if corpse.uses(action) > 0 { corpse.force(action); }
    }
    corpse.pend("report", #{ by: me });
}

// The zombie may have used up what made its corpse worth raising.
fn commit_report(corpse, report) {
    mark_if_spent(corpse);
}

fn mark_if_spent(corpse) {
    corpse.spent = corpse.shown_role == corpse.role && corpse.ask("is_spent");
}

fn is_spent(me) {
    false
}
