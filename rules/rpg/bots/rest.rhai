// The party's bot at rest. It tries items, weapons and the shop on a copy of the game.

// The first of these that is worth doing. The party is asked again after each, until it sets out.
fn plan_rest(me) {
    if has_earned_a_rest(me) { return #{ action: "retire", args: [] }; }
    assume_the_usual();
    let others = me.choices("!use !fight !travel");
    let dummy = add_trial_dummy();
    item_to_use_at_rest(me)
        ?? weapon_to_hand_out(me, dummy)
        ?? leaning_errand(others)
        ?? best_errand(me, others, dummy)
        ?? move_to_next_battle(me)
}

// An item is used if that gains more than keeping it, or if it does no harm and the hero wants it.
fn item_to_use_at_rest(me) {
    for id in me.inventory.keys() {
        let item = content("item", id);
        if "weapon" in item.tags || id == option("bots-lean-on-item") { continue; }
        let is_plain = is_known_by_its_data(item) && !scripts_mention(item.tags + [id]);
        if is_plain && is_harmful_entry(item) { continue; }
        for hero in item_targets(me, id).only("hero").ranked("hp") {
            if is_plain && item.script == () && stat_hook_of(hero) == () && !would_affect(item, hero) { continue; }
            let gain = me.foresee("gain_from_item", id, hero);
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
    if swing(item, hero) < 0 || "harms" in item.tags { return false; }
    for stat in item.effect.keys() {
        if item.effect[stat] <= 0 { continue; }
        // A higher maximum is always welcome. So is a refill below half, which the next recovery will not make up.
        if stat !in stats() || hero[stat] * 2 < hero["max-" + stat] { return true; }
    }
    false
}

// A hero takes any weapon in the bag that beats their own. Those with least magic strike most, and pick first.
fn weapon_to_hand_out(me, dummy) {
    let heroes = seats("living hero").ranked("max-mp");
    heroes.reverse();
    for hero in heroes {
        let own = ();
        for id in me.inventory.keys() {
            if "weapon" !in content("item", id, "tags") || is_plainly_no_better(id, hero.weapon) { continue; }
            own = own ?? worth_of_blow(hero, hero.weapon, dummy);
            if worth_of_blow(hero, id, dummy) > own && !tires_of_resting() {
                return #{ action: "use", args: [id, hero] };
            }
        }
    }
}

// Whether two weapons do nothing but a fixed damage, and the first no more of it.
fn is_plainly_no_better(one, other) {
    for id in [one, other] {
        let weapon = content("item", id);
        let is_plain = weapon.script == () && weapon.damage.is_empty() && weapon.effect.keys() == ["hp"];
        if !is_plain || weapon.element != () || weapon.whole_side || scripts_mention([id]) { return false; }
    }
    content("item", one, "effect").hp >= content("item", other, "effect").hp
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
