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

// Of `options`, those who are more likely a threat than not, by a safe margin.
fn suspects(me, options) {
    me.likely(options, threat(), 60)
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

// The Mafia fear informants and their shields, then whomever the table trusts. A player with no vote is no threat.
fn threats(options) {
    let enemies = prefer(options.only("!mafia"), likely_informants() + claimants("saves-lives|swapper"));
    prefer(likeliest(enemies, honest(), 15), seats("can-vote"))
}

// Those who claim to get results, or else those who have spoken as if they did.
fn likely_informants() {
    let investigators = claimants("policia").only("living");
    if investigators.is_empty { seats("informant") } else { investigators }
}

// Whom to strike when someone has to go: the likeliest threat, with a bad name as the tiebreak.
fn best_guess(me, options) {
    if me.has("mafia") { return threats(options); }
    prefer(strangers(me, me.likeliest(options - me, threat(), 3)), liars(me))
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

// An informant comes first, unless there is reason to doubt them.
fn sensible_helps(me, options) {
    if me.has("mafia") { return options.only("mafia"); }
    let trusted = (options & likely_informants()) - suspects(me, options);
    prefer(me.likeliest(prefer(options, trusted), honest(), 25), seats("!can-vote"))
}

// The most doubtful of those whom the bot has not looked at.
fn sensible_investigates(me, options) {
    let unknown = prefer(options, options - found(me, true) - found(me, false) - me.seats("ally"));
    me.likeliest(prefer(unknown, unknown - me.likely(unknown, threat(), 85)), threat(), 10)
}

// Turns what the Mafia would aim at an informant, or at a known Mirror, onto someone doubtful.
fn sensible_redirects(me, options) {
    let exposed = likely_informants() + (claimants("swapper") & me);
    let ward = pick("ward", (options & exposed) - suspects(me, options));
    if ward == () { return false; }
    [ward, best_guess(me, options - ward)]
}

// ---- By day

// The Mafia answer an accuser whom the table doubts. Everyone else names those whom they are sure of.
fn sensible_accuse(me, options) {
    if !me.has("mafia") { return me.likely(options.only("!accused-by"), threat(), 80).first; }
    unclaimed(me, likely(options & me.accused_by.only("!mafia"), threat(), 35), "accused-by")
}

// An investigator who has come out stands by those whom they cleared.
fn sensible_vouch(me, options) {
    if me.claimed() != () { unclaimed(me, options & found(me, false) & "accused-by", "vouched-by") }
}

// The first of `players` about whom this bot has not yet made that claim.
fn unclaimed(me, players, claim) {
    for player in players {
        if me !in player[claim] { return player; }
    }
}

// Joins the biggest pile of votes that it can agree with, and stays there while it can.
fn sensible_vote(me, options) {
    let votes = acts("vote");
    let wanted = if me.has("mafia") { mafia_scapegoats(options - me) } else { me.likeliest(options - me, threat(), 10) };
    // Only a Loco votes for their own execution.
    let leader = votes.tally().leaders.first;
    if leader in votes.from(leader).targets && chance(leader, "loco") > 0 { wanted = prefer(wanted, wanted - leader); }
    let piles = prefer(wanted, votes.at(wanted).tally().leaders);
    prefer(piles, votes.from(me).targets)
}

// The Mafia vote as one, for someone whom the table doubts.
fn mafia_scapegoats(options) {
    let votes = acts("vote");
    let enemies = options.only("!mafia");
    let others = votes.from("!mafia").tally();
    let at_risk = others.leaders.only("mafia");
    if !at_risk.is_empty {
        // They give up a partner whom they cannot save, and otherwise join whichever pile might.
        let lost = at_risk & options;
        if !lost.is_empty && others.top > count("living mafia can-vote") + 1 { return lost; }
        let rivals = votes.at(enemies).tally().leaders;
        if !rivals.is_empty { return rivals; }
    }
    let doubted = likeliest(enemies, threat(), 20);
    prefer(doubted, votes.from("mafia").at(doubted).tally().leaders)
}

// In this game a claim answers an accusation, or the votes.
fn is_on_the_spot(me) {
    me.has("accused-by") || acts("vote").at(me).len >= 2
}
