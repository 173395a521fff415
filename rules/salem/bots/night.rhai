// Sensible bots at night. Each function serves every action with that tag.

// A team follows the first of its members to pick. The night after a failed attack, a bot tries its second choice.
fn sensible_attacks(me, options) {
    let agreed = options & acts("mafia-kill|follows-kill").targets;
    if !agreed.is_empty { return agreed; }
    let victims = best_victims(me, options);
    if victims.is_empty || victims == options || !attack_was_foiled(me) { return victims; }
    best_victims(me, options - victims)
}

// The Town attacks only a likely threat. Everyone else goes for those who lead the Town.
fn best_victims(me, options) {
    if me.has("town") { return me.likeliest(me.likely(options, threat(), 70), threat(), 5); }
    let prey = safe_to_visit(options);
    // Every protector will be on the Jailor, so the protectors go first.
    let protectors = believed_honest(prey & claimants("town-protective"));
    if protectors.is_empty { prefer(prey, those_who_matter(prey)) } else { protectors }
}

// Whether last night's attack failed. The first night does not count, since its victim was picked at random.
fn attack_was_foiled(me) {
    if game.round <= 2 { return false; }
    if !me.has("mafia") { return !me.told_since("target-defended", game.round - 1).is_empty; }
    // Only the one who went is told, so the Mafia go by the morning's news.
    for death in me.told_since("died", game.round - 1) {
        if "mafia" in death.causes { return false; }
    }
    true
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
    for finding in me.told("finding") { unknown = prefer(unknown, unknown - finding.target); }
    if !me.has("town") { return suspects(not_doomed(unknown)); }
    me.likeliest(prefer(unknown, unknown - me.likely(unknown, threat(), 85)), threat(), 10)
}

// Goes where the team's kill is going, or else leads the way.
fn sensible_follows_kill(me, options) {
    let orders = acts("mafia-kill").from("gives-orders").targets;
    if orders.is_empty { sensible_attacks(me, options) } else { options & orders }
}

// Turns a Vigilante on the Town, or else wastes the night of someone who matters.
fn sensible_control(me, options) {
    let guns = me.likely(options, "vigilante", 50);
    let puppet = pick("puppet", if guns.is_empty { prefer(options, those_who_matter(options)) } else { guns });
    [puppet, me.likeliest(prefer(options, options - puppet), "town", 10)]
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
    let leaders = believed_honest(options & claimants("town-government")) + options.only("revealed");
    if leaders.is_empty { believed_honest(options & claimants("town-investigative|town-killing")) } else { leaders }
}

// Those whom the town doubts most.
fn suspects(options) {
    likeliest(options, threat(), 15)
}

fn believed_honest(players) {
    likely(players, honest(), 60)
}

fn safe_to_visit(options) {
    prefer(options, options - likely(options & claimants("veteran"), "veteran", 40))
}

// Those whom the team has not picked to die tonight.
fn not_doomed(options) {
    prefer(options, options - acts("mafia-kill|follows-kill").targets)
}

fn prefer(options, better) {
    if better.is_empty { options } else { better }
}
