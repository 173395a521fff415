// An errand is buying an item, or any action that another pack gives the party at rest.

// The one of `choices` that gains most, or () if none gains anything.
fn best_errand(me, choices, dummy) {
    let best = ();
    let most = 0;
    for move in choices {
        let gain = me.foresee("gain_from_errand", move.action, move.args, dummy) ?? 0;
        if gain > most { best = move; most = gain; }
    }
    if best != () && !tires_of_resting() { best }
}

// What it gains at once, what it adds to the rounds to come, and what it puts in the bag or takes out.
// Gold counts for nothing, so a bot spends what it has.
fn gain_from_errand(me, action, args, dummy) {
    let bag = me.inventory;
    let usual = heroes_next_round();
    let gain = gain_at_rest(me, action, args);
    if gain == () { return 0; }
    gain += (heroes_next_round() - usual) * rest_outlook().rounds;
    for id in bag.keys() {
        if me["inventory." + id] < bag[id] { gain -= me.foresee("worth_owning", id, dummy) ?? 0; }
    }
    // Each copy of an item is worth less than the one before.
    for id in me.inventory.keys() {
        let owned = me["inventory." + id];
        if owned > (bag.get(id) ?? 0) { gain += (me.foresee("worth_owning", id, dummy) ?? 0) / owned; }
    }
    gain
}

fn heroes_next_round() {
    let total = 0;
    for hero in seats("living hero") { total += worth_of_round(hero); }
    total
}

// The most that an item could do for a party in trouble.
fn worth_owning(me, id, dummy) {
    let item = content("item", id);
    let heroes = seats("living hero");
    let most = 0;
    // A better weapon gains its difference in every round to come.
    if "weapon" in item.tags {
        for hero in heroes {
            most = max(most, worth_of_blow(hero, id, dummy) - worth_of_blow(hero, hero.weapon, dummy));
        }
        return most * rest_outlook().rounds;
    }
    if !is_known_by_its_data(item) { most = me.foresee("worth_in_next_battle", id, dummy) ?? 0; }
    // Anything else is tried on heroes who are down to a third. For a revival, one of them has fallen.
    for hero in heroes {
        hero.hp = hero.max_hp / 3 + 1;
        hero.mp = hero.max_mp / 3;
    }
    if item.target == "dead" && heroes.len > 1 {
        heroes.last.hp = 0;
        heroes.last.kill();
    }
    for target in item_targets(me, id) {
        most = max(most, me.foresee("gain_from_item", id, target) ?? 0);
    }
    most
}

// What an item would gain on the first turn of the next battle, for one whose rules a dummy cannot show.
fn worth_in_next_battle(me, id, dummy) {
    dummy.remove();
    if !me.play_ahead("fight", []) || me.turn == () { return; }
    let hero = me.turn;
    hero.foresee("gain_on_this_turn", id)
}

fn gain_on_this_turn(me, id) {
    let outlook = battle_outlook(me) + #{ item_worth: 0 };
    let blow = best_attack_move(me, outlook);
    let moves = best_move_with_each(me, "use", [id], blow, blow.gain, empty_budget(), outlook);
    if moves.is_empty() { 0 } else { moves[0].gain - blow.gain }
}
