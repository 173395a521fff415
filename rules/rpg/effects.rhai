// The effect rule, which weapons, items and spells share.

// `entry` is the item's or spell's table.
fn unleash(user, target, entry) {
    let reached = if entry.whole_side { targets_of(entry) & target.seats("ally") } else { [target] };
    let outer = begin_use(user, entry);
    for character in reached {
        if resists(user, character) {
            announce("resists", #{ who: character });
            continue;
        }
        roll_damage(character, entry);
        apply(character, entry.effect);
        if entry.script != () { run(entry.script, user, character, entry.params); }
    }
    swap_cause(outer);
}

// Only an opponent's effect is rolled for.
fn resists(user, target) {
    user.has("monster") != target.has("monster") && roll("resist", 1, 100) < target.resistance
}

// Makes changes such as #{ hp: -25 }.
fn apply(target, changes) {
    for stat in maxima_first(changes) { change(target, stat, changes[stat]); }
}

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
    if stat == "hp" { report_vitality(target, moved); }
    let event = if moved > 0 { "gains" } else if moved < 0 { "loses" } else { "unchanged" };
    announce(event, #{ who: target, stat: stat, amount: abs(moved), now: target[stat] });
    live_or_die(target);
    moved
}

// The bounds in stats.toml hold the sum; the limit here keeps it from overflowing first.
fn add_to(target, stat, amount) {
    let limit = 1_000_000_000_000_000;
    let before = target[stat];
    let held = max(-limit, min(adjusted(target, stat, amount), limit));
    if target.effects("boost").is_empty {
        target[stat] = before + held;
    } else {
        add_beneath_boosts(target, stat, held);
    }
    if stat.starts_with("max-") { pull_down(target); }
    target[stat] - before
}

fn stats() {
    ["hp", "mp", "agility", "resistance"]
}

// A maximum that fell takes its stat with it.
fn pull_down(character) {
    for stat in stats() { character[stat] = min(character[stat], character["max-" + stat]); }
}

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

fn on_put(character) {
    if character.has("party") { return; }
    for boost in character.effects("boost") {
        if character["conditions." + boost.condition] == 0 { end_condition(character, boost.condition); }
    }
    pull_down(character);
    live_or_die(character);
}
