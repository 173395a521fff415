// Conditions that stack, and where each condition came from.

// False if the condition is already as strong as it gets.
fn add_dose(character, id) {
    let count = character["extra-doses." + id] + 2;
    if count > content("condition", id).stacks { return false; }
    character["extra-doses." + id] += 1;
    announce("doses", #{ who: character, condition: id, count: count });
    true
}

fn clear_doses(character, id) {
    if character["extra-doses." + id] > 0 { character["extra-doses." + id] = 0; }
}

// Makes a condition's changes for one turn, multiplied by its doses.
fn apply_doses(character, id, changes) {
    for stat in changes.keys() { changes[stat] *= character["extra-doses." + id] + 1; }
    let origin = party().origins.get(`${character.number} ${id}`) ?? #{};
    let element = content("condition", id).element;
    let outer = swap_cause(#{ kind: "condition", id: id, element: element, by: origin.get("by"), origin: origin });
    apply(character, changes);
    swap_cause(outer);
}

// So that a report credits a poison's damage to the spell that began it.
fn remember_origin(character, id) {
    let party = party();
    let known = party.origins;
    let now = party.cause;
    known[`${character.number} ${id}`] = now.get("origin") ?? now;
    party.origins = known;
}
