// The common bots reason about the masks as they were dealt. These functions carry that through the night's swaps.

// There is only one day, so everyone claims.
fn is_role_call() { true }

// One who has ended up with a Thief's mask passes for a Guest, and tells nothing more.
fn has_turned_thief(me) {
    role_has(me.last_seen, "thieves")
}

fn sensible_claim(me, options) {
    if !has_turned_thief(me) { base(me, options) } else if me.claimed() == () { "guest" }
}

fn sensible_report(me, options) {
    if !has_turned_thief(me) { base(me, options) }
}

// A Thief who has claimed a mask that swaps must have a swap to tell of.
fn sensible_own_up(me, options) {
    if me.has("owned-up") || has_turned_thief(me) { return; }
    if me.has("swapped") { return me.swapped.list; }
    let others = shuffle("false-swap", me.seats("living !ally"));
    if me.claimed() == "prankster" && me.has("thieves") && others.len >= 2 { others.extract(0, 2) }
}

// By each seat's number, the chance that it now wears a Thief's mask. A swap counts as far as its teller is believed.
fn thief_chances(me) {
    let chances = [0];
    for player in seats("anyone") { chances.push(me.chance(player, "thieves")); }
    for swapper in ["pickpocket", "prankster"] {
        for teller in seats("anyone") {
            let pair = if teller == me { me.swapped } else { teller.owned_up };
            if pair.is_empty { continue; }
            let moved = (chances[pair.last.number] - chances[pair.first.number]) * me.chance(teller, swapper) / 100;
            chances[pair.first.number] += moved;
            chances[pair.last.number] -= moved;
        }
    }
    if me.last_seen != () && me.has("owl") { chances[me.number] = if has_turned_thief(me) { 100 } else { 0 }; }
    chances
}

// A Guest votes for the likeliest Thief, if there seems to be one, and a Thief for anyone else. Both lean to the leader.
fn sensible_vote(me, options) {
    let chances = thief_chances(me);
    let is_thief = chances[me.number] > 50;
    let choice = ();
    let best = 0;
    for player in shuffle("vote", options) {
        let appeal = if is_thief { 100 - chances[player.number] } else { chances[player.number] };
        if appeal < 25 { continue; }
        appeal += 15 * (acts("vote").at(player).sources - me).len;
        if appeal > best {
            choice = player;
            best = appeal;
        }
    }
    choice
}
