// The party's bot at rest. It tries items, weapons and the shop on a copy of the game, against a dummy.

fn plan_rest(me) {
    if has_earned_a_rest(me) { return #{ action: "retire", args: [] }; }
    assume_the_usual();
    let others = me.choices("!use !fight !travel");
    let dummy = add_dummy();
    item_to_use(me) ?? weapon_to_hand_out(me, dummy) ?? best_errand(me, others, dummy) ?? way_on(me)
}

fn add_dummy() {
    let dummy = add_seat(roles("monster")[0]);
    dummy.max_hp = 1000;
    dummy.hp = 1000;
    dummy.armour = 0;
    for list in ["weak-to", "resistant-to", "absorbs"] { dummy[list] = []; }
    dummy
}

// What lasts is weighed over this many rounds.
fn rest_outlook() {
    #{ saves: true, rounds: 30 }
}

fn item_to_use(me) {
    for id in me.inventory.keys() {
        let item = content("item", id);
        if "weapon" in item.tags { continue; }
        for hero in item_targets(me, id).only("hero").ranked("hp") {
            let gain = gain_from_entry(me, "use", [id, hero], item, rest_outlook()) ?? -1;
            if gain > worth_of_keeping() || (gain >= 0 && wants(hero, item)) { return #{ action: "use", args: [id, hero] }; }
        }
    }
}

fn weapon_to_hand_out(me, dummy) {
    for hero in seats("living hero") {
        let own = worth_of_blow(hero, hero.weapon, dummy);
        for id in me.inventory.keys() {
            let is_weapon = "weapon" in content("item", id).tags;
            if is_weapon && worth_of_blow(hero, id, dummy) > own && !is_tired() {
                return #{ action: "use", args: [id, hero] };
            }
        }
    }
}

fn worth_of_blow(hero, weapon, dummy) {
    hero.foresee("blow_with", weapon, dummy) ?? 0
}

fn blow_with(hero, weapon, dummy) {
    hero.hp = reserve_of(hero.max_hp) + 1;
    hero.weapon = weapon;
    let before = standing(false);
    if !hero.attempt("attack", [dummy]) { return 0; }
    tick_conditions(dummy);
    standing(false) - before
}

// Nothing else would end a rest in which some move always seems to gain.
fn is_tired() {
    roll("bot-tires", 1, 50) == 1
}

// Buying, or any action that another pack added.
fn best_errand(me, choices, dummy) {
    let best = ();
    let most = 0;
    for move in choices {
        let gain = me.foresee("gain_from_errand", move.action, move.args, dummy) ?? 0;
        if gain > most { best = move; most = gain; }
    }
    if best != () && !is_tired() { best }
}

fn gain_from_errand(me, action, args, dummy) {
    let bag = me.inventory;
    let usual = heroes_next_round();
    let gain = gain_now(me, action, args, true);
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
    for hero in seats("living hero") { total += round_ahead(hero); }
    total
}

// The most that an item could do for a party in trouble.
fn worth_owning(me, id, dummy) {
    let item = content("item", id);
    let heroes = seats("living hero");
    let most = 0;
    if "weapon" in item.tags {
        for hero in heroes {
            most = max(most, worth_of_blow(hero, id, dummy) - worth_of_blow(hero, hero.weapon, dummy));
        }
        return most * rest_outlook().rounds;
    }
    for hero in heroes {
        hero.hp = hero.max_hp / 3 + 1;
        hero.mp = hero.max_mp / 3;
    }
    if item.target == "dead" && heroes.len > 1 {
        heroes.last.hp = 0;
        heroes.last.kill();
    }
    for target in item_targets(me, id) { most = max(most, gain_from_entry(me, "use", [id, target], item, rest_outlook()) ?? 0); }
    most
}

// Any way is as good as another, so that a report covers them all.
fn way_on(me) {
    if !is_at_a_fork(me) { return #{ action: "fight", args: [] }; }
    #{ action: "travel", args: [pick("way", ways_ahead(me))] }
}
