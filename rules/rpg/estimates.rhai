// What an item or a spell seems to do, going by its data alone. Menus, monsters and bots all aim by this.

// Roughly how much vitality the entry gives the target (above 0) or takes (below 0).
fn swing(entry, target) {
    let total = if entry.damage.is_empty() { entry.effect.get("hp") ?? 0 } else { -entry.damage[1] };
    if entry.script != () { total = held_amount(total) + swing_of_script(entry.script, entry.params, target); }
    let most = 1_000_000_000_000; // So that a bot can weigh it without overflowing.
    if total > most { most } else if total < -most { -most } else { total }
}

// It is 0 for a script of your own.
fn swing_of_script(script, params, target) {
    if script == "inflict" { return condition_swing(params.condition, params.turns, target); }
    if script == "resurrect" { return target.max_hp * params.percent / 100; }
    if script == "percentage" && params.stat == "hp" { return share(target.hp, params.percent); }
    if script == "siphon" && params.stat == "hp" { -held_amount(params.amount) } else { 0 }
}

// The same for a condition, over all its turns. A point of resistance counts as a share of the blows that its bearer meets
// in a round, which are more for a monster.
fn condition_swing(id, turns, target) {
    let blows = if target.has("monster") { 25 } else { 4 };
    let resistance = max(held_amount(content("condition", id, "boost").get("resistance") ?? 0), -target.resistance);
    let each_turn = held_amount(content("condition", id, "each-turn").get("hp") ?? 0);
    min(turns, 100) * each_turn + min(turns, 100) * min(resistance, 100) * blows / 100
}

// Whether the entry is one to aim at an opponent. The tags `harms` and `helps` settle it.
fn is_harmful_entry(entry) {
    if "harms" in entry.tags || "helps" in entry.tags { return "harms" in entry.tags; }
    let script = entry.script;
    if !entry.damage.is_empty() || script == "siphon" { return true; }
    if script == () { return is_for_the_worse(entry.effect); }
    if script == "inflict" && content("condition", entry.params.condition, "loses-turn") { return true; }
    (script == "cleanse" && is_dispel(entry)) || is_for_the_worse(rough_changes(entry))
}

// Vitality decides. If that stays as it is, the other changes do, added up.
fn is_for_the_worse(changes) {
    let total = changes.get("hp") ?? 0;
    if total == 0 {
        for amount in changes.values() { total += held_amount(amount); }
    }
    total < 0
}

// Whether a `cleanse` ends only what is good to have.
fn is_dispel(entry) {
    let ends_a_boon = false;
    for id in content("condition") {
        if entry.params.tag !in content("condition", id, "tags") { continue; }
        let changes = condition_changes(id, 1);
        if is_for_the_worse(changes) || content("condition", id, "loses-turn") { return false; }
        if !changes.is_empty() || is_a_stance(id) { ends_a_boon = true; }
    }
    ends_a_boon
}

// Whether a condition has its bearer draw attacks or answer them.
fn is_a_stance(id) {
    content("condition", id, "draws-attacks") || content("condition", id, "strikes-back") > 0
}

// Whether the entry has anything to do to the target: no cure has for the unhurt, nor a shield for the shielded.
fn would_affect(entry, target) {
    if entry.target == "dead" || has_damage_range(entry) || !entry.calls_in.is_empty() { return true; }
    let params = entry.params;
    if entry.script == () { return would_move(entry.effect, target); }
    switch entry.script {
        "percentage" | "siphon" | "resurrect" => would_move(rough_changes(entry), target),
        "cleanse" => would_move(entry.effect, target) || !conditions_tagged(target, params.tag).is_empty(),
        "inflict" => would_move(entry.effect, target) || would_gain_condition(entry, target),
        _ => "helps" !in entry.tags || target.hp < target.max_hp,
    }
}

// A harmful condition is always worth starting over. One with no changes is there for some script to read.
fn would_gain_condition(entry, target) {
    let id = entry.params.condition;
    if id in target.shrugs_off { return false; }
    if is_harmful_entry(entry) { return true; }
    let changes = condition_changes(id, 1);
    has_room_for(target, id) && (changes.is_empty() || is_a_stance(id) || would_move(changes, target))
}

// Whether any of the changes has room to move its stat.
fn would_move(changes, target) {
    for stat in changes.keys() {
        let moved = within_stat_bounds(stat, target[stat] + sign(changes[stat]), maximum_of(target, stat));
        if moved != target[stat] { return true; }
    }
    false
}

// The entry's `effect`, and what its script adds. A percentage counts as that many points.
fn rough_changes(entry) {
    let params = entry.params;
    let more = #{};
    if entry.script == "percentage" { more[params.stat] = params.percent; }
    if entry.script == "siphon" { more[params.stat] = -params.amount; }
    if entry.script == "resurrect" { more.hp = params.percent; }
    if entry.script == "inflict" { more = condition_changes(params.condition, params.turns); }
    with_changes_added(entry.effect, more, 1)
}

fn condition_changes(id, turns) {
    let condition = content("condition", id);
    with_changes_added(condition.boost, condition.each_turn, min(turns, 100))
}

fn with_changes_added(changes, more, times) {
    for stat in more.keys() { changes[stat] = held_amount(changes.get(stat) ?? 0) + held_amount(more[stat]) * times; }
    changes
}
