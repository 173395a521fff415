// Boosts: changes to a stat that are taken back when their condition ends.
// Each is a kept effect. Together, a stat's boosts remember how far they have really `moved` it within its bounds,
// so the stat can go back whatever the order in which they end.

fn value_without_boosts(character, stat) {
    let value = character[stat];
    for boost in character.effects("boost").having("stat", stat) { value -= boost.moved; }
    value
}

// Starts one dose of a condition's boosts. They are `seen`, so that a bot's copy of the game keeps them.
fn begin_boosts_of(character, id) {
    let changes = boosted_stats(id);
    // All are recorded first, so that a stat which its own maximum pulls down comes back too.
    let boosts = [];
    for stat in maxima_first(changes) {
        let amount = adjusted_amount(character, stat, changes[stat]);
        let boost = character.pend("boost", #{ condition: id, stat: stat, amount: amount, moved: 0, seen: true });
        boosts.push(boost.keep());
    }
    for boost in boosts {
        let stat = boost.stat;
        let unboosted = value_without_boosts(character, stat);
        tell_change(character, stat, move_stat(character, stat, boost.amount));
        set_boosted_stat(character, stat, character[stat], unboosted);
    }
    live_or_die(character);
}

// A condition's `boost`. Nothing refills agility or resistance, so a boost to their maximum covers them too.
fn boosted_stats(id) {
    let changes = content("condition", id, "boost");
    for stat in ["agility", "resistance"] {
        if ("max-" + stat) in changes && stat !in changes { changes[stat] = 0; }
    }
    changes
}

// Works a stat out again from its own value and the boosts that are left, oldest first.
fn restack_boosts(character, stat, unboosted) {
    let value = unboosted;
    for boost in character.effects("boost").having("stat", stat) {
        value = within_stat_bounds(stat, value + boost.amount, maximum_of(character, stat));
    }
    set_boosted_stat(character, stat, value, unboosted);
}

// A lasting change outlives the boosts, even if a bound hides it while they last.
fn add_beneath_boosts(character, stat, amount) {
    let most = maximum_of(character, stat);
    if stat in stats() { most = max(most, value_without_boosts(character, "max-" + stat)); }
    let unboosted = within_stat_bounds(stat, value_without_boosts(character, stat) + amount, most);
    set_boosted_stat(character, stat, character[stat] + amount, unboosted);
}

// Writes a stat, and has its boosts remember the way back to `unboosted`.
fn set_boosted_stat(character, stat, value, unboosted) {
    let boosts = character.effects("boost");

    // A maximum that falls takes its stat with it, which that stat's boosts must remember too.
    let capped = if stat.starts_with("max-") { boosts.having("stat", stat.sub_string("max-".len)).last };
    let before = if capped != () { character[capped.stat] };
    character[stat] = value;
    if capped != () { capped.moved += character[capped.stat] - before; }

    let newest = boosts.having("stat", stat).last;
    if newest != () { newest.moved += value_without_boosts(character, stat) - unboosted; }
}

// ---- The bounds in stats.toml and traits.toml, for a value that is not written to the character

fn within_stat_bounds(stat, value, most) {
    let least = switch stat {
        "resistance" | "max-resistance" => 1,
        "hp" | "mp" | "agility" | "max-hp" | "max-mp" | "max-agility" | "armour" | "strikes-back" => 0,
        "power" => -100,
        _ => value,
    };
    max(least, min(value, most))
}

fn maximum_of(character, stat) {
    switch stat {
        "hp" | "mp" | "agility" | "resistance" => character["max-" + stat],
        "max-resistance" | "strikes-back" => 100,
        "power" => 1000,
        "armour" => 1_000_000,
        _ => 1_000_000_000_000_000,
    }
}
