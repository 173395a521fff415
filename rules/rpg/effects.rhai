// The effect rule, which weapons, items and spells share.

// Has an item or a spell act on everyone whom it reaches, in seat order. `entry` is its table, as `content` gives it.
fn unleash(user, target, entry) {
    let reached = all_reached_by(entry, target);
    let cause = cause_of_use(user, entry);
    if !is_on_a_copy() { report_use(cause, entry); }
    let outer = swap_cause(cause);
    for character in reached {
        if resists(user, character) {
            announce("resists", #{ who: character });
        } else {
            take_effect(user, character, entry);
        }
    }
    swap_cause(outer);
}

fn all_reached_by(entry, target) {
    if entry.whole_side { targets_of(entry) & target.seats("ally") } else { [target] }
}

// Only an opponent's effect is rolled for.
fn resists(user, target) {
    user.has("monster") != target.has("monster") && roll("resist", 1, 100) < target.resistance
}

// What an entry does to one character: its changes, and then its script.
fn take_effect(user, target, entry) {
    let effect = entry.effect;
    let params = entry.params;
    let cure = 0;
    if !entry.damage.is_empty() {
        // The roll takes the place of the entry's fixed damage. A cure comes after it, and only to a survivor.
        cure = effect.remove("hp") ?? 0;
        let damage = roll("damage-range", entry.damage[0], entry.damage[1]);
        if siphons_vitality(entry) { params.amount = damage; } else { effect.hp = -damage; }
    }
    apply(target, effect);
    if cure > 0 && target.alive { change(target, "hp", cure); }
    if entry.script == () { return; }
    if entry.script !in ["inflict", "percentage", "siphon", "resurrect", "cleanse"] {
        target.latest_scripted = entry.id;
        target.turns_since_scripted = 0;
    }

    // Armour counts once a blow. If the effect has met it, the script's damage does not.
    if (effect.get("hp") ?? 0) >= 0 { return run(entry.script, user, target, params); }
    let outer = swap_cause(party().cause + #{ past_armour: true });
    run(entry.script, user, target, params);
    swap_cause(outer);
}

fn has_damage_range(entry) {
    !entry.damage.is_empty()
}

fn siphons_vitality(entry) {
    entry.script == "siphon" && entry.params.stat == "hp"
}
