// What an item or a spell seems to do, going by its data alone. Menus, monsters and bots all aim by this.

// Roughly how much vitality the entry gives the target (above 0) or takes (below 0).
fn swing(entry, target) {
    let plain = entry.effect.get("hp") ?? 0;
    if entry.script == () { return plain; }
    let params = entry.params;
    let usual = 25; // A script of your own is taken for an ordinary blow or cure, if a tag says which.
    plain + switch entry.script {
        "percentage" => if params.stat == "hp" { share(target.hp, params.percent) } else { 0 },
        "siphon" => if params.stat == "hp" { -params.amount } else { 0 },
        "resurrect" => target.max_hp * params.percent / 100,
        "inflict" => condition_swing(params.condition, params.turns, target),
        _ => if "harms" in entry.tags { -usual } else if "helps" in entry.tags { usual } else { 0 },
    }
}

// The same for a condition, over all its turns. Four points of resistance count as one of vitality a turn.
// It is 0 if the target has the condition already.
fn condition_swing(id, turns, target) {
    if target["conditions." + id] > 0 { return 0; }
    let condition = content("condition", id);
    turns * ((condition.each_turn.get("hp") ?? 0) + (condition.boost.get("resistance") ?? 0) / 4)
}

// Whether the entry is one to aim at an opponent. The tags `harms` and `helps` settle it.
fn is_harmful_entry(entry) {
    if "harms" in entry.tags || "helps" in entry.tags { return "harms" in entry.tags; }
    if has_damage_range(entry) || entry.script == "siphon" || is_dispel(entry) { return true; }
    is_for_the_worse(if entry.script == () { entry.effect } else { rough_changes(entry) })
}

// Vitality decides. If that stays as it is, the other changes do, added up.
fn is_for_the_worse(changes) {
    let total = changes.get("hp") ?? 0;
    if total == 0 {
        for amount in changes.values() { total += held_amount(amount); }
    }
    total < 0
}

// Whether it is a `cleanse` that ends only what is good to have.
fn is_dispel(entry) {
    if entry.script != "cleanse" { return false; }
    let ends_a_boon = false;
    for id in content("condition") {
        if entry.params.tag !in content("condition", id, "tags") { continue; }
        let changes = condition_changes(id, 1);
        if is_for_the_worse(changes) { return false; }
        if !changes.is_empty() { ends_a_boon = true; }
    }
    ends_a_boon
}

// Whether the entry has anything to do to the target: no cure has for the unhurt, nor a shield for the shielded.
fn would_affect(entry, target) {
    if entry.target == "dead" || has_damage_range(entry) { return true; }
    let params = entry.params;
    switch entry.script {
        () | "percentage" | "siphon" | "resurrect" => would_move(rough_changes(entry), target),
        "cleanse" => would_move(entry.effect, target) || !conditions_tagged(target, params.tag).is_empty(),
        "inflict" => would_move(entry.effect, target) || would_gain_condition(entry, target),
        _ => "helps" !in entry.tags || target.hp < target.max_hp,
    }
}

// A harmful condition is always worth starting over. One with no changes is there for some script to read.
fn would_gain_condition(entry, target) {
    if is_harmful_entry(entry) { return true; }
    let changes = condition_changes(entry.params.condition, 1);
    has_room_for(target, entry.params.condition) && (changes.is_empty() || would_move(changes, target))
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
    switch entry.script {
        "percentage" => more[params.stat] = params.percent,
        "siphon" => more[params.stat] = -params.amount,
        "resurrect" => more.hp = params.percent,
        "inflict" => more = condition_changes(params.condition, params.turns),
    }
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
