// Roleblocks cancel a player's `main` and `routine` choices. Other slots keep working.

fn distract(me, target) {
    if !target.jailed { roleblock(me, target, target.has("roleblock-immune")); }
}

fn roleblock(me, target, immune) {
    if immune {
        notify(target, "roleblock-resisted");
    } else {
        target.blocked = true;
        target.acts("main|routine").cancel();
        notify(target, "roleblocked");
    }
    target.pend("roleblock", #{ by: me, won: false })
}

// Those who tried to block me, except any who beat me in a duel.
fn blockers(me) {
    let blocks = me.effects("roleblock");
    blocks.sources - blocks.having("won").sources
}

// A Pirate's duel is a roleblock that any role may have to answer. A silent defender keeps the last stance.
fn defend(me, stance) {
    me.stance = stance;
}

// In a duel, chance is the best play.
fn sensible_defend(me, options) {
    true
}
