// The Mafia's one kill, and its line of succession.

// Jail and roleblocks have already cancelled the picks of those who are not able.
// Ties go by seat: the lowest gives the order, and the lowest carries it out.
fn settle_mafia_kill() {
    let picks = acts("mafia-kill").from("living");
    let order = picks.from("gives-orders").first ?? picks.first;
    if order == () { return; }
    let killer = order.by;
    for underling in seats("living takes-orders !jailed !blocked") {
        if can_kill_for_the_mafia(underling) {
            killer = underling;
            break;
        }
    }
    picks.cancel();
    if killer != order.by { order.spend(); }
    killer.force(killer.actions("mafia-kill")[0], order.target);
}

fn can_kill_for_the_mafia(me) {
    let kills = me.actions("mafia-kill");
    !kills.is_empty && me.can(kills[0])
}

fn mafia_kill(me, target) {
    direct_attack(me, target, "mafia");
}

// Ties go by seat: the lowest is promoted.
fn promote_mafia() {
    let succession = game.succession;
    if succession { game.succession = false; }
    if exists("living gives-orders") { return; }
    let heir = seats("living takes-orders").first;
    if heir == () {
        // One who does not know that they are Mafia is the last to be called on.
        (seats("living mafia thinks:mafia").first ?? seats("living mafia").first)?.change_role("mafioso");
    } else if succession {
        heir.change_role("godfather");
    }
}
