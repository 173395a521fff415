fn protect(me, target) {
    watchful_shield(me, target, 2, "crusader");
    target.pend("reaction", #{ by: me });
}

fn commit_reaction(target, crusade) {
    let victim = pick("crusade", visitors(target).only("!vampire") - crusade.by);
    if victim != () { indirect_attack(crusade.by, victim, "crusader"); }
}
