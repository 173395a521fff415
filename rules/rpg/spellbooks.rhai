// Who knows which spells, and whom an entry is meant for.

fn spellbook_of(character) {
    if character.spells.is_empty() { content("spell") } else { character.spells }
}

// A monster with a list of spells casts one on half of its turns. False if it did not.
fn cast_at_random(me) {
    if me.spells.is_empty() || roll("monster-casts", 1, 2) == 1 { return false; }
    let id = pick("monster-spell", castable_spells(me));
    if id == () { return false; }

    let spell = content("spell", id);
    let legal = spell_targets(me, id);
    let target = if is_harmful(spell) {
        pick("monster-target", legal.only("hero"))
    } else {
        legal.only("monster").least("hp").first
    };
    if target != () { cast(me, id, target); }
    target != ()
}

fn is_harmful(entry) {
    let foe = seats("living monster").first ?? seats("hero").first;
    if has_damage_range(entry) || entry.script == "siphon" || swing(entry, foe) < 0 { return true; }
    if entry.script != "inflict" { return is_all_loss(entry.effect); }
    let condition = content("condition", entry.params.condition);
    is_all_loss(condition.boost + condition.each_turn)
}

fn is_all_loss(changes) {
    for amount in changes.values() {
        if amount > 0 { return false; }
    }
    !changes.is_empty()
}

// Menus list these seats first.
fn spell_is_for(me, id) { meant_for(content("spell", id)) }
fn item_is_for(me, id) { meant_for(content("item", id)) }

fn meant_for(entry) {
    if is_harmful(entry) && "weapon" !in entry.tags { seats("monster") } else { seats("hero") }
}
