// The effect rule, which weapons, items and spells share.

// Has an item or a spell act on everyone whom it reaches. `entry` is its table, as `content` gives it.
fn unleash(user, target, entry) {
    let reached = if entry.whole_side { targets_of(entry) & target.seats("ally") } else { [target] };
    let cause = cause_of_use(user, entry);
    report_use(cause, entry);
    let outer = swap_cause(cause);
    for character in reached {
        if resists(user, character) {
            announce("resists", #{ who: character });
            continue;
        }
        deal_damage_range(character, entry);
        apply(character, entry.effect);
        if entry.script != () { run(entry.script, user, character, entry.params); }
    }
    swap_cause(outer);
}

// Only an opponent's effect is rolled for.
fn resists(user, target) {
    user.has("monster") != target.has("monster") && roll("resist", 1, 100) < target.resistance
}

fn has_damage_range(entry) {
    !entry.damage.is_empty()
}

fn deal_damage_range(target, entry) {
    if has_damage_range(entry) { change(target, "hp", -roll("damage-range", entry.damage[0], entry.damage[1])); }
}

// ---- Changing stats

// Makes changes such as #{ hp: -25 }.
fn apply(target, changes) {
    for stat in maxima_first(changes) { change(target, stat, changes[stat]); }
}

// The stats that `changes` names. Maxima go first, so that a stat has room to rise with its own.
fn maxima_first(changes) {
    let maxima = [];
    let others = [];
    for stat in changes.keys() {
        if stat.starts_with("max-") { maxima.push(stat); } else { others.push(stat); }
    }
    maxima + others
}

// Changes one stat and tells the table. Returns how far the stat really moved.
fn change(target, stat, amount) {
    let moved = add_to(target, stat, amount);
    if stat == "hp" { report_vitality(target, moved, party().cause); }
    let event = if moved > 0 { "gains" } else if moved < 0 { "loses" } else { "unchanged" };
    announce(event, #{ who: target, stat: stat, amount: abs(moved), now: target[stat] });
    live_or_die(target);
    moved
}

// The same as `change`, but nothing is announced and nobody dies.
fn add_to(target, stat, amount) {
    let before = target[stat];
    // The bounds in stats.toml hold the sum. Holding the amount too keeps that sum from overflowing.
    let limit = largest_stat();
    let held = max(-limit, min(adjusted_amount(target, stat, amount), limit));
    if target.effects("boost").is_empty {
        target[stat] = before + held;
    } else {
        add_beneath_boosts(target, stat, held);
    }
    if stat.starts_with("max-") { pull_down(target); }
    target[stat] - before
}

// The stats that have a maximum, such as `max-hp`.
fn stats() {
    ["hp", "mp", "agility", "resistance"]
}

// An `effect` or a `boost` can change these too.
fn stats_without_maxima() {
    ["armour", "power"]
}

// Where the maxima stop in stats.toml.
fn largest_stat() {
    1_000_000_000_000_000
}

// A maximum that fell takes its stat with it.
fn pull_down(character) {
    for stat in stats() { character[stat] = min(character[stat], character["max-" + stat]); }
}

// ---- Life and death

// A character is dead exactly when their hp is 0.
fn live_or_die(character) {
    if character.hp == 0 {
        character.kill();
    } else if !character.alive {
        character.revive();
        announce("revived", #{ who: character });
    }
}

fn on_death(character) {
    announce("died", #{ who: character });
    end_conditions(character);
    character.hp = 0;
}

// A playtester may have changed a stat or ended a condition with `put`.
fn on_put(character) {
    if character.has("party") { return; }
    for boost in character.effects("boost") {
        if character["conditions." + boost.condition] == 0 { end_condition(character, boost.condition); }
    }
    pull_down(character);
    live_or_die(character);
}
