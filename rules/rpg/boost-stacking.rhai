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
    let changes = content("condition", id).boost;
    // All are recorded first, so that a stat which its own maximum pulls down comes back too.
    for stat in maxima_first(changes) {
        character.pend("boost", #{ condition: id, stat: stat, amount: changes[stat], moved: 0, seen: true }).keep();
    }
    for stat in maxima_first(changes) {
        let unboosted = value_without_boosts(character, stat);
        change(character, stat, changes[stat]);
        set_boosted_stat(character, stat, character[stat], unboosted);
    }
}

// Works a stat out again from its own value and the boosts that are left, oldest first.
fn restack_boosts(character, stat, unboosted) {
    let value = unboosted;
    for boost in character.effects("boost").having("stat", stat) {
        value = within_stat_bounds(character, stat, value + boost.amount);
    }
    set_boosted_stat(character, stat, value, unboosted);
}

// A lasting change outlives the boosts, even if a bound hides it while they last.
fn add_beneath_boosts(character, stat, amount) {
    let unboosted = within_stat_bounds(character, stat, value_without_boosts(character, stat) + amount);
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

// The bounds in stats.toml, for a value that is not written to the character.
fn within_stat_bounds(character, stat, value) {
    let low = if stat.ends_with("resistance") { 1 } else { 0 };
    let high = if stat in stats() { character["max-" + stat] } else { largest_stat() };
    max(low, min(value, high))
}
