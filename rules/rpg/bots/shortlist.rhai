// Trials take time, so a bot uses an entry's data to skip those that are sure to be of no use.

// Whether an entry does only what its data says. One with a script of your own may do anything, so it is always tried.
fn is_known_by_its_data(entry) {
    let script = entry.script;
    script == () || script in ["percentage", "siphon", "resurrect", "inflict", "cleanse"]
}

// False if it only moves vitality or magic, so that the rounds after it need no trial.
fn has_lasting_effect(entry) {
    if entry.script != () && entry.script !in ["percentage", "siphon", "resurrect"] { return true; }
    for stat in entry.effect.keys() {
        if stat !in ["hp", "mp", "max-hp", "max-mp"] { return true; }
    }
    false
}

// Most harm is the same to any monster, so the others need a trial only if the weakest shrugs it off.
fn is_same_to_any_monster(entry) {
    entry.whole_side || (entry.element == () && entry.script != "percentage" && is_known_by_its_data(entry))
}

// Out of danger, what is being saved is not tried if its data shows that it is weak.
fn is_worth_spending(entry, outlook) {
    if outlook.is_pressing || !is_known_by_its_data(entry) || has_damage_range(entry) { return true; }
    best_aim(entry, outlook.prey, outlook.patient).worth > worth_of_keeping()
}

// Whom the entry is best aimed at, and roughly how many points that is worth.
fn best_aim(entry, prey, patient) {
    // A revival is worth 50 more than the vitality that it gives.
    if entry.target == "dead" {
        let fallen = seats("dead hero").first;
        return #{ target: fallen, worth: if fallen == () { 0 } else { 50 + swing(entry, fallen) } };
    }
    let harm = -swing(entry, prey);
    if harm > 0 {
        let reach = if entry.whole_side { count("living monster") } else { 1 };
        return #{ target: prey, worth: min(harm, prey.hp) * reach };
    }
    // A cure waits until a hero is down to half. It then counts double, or triple if it reaches them all.
    if patient.hp * 2 > patient.max_hp { return #{ worth: 0 }; }
    let weight = if entry.whole_side { 3 } else { 2 };
    #{ target: patient, worth: min(swing(entry, patient), patient.max_hp - patient.hp) * weight }
}

// The seats to try an entry on. Adding a seat to `nobody` makes a set of just that seat.
fn worth_aiming_at(entry, prey, patient) {
    if entry.target == "dead" { return seats("dead hero"); }
    if !is_known_by_its_data(entry) { return seats("living hero|monster"); }
    // A siphon needs a monster that has something to take.
    if entry.script == "siphon" && entry.effect.is_empty() { return seats("living monster").only(entry.params.stat); }

    let nobody = seats("nobody");
    if entry.script == "inflict" && would_only_restart(prey, entry.params.condition) { return nobody; }
    if is_harmful_entry(entry) {
        return if entry.script == "inflict" { nobody + prey } else { seats("living monster") };
    }

    // What neither harms nor heals may help any hero. For a whole side, one stands for all.
    if swing(entry, prey) <= 0 { return if entry.whole_side { nobody + patient } else { seats("living hero") }; }

    // A cure is for a hero below 75% of their vitality.
    // One with no script is tried on the prey too, since a pack may have healing harm the undead.
    let hurt = if percent_hp_left(patient) < 75 { nobody + patient } else { nobody };
    if entry.script == () { hurt + prey } else { hurt }
}

// Whether casting the condition again would only start it over.
fn would_only_restart(character, id) {
    character["conditions." + id] > 0 && content("condition", id, "stacks") == 1
}
