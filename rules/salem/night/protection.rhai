// Granted defense, and the interception of direct attacks.

// Defense for tonight. The target is told `saved-by-SOURCE` if it stops an attack.
fn shield(me, target, power, source) {
    target.pend("shield", #{ by: me, power: power, source: source, watchful: false })
}

// A shield whose giver learns whether the target was attacked.
fn watchful_shield(me, target, power, source) {
    let given = shield(me, target, power, source);
    given.watchful = true;
}

fn vest(me) {
    shield(me, me, 1, "vest");
}

fn heal(me, target) {
    if tend(target) { watchful_shield(me, target, 2, "heal"); }
}

fn heal_quietly(me, target) {
    if tend(target) { shield(me, target, 2, "heal"); }
}

// Cures curable poison. False if the target cannot be healed.
fn tend(target) {
    if target.revealed { return false; }
    cure(target.effects("poison").having("curable"));
    true
}

// Cancels one direct attack on the victim, the first by seat, and strikes back.
// Returns the counterattack, or () if there was nothing to stop.
fn intercept(me, victim, cause) {
    for attack in victim.effects("attack").having("direct").by_seat() {
        if attack.power >= 3 { continue; }
        attack.cancel();
        notify(victim, "saved-by-" + cause);
        let counter = indirect_attack(me, attack.by, cause);
        counter.power = 2;
        if attack.remote { counter.cancel(); }
        return counter;
    }
}
