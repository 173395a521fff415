// Cheap tricks: bots that lean on one spell or item, as the options in content/rpg/bots.toml tell them to.

// What `balance` tries: each spell that a hero knows, and each item that the party starts with or can buy.
// Weapons need no trick, since the best is always in hand.
fn bot_tricks() {
    let spells = [];
    for hero in seats("hero") {
        if !hero.actions("cast").is_empty() { spells += spellbook_of(hero); }
    }
    spells.sort();
    spells.dedup();
    let items = [];
    for id in content("item") {
        let item = content("item", id);
        let is_in_reach = party()["inventory." + id] > 0 || item.price > 0;
        if is_in_reach && "weapon" !in item.tags { items.push(id); }
    }
    #{ side: "hero", options: #{ bots_lean_on_spell: spells, bots_lean_on_item: items } }
}

// The move that uses the favourite spell or item, even if a blow is better. It is () if that would do no good, or
// much more on the next turn.
fn leaning_move(me, blow, outlook) {
    let spell = option("bots-lean-on-spell");
    let item = option("bots-lean-on-item");
    if spell == () && item == () { return; }
    // Nothing is kept for later battles.
    outlook = with_standing(outlook + #{ may_spend: true, reserve_worth: 0, item_worth: 0 });
    let moves = [];
    if spell != () && spell in spells_to_try(me, outlook) {
        moves += best_move_with_each(me, "cast", [spell], blow, -1, empty_budget(), outlook);
    }
    if item != () && item in items_to_try(me, outlook) {
        moves += best_move_with_each(me, "use", [item], blow, -1, empty_budget(), outlook);
    }
    // What lasts is taken on trust even if it seems to do nothing, since that may lie beyond the rounds played.
    for move in moves {
        if !move.is_later && (move.gain > 0 || move.rounds > 0) { return move; }
    }
}

// Buying the favourite item, which comes before any other errand, or () if it is not on offer.
fn leaning_errand(choices) {
    let item = option("bots-lean-on-item");
    let plenty = 50; // More than a battle can use.
    if item == () || party().inventory[item] >= plenty { return; }
    for move in choices {
        if move.action == "buy" && move.args[0] == item { return move; }
    }
}
