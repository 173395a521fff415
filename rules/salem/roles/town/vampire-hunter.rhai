fn hunt(me, target) {
    if target.has("vampire") { direct_attack(me, target, "stake"); }
}

// Role checks go by seat, should another of them remove the last Vampire.
fn on_role_check(me) {
    if exists("living vampire") { return; }
    me.change_role("vigilante");
    me.set_uses("shoot", 1);
}
