// Sensible bots. They try each move on a copy of the game, in bot-battle.rhai and bot-rest.rhai.

fn sensible_attack(me, options) { arguments_for("attack", best_move(me)) }
fn sensible_cast(me, options) { arguments_for("cast", best_move(me)) }

fn sensible_use(me, options) {
    if me.has("party") { best_use_at_rest(me) } else { arguments_for("use", best_move(me)) }
}

// A move with an action that another pack added is handed over whole.
fn arguments_for(action, move) {
    if move.action == action { move.args } else if move.action !in ["attack", "cast", "use", ()] { move }
}

fn best_move(me) {
    me.foresee("plan_turn")
}

fn sensible_fight(me, options) {
    if best_use_at_rest(me) != () { return false; }
    arguments_for("fight", me.foresee("plan_rest"))
}

fn best_use_at_rest(me) {
    let move = me.foresee("plan_rest");
    if move.action == "use" { move.args }
}

// ---- Guesses from an entry's data alone. They cost no trial, so bots use them to narrow down what to try.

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

fn wants(hero, item) {
    if "weapon" in item.tags {
        return swing(item, hero) < swing(content("item", hero.weapon), hero);
    }
    if item.target == "dead" { return true; }
    if swing(item, hero) < 0 { return false; }
    for stat in item.effect.keys() {
        if item.effect[stat] <= 0 { continue; }
        // A higher maximum is always welcome; a refill, when the next recovery will not do it.
        if stat !in stats() || hero[stat] * 2 < hero["max-" + stat] { return true; }
    }
    false
}
