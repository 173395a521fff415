// Attacking, casting and using items, and which of them the menus offer.

fn has_the_turn(me) {
    party().turn == me && !me.has("sits-out|was-called-in")
}

fn has_items(me) {
    !me.inventory.is_empty()
}

fn attack(me, target) {
    let struck = target_after_drawing(me, target);
    announce("attacks", #{ by: me, target: struck, weapon: me.weapon });
    let weapon = content("item", me.weapon);
    let reached = all_reached_by(weapon, struck);
    unleash(me, struck, weapon);
    for character in reached { answer_the_attack(character, me); }
}

fn cast(me, id, target) {
    let spell = content("spell", id);
    me.mp -= cost_for(me, spell);
    let struck = if spell.whole_side { target } else { target_after_drawing(me, target) };
    announce("casts", #{ by: me, spell: id, target: struck });
    unleash(me, struck, spell);
    call_roles_in(me, spell.calls_in);
}

fn cost_for(me, spell) {
    -after_stat_hook(me, "mp", -spell.cost, #{ kind: "cost", id: spell.id })
}

// A weapon is equipped by a hero, and thrown at a monster.
fn use_item(me, id, target) {
    let item = content("item", id);
    stock(id, -1);
    if "weapon" in item.tags && target.has("hero") {
        announce("equips", #{ who: target, weapon: id, old: target.weapon });
        stock(target.weapon, 1);
        target.weapon = id;
    } else {
        announce("uses", #{ by: me, item: id, target: target });
        unleash(me, target, item);
        call_roles_in(me, item.calls_in);
    }
}

// The rest goes on afterwards, unless the item killed the last hero.
fn use_at_rest(me, id, target) {
    use_item(if content("item", id, "target") == "self" { target } else { me }, id, target);
    settle_lives();
    if exists("living hero") { go_to("rest"); } else { go_to("game-over"); }
}

// Puts items in the inventory, or takes them out.
fn stock(id, amount) {
    let party = party();
    party["inventory." + id] += amount;
}

// ---- What the menus offer

// A character with no list of `spells` knows all that are dealt.
fn spellbook_of(character) {
    if character.spells.is_empty() { dealt_entries("spell") } else { character.spells }
}

// The ids of the items or the spells, but for those with `dealt = false`.
fn dealt_entries(kind) {
    let ids = [];
    for id in content(kind) {
        if content(kind, id, "dealt") { ids.push(id); }
    }
    ids
}

// A stat hook may change a cost, and anything else besides, so it is asked on a copy of the game.
fn castable_spells(me) {
    if stat_hook_of(me) == () { spells_within_reach(me) } else { me.foresee("spells_within_reach") ?? [] }
}

fn spells_within_reach(me) {
    let is_hooked = stat_hook_of(me) != ();
    let ids = [];
    for id in spellbook_of(me) {
        let cost = if is_hooked { cost_for(me, content("spell", id)) } else { content("spell", id, "cost") };
        if cost <= me.mp && !spell_targets(me, id).is_empty { ids.push(id); }
    }
    ids
}

fn usable_items(me) {
    let ids = [];
    for id in party().inventory.keys() {
        if !item_targets(me, id).is_empty { ids.push(id); }
    }
    ids
}

fn spell_targets(me, id) {
    targets_open_to(me, content("spell", id))
}

// At rest, any hero may be an item's own user. A helper would leave with a weapon that it was handed.
fn item_targets(me, id) {
    let item = content("item", id);
    if item.target == "self" && me == party() { return seats("living hero"); }
    let targets = targets_open_to(me, item);
    if "weapon" in item.tags { targets - "hero was-called-in" } else { targets }
}

fn targets_open_to(me, entry) {
    if is_only_for_its_user(entry) {
        let is_idle = does_nothing_but_call(entry) && roles_that_would_come(me, entry.calls_in).is_empty();
        return if is_idle { seats("nobody") } else { me.seats("self hero|monster") };
    }
    let out_of_reach = if entry.whole_side { seats("nobody") } else { opposing_seats(me) - opponents_in_reach(me) };
    targets_of(entry) - out_of_reach
}

fn is_only_for_its_user(entry) {
    entry.target == "self" || (!entry.calls_in.is_empty() && does_nothing_but_call(entry))
}

fn targets_of(entry) {
    if entry.target == "dead" { seats("dead hero|monster") } else { seats("living hero|monster") }
}

// Menus list these seats first.
fn spell_is_for(me, id) { entry_is_for(content("spell", id)) }
fn item_is_for(me, id) { entry_is_for(content("item", id)) }

// At rest, those for whom the item would do something.
fn heroes_with_a_use_for(party, id) {
    let item = content("item", id);
    let heroes = seats("nobody");
    for hero in seats("hero") {
        if "weapon" in item.tags || would_affect(item, hero) { heroes += hero; }
    }
    heroes
}

// A weapon does harm, but is more often handed to a hero than thrown.
fn entry_is_for(entry) {
    if is_harmful_entry(entry) && "weapon" !in entry.tags { seats("monster") } else { seats("hero") }
}
