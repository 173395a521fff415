// Deaths, and the end of the game.

fn on_death(body) {
    body.shown_role = body.role;
    announce("died", #{ who: body, role: body.card() });
}

fn on_leave(player) {
    if !player.alive { return; }
    announce("went-home", #{ who: player });
    player.acts().cancel();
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
