// What follows a death, whatever caused it.

// Announces the deaths since the last call as one batch, then lets students inherit.
// Returns whether there were any.
fn bury() {
    let bodies = seats("dead !buried");
    if bodies.is_empty { return false; }
    for body in bodies {
        body.buried = true;
        if option("reveal-roles") { body.shown_role = body.role; }
        announce("died", #{ who: body, role: body.shown_role });
    }
    game.last_death = game.round;
    for student in seats("living master") { student.ask("inherit"); }
    if option("last-words-for") != "nobody" { bodies.trigger("farewell"); }
    true
}

// A player's deed that kills at once, and may end the game.
fn kill_by_day(victims) {
    victims.set("fell-by-day", true);
    for victim in victims { victim.kill(); }
    bury();
    let won = winners(false);
    if won != () { finish(won); }
}

// Protections last only for the night.
fn withstands_day_shot(target, shooter) {
    false
}

// Going home is a death that no role can prevent or avenge.
fn on_leave(player) {
    if !player.alive { return; }
    announce("went-home", #{ who: player });
    player.acts().cancel();
    player.revoke("bid-farewell");
    player.kill();
    bury();
    if game.phase == "revenge" { return; } // The Kamikaze strikes before anyone wins.
    let won = winners(false);
    if won != () { finish(won); }
}

// A playtester may have killed or revived someone with `put`.
fn on_put(player) {
    if player.has("living buried") {
        player.buried = false;
        player.shown_role = ();
    }
    bury();
}
