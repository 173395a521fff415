// Effects that last several turns. `conditions.ID` counts the turns left.

// Casting a condition again starts it over, and adds a dose if it has room for one.
fn begin_condition(character, id, turns) {
    let is_stronger = character["conditions." + id] > 0 && add_dose(character, id);
    character["conditions." + id] = turns;
    announce("condition-begins", #{ who: character, condition: id, turns: turns });
    remember_origin(character, id);

    let running = character.effects("boost").having("condition", id);
    if running.is_empty || is_stronger { begin_boosts_of(character, id); }
    for boost in running { restack_boosts(character, boost.stat, value_without_boosts(character, boost.stat)); }
}

// Runs as the character's turn begins.
fn tick_conditions(character) {
    for id in character.conditions.keys() {
        let changes = content("condition", id).each_turn;
        if !changes.is_empty() {
            announce("condition-acts", #{ who: character, condition: id });
            apply_doses(character, id, changes);
        }
        if !character.alive { return; }
        character["conditions." + id] -= 1;
        if character["conditions." + id] == 0 { wear_off(character, id); }
    }
}

fn wear_off(character, id) {
    announce("condition-ends", #{ who: character, condition: id });
    end_condition(character, id);
    live_or_die(character);
}

// Death and the end of a battle end them all.
fn end_conditions(character) {
    for id in character.conditions.keys() { end_condition(character, id); }
}

fn end_condition(character, id) {
    character["conditions." + id] = 0;
    clear_doses(character, id);
    for boost in character.effects("boost").having("condition", id) {
        let unboosted = value_without_boosts(character, boost.stat);
        boost.cancel();
        restack_boosts(character, boost.stat, unboosted);
    }
}
