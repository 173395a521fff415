fn shelter(me, target, settings) {
    if settings.cures { cure(target.effects("poison").having("curable")); }
    if settings.dies_instead { target.pend("guard", #{ by: me }); } else { watchful_shield(me, target, 2, "protector"); }
}

// The first direct attack that can be stopped falls on the first protector, both by seat.
fn commit_guard(target, guard) {
    for attack in target.effects("attack").having("direct").by_seat() {
        if attack.power >= 3 { continue; }
        attack.target = guard.by;
        attack.direct = false;
        notify(target, "saved-by-protector");
        return;
    }
}
