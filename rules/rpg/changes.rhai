// What happens to a change before it reaches a stat: power, elements, armour, and then the pack's `stat-hook`.
//
// A cause is a map. Its `kind` is "weapon", "item", "spell", "condition", "cost", "recovery" or "growth".
// It may also have an entry's `id`, its `element`, and the character that it comes `by`.

// Makes this the cause of the changes that follow. Gives the one before, to put back afterwards.
fn swap_cause(next) {
    let party = party();
    let before = party.cause;
    party.cause = next;
    before
}

fn begin_use(user, entry) {
    let kind = if "cost" in entry { "spell" } else if "weapon" in (entry.get("tags") ?? []) { "weapon" } else { "item" };
    let use_of_it = #{ kind: kind, id: entry.get("id"), element: entry.get("element"), by: user };
    report_use(use_of_it, entry.get("cost") ?? 0);
    swap_cause(use_of_it)
}

// The amount by which a stat is really asked to change.
fn adjusted(target, stat, amount) {
    let party = party();
    if stat == "hp" && amount < 0 { amount = -after_defences(target, -amount, party.cause); }
    if party.stat_hook == () { return amount; }

    let whole_cause = #{ kind: (), id: (), element: (), by: () } + party.cause;
    let answer = target.ask(party.stat_hook, stat, amount, whole_cause);
    if type_of(answer) != "i64" {
        throw #{
            en: `the stat-hook must be a function ${party.stat_hook}(target, stat, amount, cause) that gives a whole number`,
            es: `el stat-hook debe ser una función ${party.stat_hook}(target, stat, amount, cause) que dé un número entero`,
        };
    }
    answer
}

// The same, for a change that no weapon, item, spell or condition makes.
fn adjusted_for(kind, id, target, stat, amount) {
    if party().stat_hook == () { return amount; }
    let outer = swap_cause(#{ kind: kind, id: id });
    amount = adjusted(target, stat, amount);
    swap_cause(outer);
    amount
}

// The harm that gets through. It is below 0 if the target absorbs it.
fn after_defences(target, harm, cause) {
    let by = cause.get("by");
    if by != () && by.power > 0 && cause.kind != "condition" { harm += harm / 100 * by.power + harm % 100 * by.power / 100; }

    let element = cause.get("element");
    if element != () {
        if element in target.absorbs {
            announce("absorbs-it", #{ who: target, element: element });
            return -harm;
        }
        if element in target.weak_to {
            announce("is-weak", #{ who: target, element: element });
            harm *= 2;
        }
        if element in target.resistant_to { harm /= 2; }
    }
    if target.armour > 0 && cause.get("kind") == "weapon" { max(harm - target.armour, 1) } else { harm }
}

fn has_damage_range(entry) {
    let range = entry.get("damage");
    type_of(range) == "array" && !range.is_empty()
}

fn roll_damage(target, entry) {
    if has_damage_range(entry) { change(target, "hp", -roll("damage-range", entry.damage[0], entry.damage[1])); }
}

// An `effect` or a `boost` can change these too.
fn stats_without_maxima() {
    ["armour", "power"]
}

fn audit_damage_ranges() {
    for kind in ["item", "spell"] {
        for id in content(kind) {
            let range = content(kind, id).damage;
            if !range.is_empty() && (range.len != 2 || range[0] < 0 || range[0] > range[1]) {
                fault(kind, id, #{
                    en: "`damage` is the least and the most that it deals, such as [20, 30]",
                    es: "`damage` es el daño mínimo y el máximo, como [20, 30]",
                });
            }
        }
    }
}
