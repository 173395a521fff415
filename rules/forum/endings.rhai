// Deaths, and the end of the game.

fn on_death(body) {
    let is_shown = option("reveal-roles");
    if is_shown { body.shown_role = body.role; }
    announce("died", #{ who: body, role: if is_shown { body.card() } });
    if option("last-words-for") != "nobody" { body.trigger("farewell"); }
}

// A player's deed that kills at once, and may end the game.
fn kill_by_day(victims) {
    victims.set("fell-by-day", true);
    for victim in victims { victim.kill(); }
    victims.first.trigger("gone");
    victims.first.trigger("votes_changed");
}

// Of the night's protections, only a vest is still there by day.
fn withstands_day_shot(target, shooter) {
    !shooter.has("strongman") && is_saved(target)
}

fn on_leave(player) {
    if !player.alive { return; }
    announce("went-home", #{ who: player });
    player.acts().cancel();
    player.revoke("bid-farewell");
    player.kill();
    // A revenge is taken before anyone wins.
    if game.phase != "revenge" { player.trigger("gone"); }
}

fn on_gone(player) {
    check_win();
}

fn check_win() {
    if !exists("living mafia") {
        finish(seats("town"));
    } else if 2 * count("living mafia") >= count("living") {
        finish(seats("mafia"));
    }
}

fn why_over() {
    if !exists("living mafia") { return "over-no-mafia"; }
    if game.winners == seats("town") && exists("dead like:flagbearer") { return "over-flagbearer"; }
    if 2 * count("living mafia") >= count("living") { "over-half" }
}
