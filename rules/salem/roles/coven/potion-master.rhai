fn reveal_potion(me, target) {
    learn_role(me, target, target.role);
}

fn kill_potion(me, target) {
    direct_attack(me, target, "potion");
}

// The book removes the wait.
fn at_dusk(me) {
    if !me.book { return; }
    for potion in me.actions("potion") { me.recharge(potion); }
}
