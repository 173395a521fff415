// The Mafia's one kill, and its line of succession.

// Jail and roleblocks have already cancelled the picks of those who are not able.
fn settle_mafia_kill() {
    let picks = acts("mafia-kill").from("living");
    let order = picks.from("gives-orders").first ?? picks.first;
    if order == () { return; }
    let killer = order.by;
    for underling in seats("living takes-orders !jailed !blocked") {
        if underling.can(underling.actions("mafia-kill")[0]) {
            killer = underling;
            break;
        }
    }
    picks.cancel();
    killer.force(killer.actions("mafia-kill")[0], order.target);
}

fn mafia_kill(me, target) {
    direct_attack(me, target, "mafia");
}

fn promote_mafia() {
    let succession = game.succession;
    if succession { game.succession = false; }
    if exists("living gives-orders") { return; }
    let heir = seats("living takes-orders").first;
    if heir == () {
        seats("living mafia").first?.change_role("mafioso");
    } else if succession {
        heir.change_role("godfather");
    }
}
