// Control can force a visit on any night, but it is harmless without the moon.
fn maul(me, target) {
    if full_moon() { rampage(me, target, "werewolf"); }
}

// With no maul standing, the Werewolf rampages at home.
fn at_attack(me) {
    if !full_moon() || !me.acts("maul").is_empty { return; }
    let meddlers = me.effects("roleblock").sources;
    for meddler in meddlers { direct_attack(me, meddler, "werewolf"); }
    attack_all(me, guests(me) - meddlers, "werewolf");
}

fn on_spared(me, jailor) {
    if full_moon() { direct_attack(me, jailor, "werewolf"); }
}

fn moon_is_up(me) {
    full_moon()
}

fn looks_suspicious(me) {
    full_moon()
}
