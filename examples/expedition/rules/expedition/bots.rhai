// A bot goes by what it knows. The Navigator's and the Lookout's knowledge is in their odds.

fn doubt(me, other) {
    let chance = me.chance(other, "saboteurs");
    if other == me || chance == 0 { 0 } else { chance + 20 * other.blame }
}

// The team that it trusts most.
fn own_team(me) {
    let everyone = shuffle("team", seats("anyone"));
    everyone.sort(|a, b| doubt(me, a) - doubt(me, b));
    let team = seats("nobody");
    for member in everyone.extract(0, team_size(me)) { team += member; }
    team
}

fn worst_doubt(me, team) {
    let worst = 0;
    for member in team { worst = max(worst, doubt(me, member)); }
    worst
}

fn sensible_propose(me, options) {
    own_team(me)
}

// A saboteur votes as the Crew do, so as not to stand out.
fn sensible_vote(me, options) {
    let is_trusted = worst_doubt(me, game.team) <= worst_doubt(me, own_team(me));
    if is_trusted || game.refusals == 4 { "aye" } else { "nay" }
}

fn sensible_sabotage(me, options) {
    true
}
