fn corrupt(me, target) { target.grant("mafia.kill", 1); }
fn equip(me, target) { target.grant("gunner.gun", 1); }
