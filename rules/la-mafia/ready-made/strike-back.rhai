// This runs after the swaps, and before anything is committed. A Doctor can save whomever it strikes.
fn strike_back(me, settings) {
    let attackers = seats("nobody");
    for effect in me.effects() {
        if effect.kind.ends_with("kill") || effect.kind == "cut" { attackers += effect.by; }
    }
    let visitors = me.effects().sources + acts("unblockable").at(me).sources;
    let victims = if settings.at == "visitors" { visitors } else { attackers };
    if settings.survives { me.effects("kill|cut").cancel(); }
    (victims - me).pend("kill");
}
