// Attacks are declared first and compared with defense later, so night deaths are simultaneous.

// An attack with the attacker's own power, or a basic one if it was a gift. The caller may set the fields listed below.
fn indirect_attack(me, target, cause) {
    target.attacked = true;
    target.pend("attack", #{ by: me, power: max(me.attack, 1), cause: cause })
}

// An attack that a trap or a guard can intercept.
fn direct_attack(me, target, cause) {
    target.attacked = true;
    target.pend("attack", #{
        by: me,
        power: max(me.attack, 1),
        cause: cause,
        direct: true,
        remote: false,  // the attacker is not there to be struck back
        ignores: (),    // a source of shields that does not count against it
        leaves: (),     // what it does to the body: "stoned" or "bloodied"
        instead: (),    // a function (target, attack) that runs where it would kill
    })
}

// The power that a ready-made part's setting stands for.
fn power_called(word) {
    ["basic", "powerful", "unstoppable"].index_of(word) + 1
}

fn attack_all(me, targets, cause) {
    for target in targets { indirect_attack(me, target, cause); }
}

fn rampage(me, target, cause) {
    if target != me { direct_attack(me, target, cause); }
    attack_all(me, visitors(target) - target - me, cause);
}

fn resolve_attacks() {
    effects("attack").at("living").by_seat().commit();
    for victim in effects("wound").at("living").targets {
        victim.kill();
        prepare_body(victim);
    }
}

// Ties go by seat: which attack a barrier stops, and which of several shields is named.
fn commit_attack(target, attack) {
    let saviour = what_stops(target, attack);
    if saviour != () {
        notify(target, "saved-by-" + saviour);
        if attack.by != target { notify(listener(attack.by), "target-defended"); }
    } else if attack.power == 1 && target.barrier {
        target.barrier = false;
        notify(target, "saved-by-barrier");
    } else if attack.instead != () {
        run(attack.instead, target, attack);
    } else {
        target.pend("wound", #{ by: attack.by, cause: attack.cause, leaves: attack.leaves });
        attack.by.trigger("kill", target);
    }
}

fn what_stops(target, attack) {
    if attack.power <= target.defense { return "defense"; }
    for shield in target.effects("shield") {
        if attack.power <= shield.power && shield.source != attack.ignores { return shield.source; }
    }
}
