// Stuns, taunts and counterattacks: the keys `loses-turn`, `draws-attacks` and `strikes-back`.

// ---- Stuns

// The character's turn has begun under a condition with `loses-turn`. The mark lasts until the turn ends.
fn sit_the_turn_out(character, condition) {
    if character.sits_out { return; }
    character.sits_out = true;
    announce("sits-turn-out", #{ who: character, condition: condition });
}

fn is_under_a_lost_turn(character) {
    character.sits_out || has_condition_with(character, "loses-turn")
}

fn has_condition_with(character, key) {
    for id in character.conditions.keys() {
        if content("condition", id, key) { return true; }
    }
    false
}

// ---- Taunts

// The living characters of the other side.
fn opposing_seats(me) {
    if me.has("monster") { seats("living hero") } else { seats("living monster") }
}

// The opponents whom a character can single out: those who draw attacks, or if none does, all.
fn opponents_in_reach(me) {
    let opponents = opposing_seats(me);
    let drawing = opponents.only("draws-attacks");
    for opponent in opponents.only("conditions") {
        if has_condition_with(opponent, "draws-attacks") { drawing += opponent; }
    }
    if drawing.is_empty { opponents } else { drawing }
}

// Whom a blow at `target` really meets. Menus offer nobody else, but a monster's tactic may aim anywhere.
fn target_after_drawing(me, target) {
    if target !in opposing_seats(me) { return target; }
    let in_reach = opponents_in_reach(me);
    if target in in_reach { return target; }
    announce("draws-the-blow", #{ who: in_reach.first, target: target });
    in_reach.first
}

// ---- Counterattacks

// Follows every attack, resisted or not. The answer is no attack itself, so nobody answers it in turn.
fn answer_the_attack(me, attacker) {
    if !me.has("living strikes-back|conditions") || !attacker.alive { return; }
    let percent = me.strikes_back;
    for id in me.conditions.keys() { percent = max(percent, content("condition", id, "strikes-back")); }
    if percent == 0 || is_under_a_lost_turn(me) || roll("strikes-back", 1, 100) > percent { return; }
    announce("answers-the-blow", #{ by: me, target: attacker, weapon: me.weapon });
    unleash(me, attacker, content("item", me.weapon));
}
