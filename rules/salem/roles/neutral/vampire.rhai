// One who was only granted the bite is not told when the Vampires have fed.
fn is_hungry(me) {
    !me.has("vampire") || game.round != game.sated_round || count("living vampire") >= 4
}

fn bite(me, target) {
    if target.has("vampire") { return; }
    if target.has("stakes-biters") {
        indirect_attack(target, me, "stake");
        target.tell("biter-staked");
        return;
    }
    let bite = direct_attack(me, target, "bite");
    if target.has("town|convertible") && count("living vampire") < 4 { bite.instead = "turn_victim"; }
}

// The latest to join is the youngest. Those of one night go by seat.
fn on_new_role(me) {
    me.generation = (seats("vampire") + me).most("generation").first.generation + 1;
}
