// Sensible bots at night. Each function serves every action with that tag.

// The Town attacks only the accused. Everyone else silences those who lead the Town.
fn sensible_attacks(me, options) {
    if me.has("town") { options.only("accusers") } else { prefer(options, those_who_matter(options)) }
}

fn sensible_hinders(me, options) {
    if me.has("town") { suspects(options) } else { prefer(options, those_who_matter(options)) }
}

fn sensible_protects(me, options) {
    if me.has("town") {
        prefer(options, those_who_matter(options.only("!accusers")))
    } else {
        options & me.seats("ally")
    }
}

fn sensible_investigates(me, options) {
    prefer(options, options.only("!accusers !backers !revealed"))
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
        [corpse, prefer(others, me.seats("living other ally|outspoken"))]
    } else {
        [corpse, sensible_attacks(me, others)]
    }
}

// Few uses, so they go to nights of danger and now and then to others.
fn sensible_defends_self(me, options) {
    me.has("outspoken|backers") || roll("caution", 1, 3) == 1
}

fn those_who_matter(options) {
    options.only("outspoken|revealed|backers")
}

fn suspects(options) {
    prefer(prefer(options, options.only("!backers !revealed !outspoken")), options.only("accusers"))
}

fn prefer(options, better) {
    if better.is_empty { options } else { better }
}
