// What happens to a change before it reaches a stat: power, elements, armour, and then the `stat-hook`.
//
// All of these depend on the change's cause, which is a map:
//   kind          "weapon", "item", "spell", "condition", "cost", "recovery", "growth" or "phase"
//   id            the item, spell, condition or battle phase, if there is one
//   element       its element, if it has one
//   by            the character that it comes from, if any
//   origin        for a condition, the cause that began it
//   past_armour   true if this blow has met the target's armour already

// Makes this the cause of the changes that follow. Gives the one before, to put back afterwards.
// The party holds it so that a spell's own script can just call `change(target, stat, amount)`, and still get
// its element, its caster's power and its row in the reports.
fn swap_cause(next) {
    let party = party();
    let before = party.cause;
    party.cause = next;
    before
}

// The cause of all that an item or a spell does when `user` uses it.
fn cause_of_use(user, entry) {
    let is_spell = "cost" in entry;
    let kind = if is_spell { "spell" } else if "weapon" in entry.tags { "weapon" } else { "item" };
    #{ kind: kind, id: entry.id, element: entry.element, by: user }
}

// The amount by which a stat is really asked to change.
fn adjusted_amount(target, stat, amount) {
    amount = held_amount(amount);
    if stat == "hp" && amount < 0 { amount = -after_defences(target, -amount, party().cause); }
    if stat_hook_of(target) == () { amount } else { after_stat_hook(target, stat, amount, party().cause) }
}

// The harm that gets through. It is below 0 if the target absorbs it.
fn after_defences(target, harm, cause) {
    let by = cause.get("by");
    if by != () && cause.kind != "condition" { harm = harm * (100 + by.power) / 100; }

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

    let meets_armour = target.armour > 0 && cause.get("kind") == "weapon" && cause.get("past_armour") != true;
    if meets_armour && harm > 0 { harm = max(harm - target.armour, 1); }

    // On a bot's copy, nobody resists. A blow is cut to its chance instead.
    let is_averaged = party().averages_blows && by != () && cause.kind != "condition" && by.side != target.side;
    if is_averaged { if_it_lands(harm, target) } else { harm }
}

// The party's `stat-hook` is everyone's, but for those who name their own.
fn stat_hook_of(character) {
    character.stat_hook ?? party().stat_hook
}

// The amount as the `stat-hook` would have it. The hook gets () for what the cause leaves out.
fn after_stat_hook(target, stat, amount, cause) {
    let hook = stat_hook_of(target);
    if hook == () { return amount; }

    let answer = target.ask(hook, stat, amount, #{ kind: (), id: (), element: (), by: () } + cause);
    if type_of(answer) != "i64" {
        throw #{
            en: `the stat-hook must be a function ${hook}(target, stat, amount, cause) that gives a whole number`,
            es: `el stat-hook debe ser una función ${hook}(target, stat, amount, cause) que dé un número entero`,
        };
    }
    held_amount(answer)
}
