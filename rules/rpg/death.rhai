// A character is dead exactly when their hp is 0.

fn live_or_die(character) {
    if character.hp == 0 {
        if character.kill() { lay_out_body(character); }
    } else if !character.alive {
        character.revive();
        announce("revived", #{ who: character });
    }
}

// The same for everyone, since a script may write `hp` itself.
fn settle_lives() {
    for character in seats("living hero|monster !hp") + "dead hero|monster hp" { live_or_die(character); }
}

// This follows any `kill`, once the move is over. By then a script may have raised the character again.
fn on_death(character) {
    if character.alive { return; }
    announce("died", #{ who: character });
    lay_out_body(character);
}

// The dead have no conditions, and get no vitality back from a boost that had taken it.
fn lay_out_body(character) {
    end_conditions(character);
    character.hp = 0;
}

// A playtester may have changed a stat or a condition with `put`.
fn on_put(character) {
    if character.has("party") { return; }
    settle_conditions(character);
    pull_down(character);
    live_or_die(character);
}
