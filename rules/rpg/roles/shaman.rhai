// Heals the most hurt monster once it is down to half, for as long as the magic lasts.
fn take_turn(me) {
    let patient = most_hurt_of(seats("living monster"));
    if patient.hp * 2 <= patient.max_hp && "heal" in castable_spells(me) {
        cast(me, "heal", patient);
    } else {
        cast_or_attack(me);
    }
}
