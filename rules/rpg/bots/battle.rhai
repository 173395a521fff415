// A hero's bot in battle. It tries its moves on a copy of the game, and makes the one that gains most.
//
// Here a move is a map of its `action` and `args`, and of:
//   cost         its price in magic
//   gain         the points that it brings, apart from the magic that it costs
//   on_average   how far it can be expected to move `heroes_standing` at once
//   rounds       how many must be played to see what more it does, or 0 if it does no more
//   turns        how many turns it lasts, or 0 if nothing says
//   is_later     whether it is for a later turn, and only shows what magic will be good for then
//   renews       if it is for later because its target has its condition already, that condition

fn plan_turn(me) {
    if !exists("living monster") { return no_move(); }
    assume_the_usual();
    let outlook = battle_outlook(me);
    let blow = best_attack_move(me, outlook);
    let trick = leaning_move(me, blow, outlook);
    if trick != () { return trick; }

    // In a calm battle, a prey that is about to fall is worth no magic.
    let is_mopping_up = !outlook.may_spend && outlook.prey.hp <= 3 * blow.gain;
    let spells = if is_mopping_up { [] } else { spells_to_try(me, outlook) };
    let budget = budget_for_cures(me, spells, blow, outlook);
    let moves = best_move_with_each(me, "cast", spells, blow, blow.gain, budget, outlook)
        + best_move_with_each(me, "use", items_to_try(me, outlook), blow, blow.gain, budget, outlook);
    best_within_budget(best_free_move(me, blow, outlook), moves, budget, outlook)
}

// Doing nothing.
fn no_move() {
    #{ action: (), args: [], gain: 0, on_average: 0 }
}

// Everyone strikes the prey, unless that does no good. Even then a blow beats waiting, which might never end.
fn best_attack_move(me, outlook) {
    if !me.can("attack") { return no_move(); }
    let best = tried_move(me, "attack", [outlook.prey], 0, outlook);
    if best != () && best.gain > 0 { return best; }
    for monster in monsters_open_to(me) - outlook.prey {
        let move = tried_move(me, "attack", [monster], 0, outlook);
        if move != () && (best == () || move.gain > best.gain) { best = move; }
    }
    // An attack that fails on the copy may still work in the game.
    best ?? (no_move() + #{ action: "attack", args: [outlook.prey] })
}

// The blow, or a better move with an action that another pack added. Nothing is known of those, so each is played out.
fn best_free_move(me, blow, outlook) {
    let best = blow;
    let usual = ();
    let turns_left = turns_to_play_out();
    for choice in shuffle("bot-order", me.choices("!attack !cast !use")) {
        let move = tried_move(me, choice.action, choice.args, 0, outlook);
        if move == () { continue; }
        if turns_left > 0 {
            move.rounds = rounds_to_play();
            turns_left -= move.rounds * count("living hero|monster");
            usual = usual ?? course_of_blow(me, blow, move.rounds, outlook);
            move.gain += gain_in_later_rounds(me, move, blow, usual, outlook);
        }
        if move.gain > best.gain { best = move; }
    }
    best
}

// The spells that the hero can pay for. One who has a favourite keeps their magic for it.
fn spells_to_try(me, outlook) {
    let ids = [];
    if !me.can("cast") { return ids; }
    let favourite = option("bots-lean-on-spell");
    let keeps_magic = favourite != () && favourite in spellbook_of(me);
    let is_hooked = stat_hook_of(me) != ();
    let magic = if outlook.may_spend { me.mp } else { spare_magic(me, outlook) };
    for id in if is_hooked { castable_spells(me) } else { spellbook_of(me) } {
        let cost = content("spell", id, "cost");
        let can_pay = cost <= magic || (is_hooked && outlook.may_spend);
        if can_pay && (cost == 0 || !keeps_magic || id == favourite) { ids.push(id); }
    }
    ids
}

// Weapons are left for the rest, where handing one out costs no turn.
fn items_to_try(me, outlook) {
    let ids = [];
    if !outlook.may_spend || !me.can("use") { return ids; }
    for id in party().inventory.keys() {
        if "weapon" !in content("item", id, "tags") { ids.push(id); }
    }
    ids
}

// The best move with each of these spells or items, now or later. `action` is "cast" or "use".
// A move is left out unless it gains more than `bar` and the budget's price for its magic together.
fn best_move_with_each(me, action, ids, blow, bar, budget, outlook) {
    let found = [];
    if ids.is_empty() { return found; }
    let usual = [];
    let turns_left = turns_to_play_out();
    for id in shuffle("bot-order", ids) {
        let least = bar + if action == "cast" { price_of_spending(content("spell", id, "cost"), budget) } else { 0 };
        let now = ();
        let later = ();
        for move in moves_with(me, action, id, least, outlook) {
            if move.rounds > 0 && turns_left > 0 {
                turns_left -= move.rounds * count("living hero|monster");
                if "renews" in move {
                    move.gain += me.foresee("gain_once_worn_off", move, blow, outlook) ?? 0;
                } else {
                    if move.rounds > usual.len { usual = course_of_blow(me, blow, move.rounds, outlook); }
                    move.gain += gain_in_later_rounds(me, move, blow, usual, outlook);
                }
            }
            if move.is_later && move.gain > (later?.gain ?? least) { later = move; }
            if !move.is_later && move.gain > (now?.gain ?? least) { now = move; }
        }
        // Two courses never go quite alike, so only a large difference is a reason to wait.
        let best = if later != () && (now == () || now.gain * 100 < later.gain * 60) { later } else { now };
        if best != () { found.push(best); }
    }
    found
}
