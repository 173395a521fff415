// How bots pick teams, vote on them and spoil them. A pack with teams defines the first four functions again.

fn team_on_offer() {
    throw #{
        en: "bots need to know the team that is on offer. Define `fn team_on_offer() { ... }` to give its seats",
        es: "los bots necesitan saber qué equipo se propone. Define `fn team_on_offer() { ... }` para que dé sus asientos",
    };
}

// How many of the team must work against it.
fn sabotages_needed() { 1 }

// Whether turning this team down would lose the game for the honest.
fn is_last_offer() { false }

// Whether this mission may end the game.
fn is_deciding_mission() { false }

// A threat acts in the open only now and then. The answer holds for one offer.
fn acts_openly(me) {
    me.has(threat()) && roll("openly", 1, 100) > bot_habit("hide")
}

// Itself, and those whom it trusts most. A threat in the open takes no more partners than it needs.
fn sensible_picks_team(me, options) {
    let partners = if acts_openly(me) { me.seats("other ally") } else { seats("nobody") };
    let team = [me];
    if sabotages_needed() > 1 && !partners.is_empty { team.push(me.by_trust_in(partners)[0]); }
    [team + me.by_trust_in(options - me - partners)]
}

// `options` are a word for yes and then a word for no.
fn sensible_backs_team(me, options) {
    let team = team_on_offer();
    let is_for = if is_last_offer() {
        true
    } else if acts_openly(me) {
        (team & me.seats("ally")).len >= sabotages_needed()
    } else {
        roll("backing", 1, 100) <= me.liking_for(team, sabotages_needed())
    };
    if is_for { options[0] } else { options[1] }
}

// If everyone plays a card, `options` are a word for success and then a word for sabotage.
fn sensible_spoils_team(me, options) {
    let spoils = !me.has(honest()) && wants_to_spoil(me);
    if options == () { spoils } else if spoils { options[1] } else { options[0] }
}

// Early missions are often let through, to earn trust. Those who know each other spoil one no more than they must.
fn wants_to_spoil(me) {
    let aboard = team_on_offer() & me.seats("ally");
    let is_alone = me.seats("other ally").is_empty;
    let key = 1000 * game.round + if is_alone { me.number } else { 0 };
    if is_deciding_mission() { return true; }
    if me.side_draws(bot_habit("hide") / game.round, key) || aboard.len < sabotages_needed() { return false; }
    me in aboard.list.extract(0, sabotages_needed())
}

// Whoever has not spoilt the mission works for it.
fn sensible_serves_team(me, options) {
    true
}

// A last guess at who has known the threats all along.
fn sensible_unmasks(me, options) {
    me.most_feared_of(options)
}
