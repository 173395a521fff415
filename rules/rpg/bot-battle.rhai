// A hero's bot in battle. It tries its moves on a copy of the game, and makes the one that gains most.
// A move is a map of its `action`, its `args` and what it is `worth`.

fn plan_turn(me) {
    if !exists("living monster") { return no_move(); }
    assume_the_usual();
    let outlook = battle_outlook();
    let best = best_attack(me, outlook);
    if best.worth <= 0 { outlook.is_pressing = true; }
    if me.can("cast") { best = better_move(best, best_spell(me, best.worth, outlook)); }
    if me.can("use") { best = better_move(best, best_item(me, outlook)); }
    for move in me.choices("!attack !cast !use") { best = better_move(best, other_move(me, move, outlook)); }
    best
}

fn no_move() { #{ action: (), worth: -1_000_000 } }
fn better_move(one, other) { if other.worth > one.worth { other } else { one } }

fn battle_outlook() {
    let foes = seats("living monster");
    let patient = most_hurt_hero();
    let saves = !is_final_battle(party().battles_won + 1);
    #{
        prey: foes.least("hp").first,
        patient: patient,
        rounds: 1 + foes.sum("hp") / (20 * count("living hero")), // Roughly how many are left.
        saves: saves, // Whether there are later battles to keep things for.
        is_pressing: !saves || exists("dead hero") || percent_left(patient) < 35,
    }
}

fn most_hurt_hero() {
    let patient = seats("living hero").first;
    for hero in seats("living hero") {
        if percent_left(hero) < percent_left(patient) { patient = hero; }
    }
    patient
}

fn percent_left(hero) {
    hero.hp * 100 / max(hero.max_hp, 1)
}

// Everyone strikes the monster that is nearest to death, unless that does no good.
fn best_attack(me, outlook) {
    let best = no_move();
    if !me.can("attack") { return best; }
    for monster in [outlook.prey] + (seats("living monster") - outlook.prey).list {
        let gain = me.foresee("gain_now", "attack", [monster], outlook.saves) ?? -1000;
        best = better_move(best, #{ action: "attack", args: [monster], worth: worth_against(gain, monster, outlook.prey) });
        if best.worth > 0 { break; }
    }
    best
}

// `blow` is what an attack is worth, which costs nothing.
fn best_spell(me, blow, outlook) {
    let best = no_move();
    let spare = if outlook.saves { max(me.mp - reserve_of(me.max_mp), 0) } else { me.mp };
    let may_dig_deep = outlook.is_pressing || is_fresh(outlook.prey);
    let most = if may_dig_deep { me.mp } else { spare };
    for id in spellbook_of(me) {
        let spell = content("spell", id);
        let cost = spell.cost;
        if cost > most || (cost > spare && !is_worth_spending(spell, outlook)) { continue; }
        let move = best_use_of(me, "cast", id, spell, outlook);
        // A spell that cannot be paid for in every round only counts for the share of rounds in which it can.
        if cost > 0 && move.worth > blow {
            let share = min(100 * max(spare, cost) / (cost * outlook.rounds), 100);
            move.worth = max(blow, 0) + 1 + (move.worth - max(blow, 0)) * share / 100;
        }
        if move.worth > max(best.worth, blow) && id in castable_spells(me) { best = move; }
    }
    best
}

fn best_item(me, outlook) {
    let best = no_move();
    if !outlook.is_pressing && !is_fresh(outlook.prey) { return best; }
    for id in usable_items(me) {
        let item = content("item", id);
        if "weapon" in item.tags || !is_worth_spending(item, outlook) { continue; }
        best = better_move(best, best_use_of(me, "use", id, item, outlook));
    }
    if outlook.saves { best.worth -= worth_of_keeping(); }
    best
}

// One with an action that another pack added.
fn other_move(me, move, outlook) {
    let target = if type_of(move.args.get(-1)) == "Seat" { move.args[-1] } else { me };
    let over = #{ target: target, rounds: min(outlook.rounds - 1, 3), reach: 1 };
    let gain = me.foresee("gain_over_time", move.action, move.args, outlook.saves, over);
    if gain == () { no_move() } else { move + #{ worth: worth_against(gain, target, outlook.prey) } }
}

fn is_fresh(monster) {
    monster.hp == monster.max_hp
}

fn best_use_of(me, action, id, entry, outlook) {
    let best = no_move();
    let targets = worth_aiming_at(entry, outlook.prey, outlook.patient);
    if targets.is_empty { return best; }
    let legal = if action == "cast" { spell_targets(me, id) } else { item_targets(me, id) };
    // Most harm is the same to any monster, so the others are tried only if the prey shrugs it off.
    let is_same_to_all = entry.whole_side || (entry.element == () && entry.script != "percentage" && is_plain(entry.script));
    let weakest_first = (targets & legal).ranked("hp");
    weakest_first.reverse();
    for target in weakest_first {
        if is_same_to_all && best.worth > 0 && target.has("monster") { continue; }
        let gain = gain_from_entry(me, action, [id, target], entry, outlook);
        if gain == () { continue; }
        let worth = worth_against(gain, target, outlook.prey);
        if worth > best.worth { best = #{ action: action, args: [id, target], worth: worth }; }
    }
    best
}

// Monsters may resist, and harm to the prey counts most.
fn worth_against(gain, target, prey) {
    if gain < 0 || !target.has("monster") { return gain; }
    if_it_lands(if target == prey { gain } else { gain * 3 / 4 }, target)
}
