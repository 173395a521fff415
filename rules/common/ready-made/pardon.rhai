// The steps in which La Mafia, Forum and Salem carry out the vote.
fn at_count(me) { weigh_pardons(me); }
fn at_hang(me) { weigh_pardons(me); }

// A pardon that saves nobody is cancelled, and so spends nothing.
fn weigh_pardons(me) {
    for pardon in me.acts("pardons") {
        let client = pardon.target;
        if client in facing_execution() { client.spared_by_pardon = true; } else { pardon.cancel(); }
    }
}

// As a bot, it saves a partner, or someone whom it does not suspect. A claim of a power gets the benefit of the doubt.
fn sensible_pardons(me, options) {
    let client = me.by_trust_in(options & facing_execution()).get(0);
    if client == () { return; }
    let most_doubt = if role_rank(client.claimed()) > 0 { 65 } else { 40 };
    if client in me.seats("self|ally") || me.has(honest()) && me.suspicion_of(client) < most_doubt { client }
}
