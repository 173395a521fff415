// Effects that a table of changes cannot express. An item or a spell names one as its `script`.
// Each runs once for every character who was reached and did not resist.

// Changes `stat` by `percent` of its current value, rounded away from zero.
fn percentage(user, target, params) {
    change(target, params.stat, share(target[params.stat], params.percent));
}

// `percent` of `value`. Adding 99 before dividing rounds it away from zero.
fn share(value, percent) {
    (abs(value * percent) + 99) / 100 * sign(value * percent)
}

// Takes up to `amount` of `stat`, and gives the user `percent` of what was taken.
fn siphon(user, target, params) {
    let taken = -change(target, params.stat, -params.amount);
    if taken > 0 && user.has("living hero|monster") {
        change(user, params.stat, taken * params.percent / 100);
    }
}

// Brings the target back with `percent` of their maximum vitality.
fn resurrect(user, target, params) {
    change(target, "hp", max(target.max_hp * params.percent / 100, 1));
}

// Puts the target under `condition` for `turns` of their own turns.
fn inflict(user, target, params) {
    if target.alive { begin_condition(target, params.condition, params.turns); }
}

// Ends the target's conditions that have `tag`.
fn cleanse(user, target, params) {
    for id in conditions_tagged(target, params.tag) { wear_off(target, id); }
}

// The parameters that `check` requires of the entries that use each script.
fn script_params() {
    #{
        percentage: ["stat", "percent"],
        siphon: ["stat", "amount", "percent"],
        resurrect: ["percent"],
        inflict: ["condition", "turns"],
        cleanse: ["tag"],
    }
}
