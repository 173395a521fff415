// What happens when a player leaves, or a playtester edits one with `put`, even in the middle of a phase.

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
    if game.round > 1 || game.phase == "night" || leaver.fell_by_day { check_win(); }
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

// A trial ends with its accused. In nomination, the votes already cast may now be enough.
fn reconsider_the_court() {
    if game.winners != () { return; }
    if game.phase == "nomination" {
        acts("nominate").from("dead").cancel();
        let votes = acts("nominate");
        let leading = votes.at(votes.tally("vote-weight").leaders.first).first;
        if leading != () { chose_nominate(leading.by, leading.target); }
    } else if exists("on-trial dead !hanged") {
        announce("trial-lost-its-accused", #{ who: game.on_trial });
        // The steps of the later phases still need the accused, and clear `on_trial` themselves.
        if game.phase == "defense" { game.on_trial = (); }
        go_to("nomination");
        close_phase();
    }
}

// A prisoner's cell stands empty, and a duel needs both of its players.
fn call_off_meetings_with(absent) {
    let jailor = absent.captor;
    if jailor != () {
        absent.jailed = false;
        absent.captor = ();
        jailor.prisoner = ();
        jailor.acts("execute").cancel();
        if jailor.has("living !jailed") {
            jailor.channel = if jailor.effects("seance").is_empty { "" } else { "seance" };
        }
    }
    for pirate in seats("rival") {
        let rival = pirate.rival;
        if absent != pirate && absent != rival { continue; }
        pirate.rival = ();
        pirate.acts("weapon").cancel();
        rival.challenged = false;
        (pair(pirate, rival) - absent).tell("duel-off");
    }
    // Another Pirate may have picked the same rival.
    for pirate in seats("rival") {
        let rival = pirate.rival;
        rival.challenged = true;
    }
}

// A Mafioso who is promoted during the night keeps tonight's pick.
fn carry_over_kill_picks(picks) {
    for act in picks.from("living") {
        let own = act.by.actions("mafia-kill");
        if !own.is_empty && act.kind !in own { act.by.force(own[0], act.target); }
    }
}
