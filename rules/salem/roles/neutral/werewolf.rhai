// Control can force a visit on any night, but it is harmless without the moon.
fn maul(me, target) {
    if full_moon() { rampage(me, target, "werewolf"); }
}

// With no maul standing, the Werewolf rampages at home.
fn at_attack(me) {
    if !me.acts("maul").is_empty || !me.can("maul") { return; }
    let meddlers = me.effects("roleblock").sources;
    if !(guests(me) + meddlers).is_empty { spend_maul(me); }
    for meddler in meddlers { direct_attack(me, meddler, "werewolf"); }
    attack_all(me, guests(me) - meddlers, "werewolf");
}

// An attack at home or in jail counts against a limit, such as one shot.
fn spend_maul(me) {
    let unlimited = 1_000_000_000;
    if me.uses("maul") < unlimited { me.set_uses("maul", me.uses("maul") - 1); }
}

fn on_spared(me, jailor) {
    if !me.can("maul") { return; }
    spend_maul(me);
    direct_attack(me, jailor, "werewolf");
}

fn moon_is_up(me) {
    full_moon()
}

fn looks_suspicious(me) {
    full_moon()
}
