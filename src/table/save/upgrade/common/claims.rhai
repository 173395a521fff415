// How bots claim and report, in every pack that has [deal.claims]. A pack changes a part by defining
// that function again, as `private fn` if it is one here. Those reached by `ask` may also stand in a role's file.

// The honest tell the truth, also when their role has changed. A liar keeps to one story.
fn sensible_claim(me, options) {
    let claim = me.claimed();
    if claim == me.role { return; }
    if me.has(honest()) {
        if claim != () || me.ask("speaks_up") { me.card() }
    } else if claim == () && me.ask("speaks_up") {
        me.ask("cover_story")
    }
}

// Whoever has claimed a role gives a result for every night, as that role would.
fn sensible_report(me, options) {
    if me.claimed() == () { return; }
    if me.has(honest()) { me.unreported() } else if me.owes_result() { me.ask("false_result") }
}

// ---- When to claim

private fn speaks_up(me) {
    is_role_call() || is_on_the_spot(me) || is_impersonated(me) || has_caught_someone(me)
}

// Once everyone claims, the list leaves little room for lies.
private fn is_role_call() {
    game.round >= 2
}

private fn is_on_the_spot(me) {
    chance(me, threat()) >= 60
}

private fn is_impersonated(me) {
    let rivals = claimants("role:" + me.role).only("living");
    me.has(honest()) && !me.likely(rivals, threat(), 70).is_empty
}

private fn has_caught_someone(me) {
    me.has(honest()) && me.unreported() != () && !me.likely(me.seats("living other"), threat(), 65).is_empty
}

// ---- Which lie to tell

// One of the claims that the table would believe most. It differs from a partner's, unless nothing else comes near.
private fn cover_story(me) {
    let taken = [];
    for partner in me.seats("living ally") { taken.push(partner.claimed() ?? ""); }
    let candidates = cards(honest());
    let appeals = [];
    let best = 0;
    for role in candidates {
        let appeal = if role in taken { me.credence(role) * 2 / 3 } else { me.credence(role) };
        appeals.push(appeal);
        if appeal > best { best = appeal; }
    }
    let stories = [];
    for (role, at) in candidates {
        if appeals[at] * 4 >= best * 3 { stories.push(role); }
    }
    pick("cover-story", stories)
}

// A false charge is found out when its victim dies, so it is for a liar with little to lose.
// Otherwise the liar covers for a partner under suspicion, or confirms what somebody has claimed.
private fn false_result(me) {
    let strangers = me.seats("living !ally");
    let partners = me.seats("living other ally");
    let charge = if me.ask("has_little_to_lose") { invent_about(me, likeliest(strangers, threat(), 10), true) };
    charge ?? invent_about(me, likely(partners, threat(), 40), false) ?? invent_about(me, me.seats("living other"), false)
}

private fn has_little_to_lose(me) {
    chance(me, threat()) >= 60 || 2 * me.seats("living ally").len + 3 >= count("living")
}

// A result about any one of `players`, that makes them look guilty or else bears out their claim.
private fn invent_about(me, players, guilty) {
    for player in shuffle("false-result", players) {
        let claim = player.claimed();
        let looks = if guilty { threat() } else if claim == () { honest() } else { "role:" + claim };
        let result = me.invent(player, looks);
        if result != () { return result; }
    }
}
