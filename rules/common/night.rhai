// How bots use their powers. Each function serves the actions with that tag, and those that turn out to do the same.

// Those of `options` who are also in `better`, or all of them if none is.
fn better_of(options, better) {
    let both = options & better;
    if both.is_empty { options } else { both }
}

// Those at whom nothing else of the bot's team is aimed, and whom this action was not aimed at last time.
fn fresh_targets(me, options) {
    let strangers = better_of(options, options - me.seats("self|ally"));
    let free = better_of(strangers, strangers - acts().targets);
    better_of(free, free - me.picked_since(game.round - 1))
}

// A team follows the first of its members to pick. It fears a claimed power most, but half of the time
// it expects that one to be protected.
fn sensible_kills(me, options) {
    if me.has(honest()) { return honest_shot(me, options); }
    let agreed = options & same_acts().targets;
    if !agreed.is_empty { return agreed; }

    let prey = fresh_targets(me, options);
    let victim = me.most_feared_of(prey);
    let is_obvious = role_rank(victim.claimed()) == 2 && may_be_protected();
    if is_obvious && prey.len > 1 && me.side_draws(50, game.round) { me.most_feared_of(prey - victim) } else { victim }
}

// The honest shoot their chief suspect. They hold back with nothing to go on, and when a miss would lose the game.
fn honest_shot(me, options) {
    let suspect = me.top_suspect_of(options - me);
    if suspect == () || !me.alive { return suspect; }
    let needed = if is_role_call() { 60 } else { 30 };
    if me.suspicion_of(suspect) >= needed && days_talked() > 0 { suspect }
}

fn sensible_avenges(me, options) {
    if me.has(honest()) { me.top_suspect_of(options - me) } else { me.most_feared_of(fresh_targets(me, options)) }
}

// It goes where it would strike if it were a killer.
fn sensible_protects(me, options) {
    if !me.has(honest()) { return better_of(options, me.seats("ally")); }
    me.most_feared_of(better_of(options, options - me.likely(options, threat(), 60)))
}

fn sensible_helps(me, options) {
    sensible_protects(me, options)
}

// The honest look into their chief doubt, and the rest into whom they fear. Nobody looks twice.
fn sensible_investigates(me, options) {
    let unknown = better_of(options, options - me.picked_since(0) - me);
    if !me.has(honest()) { return me.most_feared_of(fresh_targets(me, unknown)); }
    me.top_suspect_of(better_of(unknown, unknown - me.likely(unknown, threat(), 85)))
}

fn sensible_hinders(me, options) {
    if !me.has(honest()) { return me.most_feared_of(fresh_targets(me, options)); }
    me.top_suspect_of(better_of(options - me, options - me.picked_since(game.round - 1)))
}

// The honest stand in for a claimed power. Swapping with a suspect would spoil their own side's checks and shots.
// The rest turn what is aimed at a friend onto an enemy.
fn sensible_redirects(me, options) {
    if me.has(honest()) && me in options {
        let power = sensible_on_powers(me, options - me.likely(options, threat(), 60));
        return if power != () { [power, me] };
    }
    let ward = pick("ward", options & sensible_protects(me, options));
    let others = options - ward - me;
    if !others.is_empty { [ward, sensible_avenges(me, others)] }
}

// With few uses, they go to nights of danger and now and then to others.
fn sensible_defends_self(me, options) {
    role_rank(me.claimed()) > 0 || roll("caution", 1, 3) == 1
}
