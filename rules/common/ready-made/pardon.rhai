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

// As a bot, it saves a partner, or someone whom it does not suspect.
fn sensible_pardons(me, options) {
    let client = me.by_trust_in(options & facing_execution()).get(0);
    if client == () { return; }
    if client in me.seats("self|ally") || me.has(honest()) && me.suspicion_of(client) < 25 { client }
}
