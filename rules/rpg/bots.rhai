// Sensible bots. They weigh each item and spell by its data, so new content needs no bot script.
// An entry with a script unknown to `swing` is played by its tag, "harms" or "helps".

// Roughly how much vitality the entry gives the target (above 0) or takes (below 0).
fn swing(entry, target) {
    let plain = entry.effect.get("hp") ?? 0;
    if entry.script == () { return plain; }
    let params = entry.params;
    plain + switch entry.script {
        "percentage" => if params.stat == "hp" { share(target.hp, params.percent) } else { 0 },
        "siphon" => if params.stat == "hp" { -params.amount } else { 0 },
        "resurrect" => target.max_hp * params.percent / 100,
        "inflict" => condition_swing(params.condition, params.turns, target),
        _ => if "harms" in entry.tags { -25 } else if "helps" in entry.tags { 25 } else { 0 },
    }
}

fn condition_swing(id, turns, target) {
    if target["conditions." + id] > 0 { return 0; }
    let condition = content("condition", id);
    turns * ((condition.each_turn.get("hp") ?? 0) + (condition.boost.get("resistance") ?? 0) / 4)
}

// ---- In battle

fn sensible_attack(me, options) { arguments_for("attack", best_move(me)) }
fn sensible_cast(me, options) { arguments_for("cast", best_move(me)) }

fn sensible_use(me, options) {
    if me.has("party") { best_use_at_rest(me) } else { arguments_for("use", best_move(me)) }
}

fn arguments_for(action, move) {
    if move.action == action { move.args }
}

// Everyone strikes the monster nearest to death and tends the hero nearest to it.
fn best_move(me) {
    let prey = seats("living monster").least("hp").first;
    let patient = seats("living hero").least("hp").first;
    if prey == () { return #{ action: () }; }

    let blow = -swing(content("item", me.weapon), prey);
    let best = #{ action: "attack", args: [prey], worth: blow };
    if blow >= prey.hp { return best; }

    for id in content("spell") {
        let spell = content("spell", id);
        if spell.cost > me.mp { continue; }
        // Magic comes back in proportion to what is left, so the last of it is dear.
        let price = if (me.mp - spell.cost) * 2 < me.max_mp { spell.cost * 2 } else { spell.cost / 2 };
        let aim = best_aim(spell, prey, patient);
        if aim.worth - price > best.worth {
            best = #{ action: "cast", args: [id, aim.target], worth: aim.worth - price };
        }
    }
    for id in party().inventory.keys() {
        let item = content("item", id);
        if "weapon" in item.tags { continue; }
        let aim = best_aim(item, prey, patient);
        if aim.worth - 10 > best.worth {
            best = #{ action: "use", args: [id, aim.target], worth: aim.worth - 10 };
        }
    }
    best
}

// Whom the entry is best aimed at, and what that is worth in points of damage.
fn best_aim(entry, prey, patient) {
    if entry.target == "dead" {
        let fallen = seats("dead hero").first;
        return #{ target: fallen, worth: if fallen == () { 0 } else { 50 + swing(entry, fallen) } };
    }
    let harm = -swing(entry, prey);
    if harm > 0 {
        let reach = if entry.whole_side { count("living monster") } else { 1 };
        return #{ target: prey, worth: min(harm, prey.hp) * reach };
    }
    if patient.hp * 2 > patient.max_hp { return #{ worth: 0 }; }
    let reach = if entry.whole_side { 3 } else { 2 };
    #{ target: patient, worth: min(swing(entry, patient), patient.max_hp - patient.hp) * reach }
}

// ---- At rest

fn sensible_fight(me, options) {
    best_use_at_rest(me) == ()
}

fn best_use_at_rest(me) {
    for id in me.inventory.keys() {
        let item = content("item", id);
        for hero in targets_of(item).only("hero").ranked("hp") {
            if wants(hero, item) { return [id, hero]; }
        }
    }
}

fn wants(hero, item) {
    if "weapon" in item.tags {
        return swing(item, hero) < swing(content("item", hero.weapon), hero);
    }
    if item.target == "dead" { return true; }
    if swing(item, hero) < 0 { return false; }
    for stat in item.effect.keys() {
        if item.effect[stat] <= 0 { continue; }
        // A higher maximum is always welcome; a refill, when the next recovery will not do it.
        if stat.starts_with("max-") || hero[stat] * 2 < hero["max-" + stat] { return true; }
    }
    false
}
