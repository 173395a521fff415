// Sensible bots. A night action is played by its tag (harms, hinders, helps, investigates,
// redirects), so a new role needs no bot script. Everything here reads one player's view.

// ---- What a bot believes

// The players whom its own results showed to be bad, or to be clean.
fn found(me, bad) {
    let players = seats("nobody");
    for finding in me.told("finding") {
        if finding.bad == bad { players += finding.target; }
    }
    players
}

// Those whose claim a dead player's role disproved, and those who accuse this bot
// or someone who has already been right about the Mafia.
fn liars(me) {
    let liars = me.accused_by;
    for body in seats("dead accused-by|vouched-by") {
        if body.role == () { continue; }
        liars += if body.has("looks-bad") { body.vouched_by } else { body.accused_by };
        if body.has("mafia") {
            for witness in body.accused_by { liars += witness.accused_by; }
        }
    }
    liars - me
}

// Of `options`, those with something against them, by the strongest kind of evidence that there is.
fn suspects(me, options) {
    let caught = options & found(me, true);
    if !caught.is_empty || !exists("informant") { return caught; }

    options -= found(me, false);
    let liars = liars(me);
    if !(options & liars).is_empty { return options & liars; }

    for player in options.only("accused-by") {
        if !(player.accused_by - liars).only("!mafia").is_empty { caught += player; }
    }
    caught
}

// Of `options`, those whom nothing speaks for.
fn strangers(me, options) {
    let unknown = prefer(options, options - found(me, false));
    prefer(unknown, seats("!vouched-by !informant"))
}

// Those of `options` who are also in `better`, or all of them if none is.
fn prefer(options, better) {
    let both = options & better;
    if both.is_empty { options } else { both }
}

// The Mafia fear informants most, then those whom the table trusts. A player with no vote is no threat.
fn threats(options) {
    let enemies = options.only("!mafia");
    enemies = prefer(enemies, seats("informant"));
    enemies = prefer(enemies, seats("vouched-by"));
    prefer(enemies, seats("can-vote"))
}

// Whom to strike or vote for when someone has to go.
fn best_guess(me, options) {
    if me.has("mafia") { return threats(options); }
    let suspects = suspects(me, options - me);
    if suspects.is_empty { strangers(me, options - me) } else { suspects }
}

// ---- By night

fn sensible_harms(me, options) {
    if me.has("mafia") {
        let agreed = acts("harms").targets & options;
        return if agreed.is_empty { threats(options) } else { agreed };
    }
    // A guess is more likely to hit a civilian, so it waits for evidence.
    suspects(me, options)
}

fn sensible_hinders(me, options) {
    best_guess(me, options)
}

fn sensible_helps(me, options) {
    if me.has("mafia") { return options.only("mafia"); }
    let friends = prefer(options, options - suspects(me, options));
    prefer(prefer(friends, seats("informant")), seats("!can-vote"))
}

fn sensible_investigates(me, options) {
    let unknown = prefer(options, options - found(me, true) - found(me, false) - me.seats("ally"));
    prefer(unknown, seats("accused-by"))
}

// Turns what the Mafia would aim at an informant onto someone doubtful.
fn sensible_redirects(me, options) {
    let informant = (options.only("informant") - suspects(me, options)).first;
    if informant == () { return false; }
    [informant, best_guess(me, options - informant)]
}

// ---- By day

// The Mafia answer an accusation with another. Everyone else tells the truth.
fn sensible_accuse(me, options) {
    let bad = if me.has("mafia") { me.accused_by.only("!mafia") } else { found(me, true) };
    unclaimed(me, options & bad, "accused-by")
}

// Vouching draws the Mafia's fire, so it waits until there is little to lose.
fn sensible_vouch(me, options) {
    let clean = options & found(me, false);
    if me.informant || clean.len * 3 >= options.len { unclaimed(me, clean, "vouched-by") }
}

// The first of `players` about whom this bot has not yet made that claim.
fn unclaimed(me, players, claim) {
    for player in players {
        if me !in player[claim] { return player; }
    }
}

// Joins the biggest pile of votes that it can agree with.
fn sensible_vote(me, options) {
    let wanted = if me.has("mafia") { options.only("!mafia") } else { best_guess(me, options) };
    prefer(wanted, acts("vote").at(wanted).tally().leaders)
}
