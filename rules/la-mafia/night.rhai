// The night. Steps record effects, `swap` retargets them, and `dawn` commits them.

fn order_night() {
    ["study", "block", "protect", "investigate", "kill", "cut", "swap", "dawn"]
}

// Each side makes one kill, decided by the ballots that were not blocked.
fn step_kill() {
    let ballots = acts("kill-ballot");
    let killers = ballots.sources;
    while !killers.is_empty {
        let side = killers.first.seats("ally");
        group_kill(ballots.from(side));
        killers -= side;
    }
}

// The killer goes by seat: it is the lowest of those who voted for the victim.
fn group_kill(ballots) {
    let victims = ballots.tally().leaders;
    if victims.len > 1 {
        if option("kill-tie") == "nobody" { return; }
        victims &= pick("kill-tie", victims);
    }
    victims.pend("kill", #{ by: ballots.at(victims).first?.by, alone: false });
}

fn commit_kill(target, kill) {
    target.kill();
}

fn step_dawn() {
    // Protections go first, wherever their step is, since they cancel other effects.
    effects("protect").commit();
    effects().having("at-once", ()).commit();
    if !effects().is_empty { effects().having("at-once", false).at("living").commit(); }

    // The news comes in seat order, which gives away nothing about who did what.
    seats("blocked").tell("blocked");
    if !bury() { announce("quiet-night"); }
    for survivor in seats("living news") {
        announce(survivor.news, #{ who: survivor });
    }

    let won = winners(false);
    if won != () { finish(won); }
}

// The fields of an effect that waits for the night's deaths, and lands only on the living.
fn for_survivors(fields) {
    fields + #{ at_once: false }
}

// A round is a night and the day after it.
fn round_of_next_day() {
    game.round
}

// The role of a convert who leaves the Mafia.
fn role_of_defectors() {
    "civil"
}

// Tells the Mafia of a new member, once all have joined. One who does not know that they are Mafia meets nobody.
// This goes by the truth: one who only believes that they are Mafia hears of no new member.
fn on_joined(member) {
    let team = member.seats("ally");
    if member.has("thinks:mafia") { team.tell("joined-mafia", #{ who: member, members: team.only("living") }); }
}

// Whom a healer may pick.
fn patients(me) {
    if option("medico-self-protect") { seats("living") } else { me.seats("living other") }
}

fn is_whole(player) {
    player.has("can-vote can-speak")
}

fn cure(player) {
    if is_whole(player) { return; }
    player.can_vote = true;
    player.can_speak = true;
    player.news = "cured";
}
