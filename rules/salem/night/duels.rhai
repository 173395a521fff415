// Any role may have to defend itself in a duel. A silent defender keeps the last stance.

fn defend(me, stance) {
    me.stance = stance;
}
