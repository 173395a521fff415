fn convert(me, target, settings) {
    target.pend("conversion", for_survivors(#{ by: me, joins: me.side, becomes: settings.becomes }));
}

// This goes by the truth: one who is on that side already, even without knowing it, hears nothing.
// Ties go by seat: of several who would convert one player, the lowest does.
fn commit_conversion(target, conversion) {
    if target.side == conversion.joins { return; }
    target.effects("conversion").cancel();

    // A Mafia's role stays with the Mafia: on any other side, its menu would show who that side is.
    let role = conversion.becomes ?? if target.has("mafia") { role_of_defectors() };
    target.change_side(conversion.joins);
    if role != () {
        target.shown_role = ();
        target.change_role(role);
        target.tell("role-changed", #{ role: target.believed_card() });
    }
    target.tell("side-changed", #{ side: target.side });
    target.trigger("joined");
}
