// Ties go by seat: the lowest gets a unique role.
fn remember(me, corpse) {
    if !me.has("living like:amnesiac") { return; }
    let card = card_remembered_from(corpse);
    let role = without_modifiers(card);
    let taken = role in option("unique-roles") && exists("living role:" + role);
    if taken || !corpse.has("dead !unrecognizable") {
        me.tell("memory-failed");
        return;
    }
    me.change_role(card);
    corpse.trigger("remembered", me);
    announce("role-remembered", #{ role: without_modifiers(me.believed_card()) });
}

// The corpse's modifiers come with its role. So does a false belief, unless the body has given it away.
// The Amnesiac then gets the believed role, for real.
fn card_remembered_from(corpse) {
    let role = corpse.ask("remembered_as") ?? corpse.role;
    if role != corpse.role { role } else if corpse.shown_role == role { corpse.believed_card() } else { corpse.card() }
}

fn without_modifiers(card) {
    card.split("+")[0]
}

// Remembering is astral, but control sends the Amnesiac to a living player's door.
fn at_orders(me) {
    me.acts("remember").at("living").pend("visit");
}

// Any role is better than none.
fn sensible_remember(me, options) {
    options
}
