// Picks on whoever has the least vitality left.
fn take_turn(me) {
    attack(me, seats("living hero").least("hp").first);
}
