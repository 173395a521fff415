// What a move gains at once. Everything here runs on a copy of the game, and gives points: see scores.rhai.

// Every blow lands, for its average. The chance of resisting is weighed afterwards, by `if_it_lands`.
fn assume_the_usual() {
    assume("resist", 100);      // The highest roll, which nobody resists.
    assume("damage-range", 50); // Halfway through the range.
}

// The moves that use a spell or an item on each target that is worth a trial, less those that cannot gain more than
// `bar`. `action` is "cast" or "use".
fn moves_with(me, action, id, bar, outlook) {
    let moves = [];
    let is_spell = action == "cast";
    let entry = content(if is_spell { "spell" } else { "item" }, id);
    let cost = if is_spell { entry.cost } else { 0 };
    if is_spell && stat_hook_of(me) != () { cost = me.foresee("cost_for", entry) ?? cost; }
    let price = if is_spell { price_of_reserve(me, cost, outlook) } else { outlook.item_worth };
    let is_plain = is_known_by_its_data(entry);
    let targets = if is_plain {
        worth_aiming_at(me, entry, bar + price, outlook)
    } else {
        anyone_it_may_suit(me, entry, outlook)
    };
    if targets.is_empty { return moves; }

    let turns = if entry.script == "inflict" { entry.params.turns } else { 0 };
    for target in targets & if is_spell { spell_targets(me, id) } else { item_targets(me, id) } {
        let would_restart = turns > 0 && !has_room_for(target, entry.params.condition);
        if would_restart && is_plain { continue; }
        let move = tried_move(me, action, [id, target], cost, outlook);
        if move == () { continue; }
        let seems_idle = move.on_average == -cost * outlook.magic_worth - price_of_reserve(me, cost, outlook);
        if !is_spell { move.gain -= price; }
        move.turns = turns;
        // What seems to do nothing may be waiting for a later step.
        if !is_plain && (turns > 0 || seems_idle) { move.rounds = rounds_to_play(); }
        if is_plain && turns > 0 && move.rounds > 0 { move = with_plain_condition(me, move, entry, outlook); }

        if would_restart {
            if cost > 0 { moves.push(move + #{ is_later: true, renews: entry.params.condition }); }
            continue;
        }
        if move.rounds > 0 || move.gain > bar { moves.push(move); }
        // If it may be in force already, the next turn may be the time for it.
        let may_be_in_force = target.latest_scripted == id || entry.script == ();
        if cost > 0 && !is_plain && move.rounds > 1 && may_be_in_force { moves.push(move + #{ is_later: true }); }
    }
    moves
}

// A plain condition does much the same in every round, which saves playing them all.
fn with_plain_condition(me, move, entry, outlook) {
    let target = move.args[1];
    let boost = content("condition", entry.params.condition, "boost");
    let acts_on = content("condition", entry.params.condition, "each-turn").keys();
    if boost.is_empty() && (acts_on == ["hp"] || acts_on == ["mp"]) {
        let gain = me.foresee("gain_from_doses", entry, target, outlook) ?? 0;
        move.gain += if target.has("monster") { if_it_lands(gain, target) } else { gain };
        move.rounds = 0;
    } else {
        // A guard on one hero shows only when the blows come round to them. Any boost is gone as its last turn begins.
        let is_a_guard = target.has("hero") && !entry.whole_side && ("resistance" in boost || "armour" in boost);
        if !is_a_guard && !boost.is_empty() { move.rounds = 1; }
        move.turns = max(move.turns - 1, 1);
    }
    move
}

// What one dose of an entry's condition does in all the turns for which its bearers are likely to last.
fn gain_from_doses(me, entry, target, outlook) {
    let id = entry.params.condition;
    let round_of_blows = 50; // What the heroes deal in a round.
    let bearers = if entry.whole_side { target.seats("living ally") } else { seats("nobody") + target };
    // A hero will have been struck again by the time that it acts.
    for hero in bearers.only("hero") { hero.hp -= min(hero.hp / 3, 20); }
    let before = heroes_standing(outlook);
    for bearer in bearers {
        let lasts = if bearer == outlook.prey { 1 + bearer.hp / round_of_blows } else { outlook.rounds };
        let turns = min(min(entry.params.turns, lasts), 100);
        let changes = with_changes_added(#{}, content("condition", id, "each-turn"), turns);
        bearer["extra-doses." + id] = 0;
        apply_doses(bearer, id, changes);
    }
    heroes_standing(outlook) - before
}

// The points that a cost takes from what is being kept for later battles.
fn price_of_reserve(me, cost, outlook) {
    if cost > 0 && outlook.saves { max(cost - spare_magic(me, outlook), 0) * outlook.reserve_worth } else { 0 }
}

// A move with what it gains at once, or () if it cannot be made.
fn tried_move(me, action, args, cost, outlook) {
    let result = me.foresee("result_of_move", action, args, outlook);
    if result == () { return; }
    let target = target_of_move(me, args);
    // The cost is paid even if the target resists.
    let from_reserve = price_of_reserve(me, cost, outlook);
    let paid = cost * outlook.magic_worth + from_reserve;
    let gain = if target.has("monster") { if_it_lands(result.gain + paid, target) } else { result.gain + paid };
    #{
        action: action,
        args: args,
        cost: cost,
        gain: gain - from_reserve,
        on_average: gain - paid,
        rounds: if result.is_lasting { rounds_to_play() } else { 0 },
        turns: 0,
        is_later: false,
    }
}

// A move's last argument if that is a seat, or else the hero.
fn target_of_move(me, args) {
    if type_of(args.get(-1)) == "Seat" { args[-1] } else { me }
}

// A move lasts if it changes anything but vitality and magic, whatever its data says. A kill ends all that.
fn result_of_move(me, action, args, outlook) {
    let monsters = count("living monster");
    if !me.attempt(action, args) { return; }
    let passing = ["hp", "mp", "inventory", "cause", "latest-scripted", "turns-since-scripted"];
    let is_lasting = count("living monster") >= monsters && copy_differs_beyond(passing);
    #{ gain: heroes_standing(outlook) - outlook.standing, is_lasting: is_lasting }
}
