// Sensible bots in court. A role with a goal of its own has `fn wants_hanged(me)` in its file.

// Joins the biggest pile of votes that it can agree with, and stays there while it can.
fn sensible_nominate(me, options) {
    let fair = options & fair_game(me);
    if me.has("town") && town_can_wait() {
        // A suspicion is enough to make someone claim, and an even chance is enough for the day's first trial.
        // After an acquittal, anyone who has claimed goes on trial only to hang.
        let enough = if game.acquittals == 0 { 50 } else { 60 };
        fair = (fair - claimants("anyone")) + me.likely(fair, threat(), enough);
    }
    if game.acquittals > 0 && !fair.is_empty { fair -= acquitted_today(me); }
    let votes = acts("nominate");
    let piles = votes.at(fair).tally().leaders;
    if piles.is_empty { first_nominee(me, fair) } else { prefer(piles, piles & votes.from(me).targets) }
}

// The Town does not hang on a mere suspicion while there is time to learn more.
fn sensible_guilty(me, options) {
    let is_doubtful = me.has("town") && town_can_wait() && me.chance(game.on_trial, threat()) < 60;
    !is_doubtful && game.on_trial in fair_game(me)
}

fn sensible_innocent(me, options) {
    true
}

// Whom I would see hanged.
fn fair_game(me) {
    me.ask("wants_hanged")
}

fn wants_hanged(me) {
    let others = me.seats("living other");
    if me.has(honest()) {
        // Whoever is probably a threat. Failing that the likeliest, since the killers do not wait.
        let doubted = me.likely(others, threat(), 35);
        return me.likely(doubted, threat(), 55) + me.likeliest(doubted, threat(), 10);
    }
    let partners = me.seats("living other ally").only("!independent");
    let strangers = others - partners;
    if 2 * (partners.len + 1) >= count("living") - 1 { return strangers; }
    // Evil goes along with the town's doubts, even about a partner who is lost anyway.
    let doubted = likely(strangers, threat(), 30);
    (if doubted.is_empty { likeliest(strangers, threat(), 5) } else { doubted }) + likely(partners, threat(), 90)
}

fn town_can_wait() {
    count("living") > 6
}

// Whom to name when nobody worth hanging has a vote yet.
fn first_nominee(me, fair) {
    if me.has(honest()) { me.likeliest(fair, threat(), 0) } else { likeliest(fair - me.seats("ally"), threat(), 0) }
}

fn acquitted_today(me) {
    let acquitted = seats("nobody");
    for verdict in me.told_since("verdict", game.round) { acquitted += verdict.who; }
    acquitted
}

// In this game a claim answers an accusation, or a trial.
fn is_on_the_spot(me) {
    game.round > 1 && me.has("on-trial|accusers")
}
