// A hero's bot in battle. It tries its moves on a copy of the game, and makes the one that gains most.
// Here a move also says how many points it is `worth`.

fn plan_turn(me) {
    if !exists("living monster") { return no_move(); }
    assume_the_usual();
    let outlook = battle_outlook();
    let best = best_attack_move(me, outlook);
    // When the weapon does no good, something else must.
    if best.worth <= 0 { outlook.is_pressing = true; }
    if me.can("cast") { best = better_move(best, best_spell_move(me, best.worth, outlook)); }
    if me.can("use") { best = better_move(best, best_item_move(me, outlook)); }
    for move in me.choices("!attack !cast !use") { best = better_move(best, weigh_added_move(me, move, outlook)); }
    best
}

// Worth so little that a real move beats it.
fn no_move() {
    #{ action: (), worth: -1_000_000 }
}

// The first wins a tie.
fn better_move(one, other) {
    if other.worth > one.worth { other } else { one }
}

// How the battle stands:
//   prey          the monster that is nearest to death
//   patient       the hero who is most hurt
//   rounds        roughly how many are left
//   saves         whether there are later battles to keep magic and items for
//   is_pressing   whether to try them all the same
fn battle_outlook() {
    let usual_blow = 20;     // What a hero deals in a round.
    let danger_percent = 35; // A hero with less vitality than this may soon fall.
    let foes = seats("living monster");
    let patient = most_hurt_hero();
    let saves = !is_final_battle(party().battles_won + 1);
    #{
        prey: foes.least("hp").first,
        patient: patient,
        rounds: 1 + foes.sum("hp") / (usual_blow * count("living hero")),
        saves: saves,
        is_pressing: !saves || exists("dead hero") || percent_hp_left(patient) < danger_percent,
    }
}

fn most_hurt_hero() {
    let patient = seats("living hero").first;
    for hero in seats("living hero") {
        if percent_hp_left(hero) < percent_hp_left(patient) { patient = hero; }
    }
    patient
}

fn percent_hp_left(hero) {
    hero.hp * 100 / max(hero.max_hp, 1)
}

// What is being saved is tried only in danger, or on a prey that is still unhurt, where it can do the most.
fn may_spend_savings(outlook) {
    outlook.is_pressing || outlook.prey.hp == outlook.prey.max_hp
}

// Everyone strikes the prey, unless that does no good.
fn best_attack_move(me, outlook) {
    let best = no_move();
    if !me.can("attack") { return best; }
    let last_resort = -1000; // An attack that fails on the copy may still work in the game.
    for monster in [outlook.prey] + (seats("living monster") - outlook.prey).list {
        let gain = me.foresee("gain_now", "attack", [monster], outlook.saves) ?? last_resort;
        let worth = worth_against(gain, monster, outlook.prey);
        best = better_move(best, #{ action: "attack", args: [monster], worth: worth });
        if best.worth > 0 { break; }
    }
    best
}

// A spell must beat `blow`, which is what an attack is worth, since that costs nothing.
fn best_spell_move(me, blow, outlook) {
    let best = no_move();
    let spare = if outlook.saves { max(me.mp - recovery_reserve(me.max_mp), 0) } else { me.mp };
    let budget = if may_spend_savings(outlook) { me.mp } else { spare };
    for id in spellbook_of(me) {
        let cost = content("spell", id, "cost");
        if cost > budget { continue; }
        let spell = content("spell", id);
        if cost > spare && !is_worth_spending(spell, outlook) { continue; }
        let move = best_use_of(me, "cast", id, spell, outlook);
        // Its lead over a blow counts only for the share of the rounds left in which it can be paid for,
        // which is at least this one. The extra point keeps it ahead of the blow.
        if cost > 0 && move.worth > blow {
            let percent_paid = min(100 * max(spare, cost) / (cost * outlook.rounds), 100);
            let free = max(blow, 0);
            move.worth = free + 1 + (move.worth - free) * percent_paid / 100;
        }
        if move.worth > max(best.worth, blow) && id in castable_spells(me) { best = move; }
    }
    best
}

// Weapons are left for the rest, where handing one out costs no turn.
fn best_item_move(me, outlook) {
    let best = no_move();
    if !may_spend_savings(outlook) { return best; }
    for id in usable_items(me) {
        let item = content("item", id);
        if "weapon" in item.tags || !is_worth_spending(item, outlook) { continue; }
        best = better_move(best, best_use_of(me, "use", id, item, outlook));
    }
    if outlook.saves { best.worth -= worth_of_keeping(); }
    best
}

// The move that aims this spell or item best. `action` is "cast" or "use".
fn best_use_of(me, action, id, entry, outlook) {
    let best = no_move();
    let targets = worth_aiming_at(entry, outlook.prey, outlook.patient);
    if targets.is_empty { return best; }
    let legal = if action == "cast" { spell_targets(me, id) } else { item_targets(me, id) };
    let needs_one_monster = is_same_to_any_monster(entry);
    let weakest_first = (targets & legal).ranked("hp");
    weakest_first.reverse();
    for target in weakest_first {
        if needs_one_monster && best.worth > 0 && target.has("monster") { continue; }
        let gain = gain_from_entry(me, action, [id, target], entry, outlook);
        if gain == () { continue; }
        let worth = worth_against(gain, target, outlook.prey);
        if worth > best.worth { best = #{ action: action, args: [id, target], worth: worth }; }
    }
    best
}

// A move with an action that another pack added. Its target is its last argument if that is a seat, or else the hero.
fn weigh_added_move(me, move, outlook) {
    let usual_rounds = 3; // Nothing says how long it lasts, so it is taken to last as a short condition does.
    let target = if type_of(move.args.get(-1)) == "Seat" { move.args[-1] } else { me };
    let over = #{ target: target, rounds: min(outlook.rounds - 1, usual_rounds), reach: 1 };
    let gain = me.foresee("gain_over_time", move.action, move.args, outlook.saves, over);
    if gain == () { no_move() } else { move + #{ worth: worth_against(gain, target, outlook.prey) } }
}
