// What is peculiar to bots in court. The rest is in rules/common/.

// A bot puts on trial only someone whom it would condemn. The Town can afford to wait for a case while it is large.
fn sensible_nominate(me, options) {
    let choice = sensible_vote(me, options - acquitted_today(me));
    if choice != () && has_a_case_against(me, choice) { choice }
}

// A hunch is no case against someone whose claim the table has reason to believe.
fn has_a_case_against(me, suspect) {
    if !me.has(honest()) || is_role_call() { return true; }
    let is_believed = suspect.claimed() != () && likely(suspect.seats("self"), threat(), 20).is_empty;
    !is_believed && me.suspicion_of(suspect) >= 40
}

fn sensible_guilty(me, options) {
    sensible_condemns(me, options) && has_a_case_against(me, game.on_trial)
}

fn acquitted_today(me) {
    let acquitted = seats("nobody");
    if game.acquittals == 0 { return acquitted; }
    for verdict in me.told_since("verdict", game.round) { acquitted += verdict.who; }
    acquitted
}

// Bots have the nomination to tell each other whom they suspect. People hear it sooner, and once for each player.
fn sensible_accuse(me, options) {
    if has_people() && game.round > 1 { sensible_accuses(me, options.only("!accusers")) }
}

fn sensible_vouch(me, options) {
    if exists("living accusers") { sensible_vouches(me, options.only("accusers !backers")) }
}

// An accusation calls for a claim, as votes do.
fn is_on_the_spot(me) {
    game.round > 1 && (me.has("accusers") || base(me))
}

// The threats here also kill each other, so the Town has longer than their number suggests.
fn is_role_call() {
    game.round > 2 && base()
}
