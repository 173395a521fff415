// Ties go by seat: the lowest gets a unique role.
fn remember(me, corpse) {
    if !me.has("living like:amnesiac") { return; }
    let role = corpse.ask("remembered_as") ?? corpse.role;
    let taken = role in option("unique-roles") && exists("living role:" + role);
    if taken || !corpse.has("dead !unrecognizable") {
        me.tell("memory-failed");
        return;
    }
    // The corpse's modifiers come with its role.
    me.change_role(if role == corpse.role { corpse.card() } else { role });
    corpse.trigger("remembered", me);
    announce("role-remembered", #{ role: role });
}

// Remembering is astral, but control sends the Amnesiac to a living player's door.
fn at_orders(me) {
    me.acts("remember").at("living").pend("visit");
}

// Any role is better than none.
fn sensible_remember(me, options) {
    options
}
