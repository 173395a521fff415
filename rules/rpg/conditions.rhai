// Effects that last several turns. `conditions.ID` counts the turns left. Their boosts are in boost-stacking.rhai.

// Casting a condition again starts it over, and adds a dose if it has room for one.
fn begin_condition(character, id, turns) {
    if id in character.shrugs_off { return announce("shrugs-it-off", #{ who: character, condition: id }); }
    let is_stronger = character["conditions." + id] > 0 && add_dose(character, id);
    character["conditions." + id] = turns;
    announce("condition-begins", #{ who: character, condition: id, turns: turns });
    remember_origin(character, id, party().cause);
    if is_stronger || !is_boosted_by(character, id) { begin_boosts_of(character, id); }
}

fn is_boosted_by(character, id) {
    !character.effects("boost").having("condition", id).is_empty
}

// Whether the character lacks the condition, or has room for another dose.
fn has_room_for(character, id) {
    character["conditions." + id] == 0 || doses_of(character, id) < content("condition", id, "stacks")
}

fn conditions_tagged(character, tag) {
    let ids = [];
    for id in character.conditions.keys() {
        if tag in content("condition", id, "tags") { ids.push(id); }
    }
    ids
}

// Runs as the character's turn begins. A death on the way ends the conditions that are left.
fn tick_conditions(character) {
    if character.has("latest-scripted") { character.turns_since_scripted += 1; }
    for id in character.conditions.keys() {
        let changes = content("condition", id, "each-turn");
        if !changes.is_empty() {
            announce("condition-acts", #{ who: character, condition: id });
            apply_doses(character, id, changes);
        }
        if !character.alive { return; }
        if content("condition", id, "loses-turn") { sit_the_turn_out(character, id); }
        character["conditions." + id] -= 1;
        if character["conditions." + id] == 0 { wear_off(character, id); }
        if !character.alive { return; }
    }
}

// Ends one condition and tells the table.
fn wear_off(character, id) {
    if !character.alive { return; }
    announce("condition-ends", #{ who: character, condition: id });
    end_condition(character, id);
    live_or_die(character);
}

// Makes boosts and doses agree with `conditions` that a role or a `put` has written.
fn settle_conditions(character) {
    for id in content("condition") {
        if id in character.shrugs_off { character["conditions." + id] = 0; }
        if character["conditions." + id] == 0 {
            if is_boosted_by(character, id) || doses_of(character, id) > 1 { end_condition(character, id); }
        } else if character.alive && !is_boosted_by(character, id) {
            let outer = swap_cause(#{ kind: "condition", id: id });
            begin_boosts_of(character, id);
            swap_cause(outer);
        }
    }
}

// Death and the end of a battle end them all.
fn end_conditions(character) {
    for id in character.conditions.keys() { end_condition(character, id); }
}

fn end_condition(character, id) {
    character["conditions." + id] = 0;
    if character["extra-doses." + id] > 0 { character["extra-doses." + id] = 0; }
    for boost in character.effects("boost").having("condition", id) {
        let unboosted = value_without_boosts(character, boost.stat);
        boost.cancel();
        restack_boosts(character, boost.stat, unboosted);
    }
}

// ---- Doses. `extra-doses.ID` counts those after the first.

fn doses_of(character, id) {
    1 + character["extra-doses." + id]
}

// False if the condition is already as strong as it gets.
fn add_dose(character, id) {
    if !has_room_for(character, id) { return false; }
    character["extra-doses." + id] += 1;
    announce("doses", #{ who: character, condition: id, count: doses_of(character, id) });
    true
}

// Makes a condition's changes for one turn, multiplied by its doses.
fn apply_doses(character, id, changes) {
    for stat in changes.keys() { changes[stat] = held_amount(changes[stat]) * doses_of(character, id); }
    let origin = party().origins.get(origin_key(character, id)) ?? #{};
    let element = content("condition", id, "element");
    let outer = swap_cause(#{ kind: "condition", id: id, element: element, by: origin.get("by"), origin: origin });
    apply(character, changes);
    swap_cause(outer);
}

// ---- Origins. The party notes what began each condition, so that a report credits a poison's damage to its spell.

// A condition that another one began has that one's origin.
fn remember_origin(character, id, cause) {
    let party = party();
    let origins = party.origins;
    origins[origin_key(character, id)] = cause.get("origin") ?? cause;
    party.origins = origins;
}

fn origin_key(character, id) {
    `${character.number} ${id}`
}
