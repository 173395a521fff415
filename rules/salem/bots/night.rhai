// What is peculiar to bots at night. Each function serves every action with that tag. The rest is in rules/common/.

// The Town shoots only a likely threat, since a mistake costs the shooter too. Whoever outlived an attack probably has defense.
fn sensible_attacks(me, options) {
    let untried = options - me.picked_since(0);
    if me.has("town") { return me.likeliest(me.likely(untried, threat(), 60), threat(), 5); }
    let agreed = options & acts("mafia-kill|follows-kill").targets;
    if !agreed.is_empty { return agreed; }
    sensible_kills(me, safe_to_visit(better_of(options, untried)))
}

fn sensible_hinders(me, options) {
    base(me, safe_to_visit(options))
}

fn sensible_protects(me, options) {
    base(me, safe_to_visit(options))
}

fn sensible_investigates(me, options) {
    base(me, safe_to_visit(options))
}

// Goes where the team's kill is going, or else leads the way.
fn sensible_follows_kill(me, options) {
    let orders = acts("mafia-kill").from("gives-orders").targets;
    if orders.is_empty { sensible_attacks(me, options) } else { options & orders }
}

// Turns a Vigilante on the Town, or else wastes the night of someone who matters.
fn sensible_control(me, options) {
    let guns = me.likely(options, "vigilante", 50);
    let puppet = me.most_feared_of(better_of(options, guns));
    [puppet, me.likeliest(better_of(options, options - puppet), "town", 10)]
}

// A protector's corpse goes to a friend, and any other to an enemy.
fn sensible_raises(me, options) {
    let corpse = pick("corpse", options);
    let others = me.seats("living other");
    if corpse.has("town-protective") {
        [corpse, sensible_protects(me, others)]
    } else {
        [corpse, if corpse.has("attack") { sensible_attacks(me, others - me.seats("ally")) } else { sensible_avenges(me, others) }]
    }
}

// Not those who are probably on alert.
fn safe_to_visit(options) {
    let veterans = options & claimants("veteran");
    if veterans.is_empty { options } else { better_of(options, options - likely(veterans, "veteran", 40)) }
}
