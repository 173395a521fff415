// A swap may move the effect, so it names its owner.
fn strike_back(me, settings) {
    me.pend("ambush", #{ owner: me, at: settings.at, survives: settings.survives });
}

// This runs after the swaps, and before anything is committed. A Doctor can save whomever it strikes.
fn at_dawn(me) {
    for ambush in effects("ambush").having("owner", me) {
        let victims = if ambush.at == "visitors" { visitors_of(me) } else { attackers_of(me) };
        if victims.is_empty { me.acts("lies-in-wait").refund(); }
        victims.pend("kill");
    }
}

fn attackers_of(me) {
    let found = seats("nobody");
    for effect in me.effects() {
        if effect.kind.ends_with("kill") || effect.kind == "cut" { found += effect.by; }
    }
    found - me
}

fn commit_ambush(house, ambush) {
    if ambush.survives { ambush.owner.effects("kill|cut").cancel(); }
}
