// Breathes fire over all the heroes while it has the magic, then bites.
fn take_turn(me) {
    if "firestorm" in castable_spells(me) {
        cast(me, "firestorm", seats("living hero").first);
    } else {
        cast_or_attack(me);
    }
}
