fn protect(me, target) {
    watchful_shield(me, target, 2, "crusader");
    target.pend("reaction", #{ by: me });
}

fn commit_reaction(target, crusade) {
    let victim = pick("crusade", visitors(target).only("!vampire") - crusade.by);
    if victim != () { indirect_attack(crusade.by, victim, "crusader"); }
}

// A Crusader kills a visitor, so as a bot it leaves the town's leader to the other protectors and watchers.
fn sensible_protect(me, options) {
    let others = me.seats("living other") & claimants("town-protective|lookout");
    sensible_protects(me, if others.is_empty { options } else { options - claimants("town-government") })
}
