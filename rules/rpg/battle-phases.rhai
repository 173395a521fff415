// A boss's phases: the [battle-phase] entries that its role lists in `battle-phases`.

// Runs as each turn ends. Each phase begins once, in order, so one great blow may begin several.
fn begin_due_battle_phases() {
    for boss in seats("living monster battle-phases") {
        let ids = boss.battle_phases;
        let next = ids.index_of(boss.in_battle_phase) + 1; // The index is -1 before the first.
        while next < ids.len && boss.alive && boss.hp * 100 <= boss.max_hp * content("battle-phase", ids[next], "at") {
            begin_battle_phase(boss, content("battle-phase", ids[next]));
            next += 1;
        }
    }
}

fn begin_battle_phase(boss, phase) {
    boss.in_battle_phase = phase.id;
    announce("battle-phase-begins", #{ who: boss, phase: phase.id });
    if phase.opening != () { announce("tale", #{ text: phase.opening }); }
    take_on_phase_traits(boss, phase);

    let outer = swap_cause(#{ kind: "phase", id: phase.id });
    apply(boss, phase.effect);
    for id in phase.conditions.keys() {
        if boss.alive { begin_condition(boss, id, phase.conditions[id]); }
    }
    swap_cause(outer);
    call_roles_in(boss, phase.calls_in);
}

// What the phase names replaces what the boss had. The three lists of elements go together.
fn take_on_phase_traits(boss, phase) {
    if phase.weapon != () { boss.weapon = phase.weapon; }
    if phase.spells != () { boss.spells = phase.spells; }
    if (phase.weak_to ?? phase.resistant_to ?? phase.absorbs) != () {
        boss.weak_to = phase.weak_to ?? [];
        boss.resistant_to = phase.resistant_to ?? [];
        boss.absorbs = phase.absorbs ?? [];
    }
    if phase.shrugs_off != () { boss.shrugs_off = phase.shrugs_off; }
    for id in boss.shrugs_off {
        if boss["conditions." + id] > 0 { wear_off(boss, id); }
    }
}
