// Picks on whoever has the least vitality left.
fn take_turn(me) {
    if !cast_at_random(me) { attack(me, seats("living hero").least("hp").first); }
}
