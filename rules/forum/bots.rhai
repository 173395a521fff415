// Sensible bots. They claim and report as in every pack. A night action is played by its tag.

// Those of `options` who are also in `better`, or all of them if none is.
fn prefer(options, better) {
    let both = options & better;
    if both.is_empty { options } else { both }
}

// Those who claim a role with an action.
fn powers() {
    claimants("town !townie !mason").only("living")
}

// The Mafia fear those who claim a power, then whomever the table trusts. The Town fears its chief suspects.
fn enemies(me, options) {
    if me.has("mafia") {
        likeliest(prefer(options.only("!mafia"), powers()), honest(), 15)
    } else {
        me.likeliest(options - me, threat(), 3)
    }
}

// ---- By night

// One of the Mafia is enough. A Vigilante waits for evidence.
fn sensible_kills(me, options) {
    if !me.has("mafia") { return me.likely(options, threat(), 60); }
    if acts("kill").is_empty { enemies(me, options) }
}

fn sensible_hinders(me, options) {
    enemies(me, options)
}

fn sensible_avenges(me, options) {
    enemies(me, options)
}

fn sensible_helps(me, options) {
    let trusted = (options & powers()) - me.likely(options, threat(), 60);
    me.likeliest(prefer(options, trusted), honest(), 25)
}

// The most doubtful of those whom the bot has not looked at.
fn sensible_investigates(me, options) {
    let unknown = options - me.seats("ally");
    for finding in me.told("finding") { unknown = prefer(unknown, unknown - finding.target); }
    me.likeliest(prefer(unknown, unknown - me.likely(unknown, threat(), 85)), threat(), 10)
}

// ---- By day

// Joins the biggest pile of votes that it can agree with, and stays there while it can.
fn sensible_vote(me, options) {
    let votes = acts("vote");
    let wanted = if me.has("mafia") {
        likeliest(options.only("!mafia"), threat(), 20)
    } else {
        me.likeliest(options - me, threat(), 10)
    };
    prefer(prefer(wanted, votes.at(wanted).tally().leaders), votes.from(me).targets)
}

// In this game a claim answers the votes.
fn is_on_the_spot(me) {
    acts("vote").at(me).len >= 2
}
