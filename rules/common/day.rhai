// How bots vote, accuse and vouch.

// A bot first names its own chief suspect. Then it picks between the two who lead.
fn sensible_vote(me, options) {
    let fair = (options & me.ask("wants_hanged")) - cleared_by(me);
    let votes = same_acts();
    let choice = me.top_suspect_of(fair);
    let have_most_voted = 2 * (votes.len + 1) > count("living");
    if is_last_call() && have_most_voted || !votes.from(me).is_empty {
        let leader = me.top_suspect_of(fair & votes.tally().front_runners);
        if leader != () && (is_last_call() || 2 * me.suspicion_of(leader) >= me.suspicion_of(choice)) { choice = leader; }
    }
    // Nobody is condemned before they can answer.
    let would_settle = choice != () && 2 * ((votes.at(choice).sources + me).len) > count("living");
    if is_last_call() || !would_settle { choice }
}

// Those whom an honest bot's own results vouch for.
fn cleared_by(me) {
    let studied = me.studied_seats();
    if studied.is_empty || !me.has(honest()) { seats("nobody") } else { me.likely(studied.only("living"), honest(), 90) }
}

// Whom a bot would see executed. One who hides votes as a plain honest player would, partners and all.
fn wants_hanged(me) {
    let others = me.seats("living other");
    if me.has(honest()) || is_hiding_today(me) { others } else { others - me.seats("ally") }
}

// Nobody hides when one more execution would win the game.
fn is_hiding_today(me) {
    let is_decisive = 2 * me.seats("living ally").len + 2 >= count("living");
    !is_decisive && me.side_draws(bot_habit("hide"), 1000 * game.round + me.number)
}

// A verdict on one player: guilty if the bot put them on trial, or has few whom it suspects more.
fn sensible_condemns(me, options) {
    let accused = seat_on_trial();
    let fair = me.ask("wants_hanged");
    accused in fair && 3 * me.suspicion_of(accused) >= 2 * me.suspicion_of(me.top_suspect_of(fair))
}

// Whoever has not condemned, acquits.
fn sensible_acquits(me, options) {
    true
}

// A bot accuses only those whom it is sure of, and once.
fn sensible_accuses(me, options) {
    let suspect = me.top_suspect_of(options & me.ask("wants_hanged"));
    if suspect != () && me.suspicion_of(suspect) >= 75 && votes_against(suspect) == 0 { suspect }
}

// One who has claimed stands by a player whom their own results cleared, if the table doubts that player.
fn sensible_vouches(me, options) {
    if me.claimed() != () { likely(options & cleared_by(me), threat(), 30) }
}
