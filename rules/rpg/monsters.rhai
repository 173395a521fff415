// What a monster does on its turn.

// A monster with a tactic of its own defines this again in its role's file.
fn take_turn(me) {
    if !cast_at_random(me) { attack_at_random(me); }
}

fn attack_at_random(me) {
    attack(me, pick("monster-target", seats("living hero")));
}

// A monster with a list of spells casts one on half of its turns. False if it did not.
// It aims harm at any hero, and help at the weakest monster.
fn cast_at_random(me) {
    if me.spells.is_empty() || roll("monster-casts", 1, 2) == 1 { return false; }
    let id = pick("monster-spell", castable_spells(me));
    if id == () { return false; }

    let spell = content("spell", id);
    let legal = spell_targets(me, id);
    let target = if is_harmful_entry(spell) {
        pick("monster-target", legal.only("hero"))
    } else {
        legal.only("monster").least("hp").first
    };
    if target != () { cast(me, id, target); }
    target != ()
}
