// What a monster does on its turn. A helper whom the heroes have called in plays as a monster with no tactic does.

fn play_monster(me) {
    if option("monster-tactics") { me.ask("take_turn"); } else { attack_at_random(me); }
}

// A monster with a tactic of its own defines this again in its role's file.
fn take_turn(me) {
    cast_or_attack(me);
}

fn cast_or_attack(me) {
    if !cast_at_random(me) { attack_at_random(me); }
}

fn attack_at_random(me) {
    attack(me, pick("monster-target", opponents_in_reach(me)));
}

// On half of its turns, a monster with a list of spells casts one that has a use. False if it did not.
// It aims harm at any hero, and help at the monster that is most hurt.
fn cast_at_random(me) {
    if me.spells.is_empty() || roll("monster-casts", 1, 2) == 1 { return false; }
    let useful = [];
    for id in castable_spells(me) {
        if !worth_casting_on(me, id).is_empty { useful.push(id); }
    }
    if useful.is_empty() { return false; }

    let id = pick("monster-spell", useful);
    let targets = worth_casting_on(me, id);
    let is_harm = is_harmful_entry(content("spell", id));
    cast(me, id, if is_harm { pick("monster-target", targets) } else { most_hurt_of(targets) });
    true
}

// The opponents whom a spell would harm, or the allies whom it would help.
fn worth_casting_on(me, id) {
    let spell = content("spell", id);
    let side = if is_harmful_entry(spell) { opposing_seats(me) } else { me.seats("ally") };
    let targets = seats("nobody");
    for target in spell_targets(me, id) & side {
        if would_affect(spell, target) { targets += target; }
    }
    targets
}

// The one with the smallest share of their vitality left. The first wins a tie.
fn most_hurt_of(characters) {
    let worst = characters.first;
    for character in characters {
        if vitality_per_mille(character) < vitality_per_mille(worst) { worst = character; }
    }
    worst
}

fn vitality_per_mille(character) {
    character.hp * 1000 / max(character.max_hp, 1)
}
