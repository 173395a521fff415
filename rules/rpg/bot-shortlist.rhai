// Trials take time, so a bot uses an entry's data to skip those that are sure to be of no use.

// Whether an entry with this script does only what its data says.
fn is_plain(script) {
    script == () || script in ["percentage", "siphon", "resurrect", "inflict", "cleanse"]
}

// False if it only moves vitality or magic, so that the rounds after it need no trial.
fn may_last(script, effect) {
    if script != () && script !in ["percentage", "siphon", "resurrect"] { return true; }
    for stat in effect.keys() {
        if stat !in ["hp", "mp", "max-hp", "max-mp"] { return true; }
    }
    false
}

// Out of danger, what is being saved is not tried if its data shows that it is weak.
fn is_worth_spending(entry, outlook) {
    if outlook.is_pressing || !is_plain(entry.script) || has_damage_range(entry) { return true; }
    best_aim(entry, outlook.prey, outlook.patient).worth > worth_of_keeping()
}

// An entry whose data says nothing is tried on everyone.
fn worth_aiming_at(entry, prey, patient) {
    if entry.target == "dead" { return seats("dead hero"); }
    if !is_plain(entry.script) { return seats("living hero|monster"); }
    if entry.script == "siphon" && entry.effect.is_empty() { return seats("living monster").only(entry.params.stat); }
    let only_prey = seats("nobody") + prey;
    if entry.script == "inflict" && is_under(prey, entry.params.condition) { return seats("nobody"); }
    if is_harmful(entry) { return if entry.script == "inflict" { only_prey } else { seats("living monster") }; }
    if swing(entry, prey) <= 0 { return if entry.whole_side { seats("nobody") + patient } else { seats("living hero") }; }
    // A cure may harm a monster, if a script says so.
    let hurt = if percent_left(patient) < 75 { patient };
    if entry.script == () { only_prey + hurt } else { seats("nobody") + hurt }
}

// Whether casting the condition again would only start it over.
fn is_under(character, id) {
    character["conditions." + id] > 0 && content("condition", id).stacks == 1
}
