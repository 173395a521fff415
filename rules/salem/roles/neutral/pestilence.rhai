fn ravage(me, target) {
    if target != me { rampage(me, target, "pestilence"); }
}

// Every night, even as a corpse.
fn fester(me) {
    attack_all(me, guests(me), "pestilence");
}

fn on_spared(me, jailor) {
    indirect_attack(me, jailor, "pestilence");
}

fn remembered_as(me) {
    "plaguebearer"
}
