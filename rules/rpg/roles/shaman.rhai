// Heals the weakest monster when it is down to half, for as long as the magic lasts.
fn take_turn(me) {
    let patient = seats("living monster").least("hp").first;
    if patient.hp * 2 <= patient.max_hp && "heal" in castable_spells(me) {
        cast(me, "heal", patient);
    } else {
        attack_at_random(me);
    }
}
