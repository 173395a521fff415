// Sensible bots at night. Each function serves every action with that tag.

// The Town attacks only a likely threat. Everyone else goes for those who lead the Town.
fn sensible_attacks(me, options) {
    if me.has("town") { return me.likeliest(me.likely(options, threat(), 70), threat(), 5); }
    let prey = safe_to_visit(options);
    // Every protector will be on the Jailor, so the protectors go first.
    let protectors = believed(prey & claimants("town-protective"));
    if protectors.is_empty { prefer(prey, those_who_matter(prey)) } else { protectors }
}

fn sensible_hinders(me, options) {
    if me.has("town") { return me.likeliest(options, threat(), 5); }
    let prey = safe_to_visit(options);
    prefer(prey, those_who_matter(prey))
}

fn sensible_protects(me, options) {
    if !me.has("town") { return options & me.seats("ally"); }
    let friends = me.likeliest(safe_to_visit(options), honest(), 30);
    prefer(friends, those_who_matter(friends))
}

// The Town looks into its doubts, and evil into those whom the town already doubts.
fn sensible_investigates(me, options) {
    let unknown = safe_to_visit(options);
    if !me.has("town") { return suspects(unknown); }
    for finding in me.told("finding") { unknown = prefer(unknown, unknown - finding.target); }
    me.likeliest(prefer(unknown, unknown - me.likely(unknown, threat(), 85)), threat(), 10)
}

// Goes where the team's kill is going.
fn sensible_follows_kill(me, options) {
    let picks = acts("mafia-kill");
    options & prefer(picks.targets, picks.from("gives-orders").targets)
}

// A protector's corpse goes to a friend, and any other to an enemy.
fn sensible_raises(me, options) {
    let corpse = pick("corpse", options);
    let others = me.seats("living other !ally");
    if corpse.has("town-protective") {
        [corpse, prefer(others, me.seats("living other ally") + those_who_matter(others))]
    } else {
        [corpse, if me.has("town") && !corpse.has("attack") { suspects(others) } else { sensible_attacks(me, others) }]
    }
}

// Few uses, so they go to nights of danger and now and then to others.
fn sensible_defends_self(me, options) {
    me in those_who_matter(seats("living")) || roll("caution", 1, 3) == 1
}

// Those whom the town believes to lead it, or else to be its eyes and its guns.
fn those_who_matter(options) {
    let leaders = believed(options & claimants("town-government")) + options.only("revealed");
    if leaders.is_empty { believed(options & claimants("town-investigative|town-killing")) } else { leaders }
}

// Those whom the town doubts most.
fn suspects(options) {
    likeliest(options, threat(), 15)
}

private fn believed(players) {
    likely(players, honest(), 60)
}

private fn safe_to_visit(options) {
    prefer(options, options - likely(options & claimants("veteran"), "veteran", 40))
}

fn prefer(options, better) {
    if better.is_empty { options } else { better }
}
