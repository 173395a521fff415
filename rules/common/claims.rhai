// How bots claim and report, in every pack that has [deal.claims]. A pack changes a part by defining
// that function again. Those reached by `ask` may also stand in a role's file.

// The honest tell the truth, also when their role has changed. A liar keeps to one story.
fn sensible_claim(me, options) {
    let claim = me.claimed();
    if me.has(honest()) {
        if claim != me.role && (claim != () || me.ask("speaks_up")) { me.card() }
    } else if claim == () {
        contested_claim(me) ?? if me.ask("speaks_up") { me.ask("cover_story") }
    }
}

// Whoever has claimed a role gives a result for every night, as that role would.
fn sensible_report(me, options) {
    if me.claimed() == () { return; }
    if me.has(honest()) { me.unreported() } else if me.owes_result() { me.ask("false_result") }
}

// A will has the truth, or the story that its writer has told.
fn sensible_will_claim(me, options) {
    let story = if me.has(honest()) { me.card() } else { me.claimed() };
    if story != me.claimed_in_will() { story }
}

fn sensible_will_report(me, options) {
    if me.has(honest()) { me.unwritten() }
}

// ---- When to claim

// A claim draws the killers, so it waits until it pays.
fn speaks_up(me) {
    if is_on_the_spot(me) || is_role_call() { return true; }
    if !me.has(honest()) || role_rank(me.role) == 0 { return false; }
    is_impersonated(me) || !me.studied_seats().is_empty && (has_caught_someone(me) || has_cleared_two(me))
}

// On the last day that the table can afford a mistake, secrets are worth nothing.
fn is_role_call() {
    count("living") <= 2 * threats_alive() + 2
}

// On trial, or likely to be executed.
fn is_on_the_spot(me) {
    if seat_on_trial() == me { return true; }
    let votes = votes_against(me);
    votes >= 2 && 4 * votes >= count("living") || !likely(me.seats("self"), threat(), 60).is_empty
}

fn is_impersonated(me) {
    let rivals = claimants("role:" + me.role).only("living");
    !rivals.is_empty && !me.likely(rivals, threat(), 70).is_empty
}

fn has_caught_someone(me) {
    let hidden = me.studied_seats().only("!shown:anyone");
    !hidden.is_empty && !me.likely(hidden, threat(), 70).is_empty
}

fn has_cleared_two(me) {
    me.studied_seats().len >= 2 && cleared_by(me).len >= 2
}
