// A bot goes by what it knows. The Navigator's and the Lookout's knowledge is in their odds.

fn sensible_propose(me, options) {
    if me.has("saboteurs") { me } else { me.likeliest(options, "crew", 15) + me }
}

fn sensible_vote(me, options) {
    let is_tainted = !me.likely(game.team, "saboteurs", 90).is_empty;
    let is_last_chance = game.refusals == 4 && me.has("crew");
    if is_tainted == me.has("saboteurs") || is_last_chance { "aye" } else { "nay" }
}

fn sensible_sabotage(me, options) {
    true
}
