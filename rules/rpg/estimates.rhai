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

// Whether the entry is one to aim at an opponent.
fn is_harmful_entry(entry) {
    // `swing` needs someone to measure against, and anyone will do.
    let anyone = seats("living monster").first ?? seats("hero").first;
    if has_damage_range(entry) || entry.script == "siphon" || swing(entry, anyone) < 0 { return true; }
    if entry.script != "inflict" { return only_lowers_stats(entry.effect); }
    let condition = content("condition", entry.params.condition);
    only_lowers_stats(condition.boost + condition.each_turn)
}

fn only_lowers_stats(changes) {
    for amount in changes.values() {
        if amount > 0 { return false; }
    }
    !changes.is_empty()
}
