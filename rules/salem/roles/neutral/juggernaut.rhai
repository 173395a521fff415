fn can_smash(me) {
    me.kills >= 1 || full_moon()
}

fn smash(me, target) {
    if me.kills >= 2 {
        rampage(me, target, "juggernaut");
    } else if can_smash(me) {
        direct_attack(me, target, "juggernaut");
    }
}

fn at_attack(me) {
    if me.kills >= 2 && is_idle(me) { rampage(me, me, "juggernaut"); }
}

fn on_kill(me, victim) {
    me.kills += 1;
    if me.kills >= 3 { me.attack = 3; }
}

// An Amnesiac who remembers this corpse keeps its strength.
fn on_remembered(me, heir) {
    heir.kills = me.kills;
    heir.attack = me.attack;
}
