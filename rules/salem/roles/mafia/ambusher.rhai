fn ambush(me, target) {
    let passers = visitors(target).only("!mafia") - target - me;
    if passers.is_empty { return; }
    indirect_attack(me, pick("ambush", passers), "ambush");
    for passer in passers {
        let witness = if passer.zombie { passer.master } else { passer };
        witness.tell("ambusher-seen", #{ target: me, role: me.role });
    }
}
