// Which lies a bot tells.

// The role of someone who claims to get results, if this bot contests it. Only one of a team does, and first
// the one whom those results point at. A stooge always does, since its death costs its side little.
fn contested_claim(me) {
    let is_stooge = is_a_stooge(me);
    if !is_stooge && !me.has(threat()) { return; }
    let team = me.seats("living ally");
    if !(team & claimants("anyone")).is_empty { return; }
    for rival in claimants("anyone").only("living") {
        let role = rival.claimed();
        if role_rank(role) < 2 { continue; }
        if is_stooge || me.side_draws(bot_habit("lie"), rival.number) && me in likeliest(team, threat(), 5) {
            if is_one_of_a_kind(role) && claimants("role:" + role).len == 1 { return role; }
        }
    }
}

// One who wins with the threats, and is not hunted.
fn is_a_stooge(me) {
    !me.has(threat()) && !roles(threat() + " " + me.side).is_empty
}

// One of the claims that the table would believe most. It differs from a partner's, unless nothing else comes near.
// With its life at stake, a liar sometimes reaches for a power, which the table will not want to lose.
fn cover_story(me) {
    let taken = [];
    for partner in me.seats("living ally") { taken.push(partner.claimed() ?? ""); }
    let is_bold = is_on_the_spot(me) && (is_a_stooge(me) || me.side_draws(bot_habit("lie"), -me.number));

    let candidates = roles(honest());
    let appeals = [];
    let best = -1;
    for role in candidates {
        let appeal = me.credence(role);
        if role in taken { appeal = if is_one_of_a_kind(role) { 0 } else { appeal * 2 / 3 }; }
        if appeal <= 1 && is_in_the_grave(role) { appeal = -1; }
        if is_bold && appeal > 0 && role_rank(role) > 0 && claimants("role:" + role).is_empty { appeal += 100; }
        appeals.push(appeal);
        if appeal > best { best = appeal; }
    }
    let stories = [];
    for (role, at) in candidates {
        if appeals[at] == best || appeals[at] * 4 >= best * 3 { stories.push(role); }
    }
    pick("cover-story", stories)
}

fn is_in_the_grave(role) {
    is_one_of_a_kind(role) && exists("shown:role:" + role)
}

// A false charge is found out when its victim dies, so it is rare, but for a liar with little to lose.
// Otherwise the liar covers for a partner under suspicion, or clears somebody.
fn false_result(me) {
    let spirit = me.owed_spirit();
    if spirit != () { return invent_about(me, spirit, (spirit & me.seats("ally")).is_empty && roll("false-charge", 1, 2) == 1); }

    let strangers = me.seats("living !ally") - claimants("role:" + me.claimed());
    let partners = me.seats("living other ally");
    let dares = me.ask("has_little_to_lose") || roll("false-charge", 1, 5) == 1;
    let charge = if dares { invent_about(me, likeliest(strangers, threat(), 10), true) };
    charge ?? invent_about(me, likely(partners, threat(), 40), false) ?? invent_about(me, strangers + partners, false)
}

fn has_little_to_lose(me) {
    2 * me.seats("living ally").len + 2 >= count("living")
}

// A result about any one of `players`, that makes them look guilty or else bears out their claim.
fn invent_about(me, players, guilty) {
    for player in shuffle("false-result", players) {
        let claim = player.claimed();
        let looks = if guilty { threat() } else if claim == () { honest() } else { "role:" + claim };
        let result = me.invent(player, looks);
        if result != () { return result; }
    }
}
