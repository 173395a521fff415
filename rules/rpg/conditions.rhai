// Effects that last several turns. `conditions.ID` counts the turns left.

// A condition does not stack with itself: it starts over.
fn begin_condition(character, id, turns) {
    end_condition(character, id);
    character["conditions." + id] = turns;
    announce("condition-begins", #{ who: character, condition: id, turns: turns });

    // A kept effect remembers how far each stat really moved, to take back just that.
    let boost = content("condition", id).boost;
    for stat in maxima_first(boost) {
        let moved = change(character, stat, boost[stat]);
        character.pend("boost", #{ condition: id, stat: stat, moved: moved }).keep();
    }
}

// Runs as the character's turn begins.
fn tick_conditions(character) {
    for id in character.conditions.keys() {
        let changes = content("condition", id).each_turn;
        if !changes.is_empty() {
            announce("condition-acts", #{ who: character, condition: id });
            apply(character, changes);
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
    // Newest first, so that a stat goes back before its maximum does.
    let boosts = character.effects("boost").having("condition", id);
    for i in range(boosts.len - 1, -1, -1) { add_to(character, boosts[i].stat, -boosts[i].moved); }
    boosts.cancel();
}
