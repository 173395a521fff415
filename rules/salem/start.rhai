// The start of a game, and what happens when a player leaves or a playtester edits one.

fn on_start() {
    promote_mafia();
}

fn formula_slots(players) {
    let town = (players + 1) / 2;
    let mafia = (players * 27 + 99) / 100;
    let slots = [];
    slots.pad(town, "random-town");
    slots.pad(town + mafia, "random-mafia");
    slots.pad(players, "random-neutral");
    slots
}

// Leaving is a death that nobody caused. Each reaction waits for those that the last one set off.
fn on_leave(leaver) {
    if !leaver.alive { return; }
    leaver.acts().cancel();
    leaver.effects("wound|forgery").cancel();
    call_off_meetings_with(leaver);
    leaver.kill();
    show_role(leaver);
    announce_death(leaver, ["leaving"]);
    leaver.trigger("gone");
}

fn on_gone(leaver) {
    let picks = acts("mafia-kill");
    change_roles();
    carry_over_kill_picks(picks);
    leaver.trigger("replaced");
}

fn on_replaced(leaver) {
    if game.round > 1 || game.phase == "night" { check_win(); }
    reconsider_the_court();
}

fn on_put(seat) {
    if !seat.alive && seat.shown_role == () {
        show_role(seat);
        seat.channel = "dead";
    }
    if !seat.alive { call_off_meetings_with(seat); }
    reconsider_the_court();
}

fn audit_buckets() {
    for role in content("role") {
        if content("role", role).bucket == 0 {
            fault("role", role, #{
                en: "it has no Investigator bucket: add `bucket = N`",
                es: "no tiene grupo para el Investigador: añade `bucket = N`",
            });
        }
    }
}
