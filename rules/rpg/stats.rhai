// Changing a character's stats. What happens to an amount on its way is in changes.rhai.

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
    tell_change(target, stat, moved);
    // Nothing but new vitality raises the dead.
    if target.alive || (stat == "hp" && moved > 0) { live_or_die(target); }
    moved
}

fn tell_change(target, stat, moved) {
    if is_on_a_copy() { return; }
    if stat == "hp" { report_vitality(target, moved, party().cause); }
    let event = if moved > 0 { "gains" } else if moved < 0 { "loses" } else { "unchanged" };
    announce(event, #{ who: target, stat: stat, amount: abs(moved), now: target[stat] });
}

// The same as `change`, but nothing is announced and nobody dies.
fn add_to(target, stat, amount) {
    move_stat(target, stat, adjusted_amount(target, stat, amount))
}

// The same again, for an amount that has been adjusted. The bounds in stats.toml hold the sum.
fn move_stat(target, stat, amount) {
    let before = target[stat];
    if target.effects("boost").is_empty {
        target[stat] = before + amount;
    } else {
        add_beneath_boosts(target, stat, amount);
    }
    if stat.starts_with("max-") { pull_down(target); }
    target[stat] - before
}

// A maximum that fell takes its stat with it.
fn pull_down(character) {
    for stat in stats() { character[stat] = min(character[stat], character["max-" + stat]); }
}

// The stats that have a maximum, such as `max-hp`.
fn stats() {
    ["hp", "mp", "agility", "resistance"]
}

// No stat goes past 10^15, so no amount needs to. Holding it there keeps sums and percentages from overflowing.
fn held_amount(amount) {
    max(-1_000_000_000_000_000, min(amount, 1_000_000_000_000_000))
}
