// The party's bot at rest. It tries items, weapons and the shop on a copy of the game, against a dummy.

// The first of these that is worth doing. The party is asked again after each, until it sets out.
fn plan_rest(me) {
    if has_earned_a_rest(me) { return #{ action: "retire", args: [] }; }
    assume_the_usual();
    let others = me.choices("!use !fight !travel");
    let dummy = add_trial_dummy();
    item_to_use_at_rest(me)
        ?? weapon_to_hand_out(me, dummy)
        ?? best_errand(me, others, dummy)
        ?? move_to_next_battle(me)
}

// A monster to try blows on. It has no armour and no elements, and too much vitality to fall.
fn add_trial_dummy() {
    let dummy = add_seat(roles("monster")[0]);
    dummy.max_hp = 1000;
    dummy.hp = 1000;
    dummy.armour = 0;
    for list in ["weak-to", "resistant-to", "absorbs"] { dummy[list] = []; }
    dummy
}

// The outlook for trials at rest. What lasts is weighed over 30 rounds, which is several battles.
fn rest_outlook() {
    #{ saves: true, rounds: 30 }
}

// An item is used if that gains more than keeping it, or if it does no harm and the hero wants it.
fn item_to_use_at_rest(me) {
    for id in me.inventory.keys() {
        let item = content("item", id);
        if "weapon" in item.tags { continue; }
        for hero in item_targets(me, id).only("hero").ranked("hp") {
            let gain = gain_from_entry(me, "use", [id, hero], item, rest_outlook());
            if gain == () || gain < 0 { continue; }
            if gain > worth_of_keeping() || wants(hero, item) { return #{ action: "use", args: [id, hero] }; }
        }
    }
}

// Whether the hero has a use for the item, going by its data alone.
fn wants(hero, item) {
    // A swing is below 0 for harm, so the lower one is the better weapon.
    if "weapon" in item.tags {
        return swing(item, hero) < swing(content("item", hero.weapon), hero);
    }
    if item.target == "dead" { return true; }
    if swing(item, hero) < 0 { return false; }
    for stat in item.effect.keys() {
        if item.effect[stat] <= 0 { continue; }
        // A higher maximum is always welcome. So is a refill below half, which the next recovery will not make up.
        if stat !in stats() || hero[stat] * 2 < hero["max-" + stat] { return true; }
    }
    false
}

// A hero takes any weapon in the bag that beats their own.
fn weapon_to_hand_out(me, dummy) {
    for hero in seats("living hero") {
        let own = worth_of_blow(hero, hero.weapon, dummy);
        for id in me.inventory.keys() {
            let is_weapon = "weapon" in content("item", id).tags;
            if is_weapon && worth_of_blow(hero, id, dummy) > own && !tires_of_resting() {
                return #{ action: "use", args: [id, hero] };
            }
        }
    }
}

// The same as `try_blow_with`, on a further copy. A blow that cannot be struck there counts for nothing.
fn worth_of_blow(hero, weapon, dummy) {
    hero.foresee("try_blow_with", weapon, dummy) ?? 0
}

// What one blow gains, with the first turn of any condition that it begins.
fn try_blow_with(hero, weapon, dummy) {
    // Slightly hurt, so that a weapon which heals its wielder can show it.
    hero.hp = recovery_reserve(hero.max_hp) + 1;
    hero.weapon = weapon;
    let before = heroes_standing(false);
    if !hero.attempt("attack", [dummy]) { return 0; }
    tick_conditions(dummy);
    heroes_standing(false) - before
}

// True one time in 50. Nothing else would end a rest in which some move always seems to gain.
fn tires_of_resting() {
    roll("bot-tires", 1, 50) == 1
}

// The move that starts the next battle. At a fork it draws lots, so that a report covers every way.
fn move_to_next_battle(me) {
    if !is_at_a_fork(me) { return #{ action: "fight", args: [] }; }
    #{ action: "travel", args: [pick("way", ways_ahead(me))] }
}
