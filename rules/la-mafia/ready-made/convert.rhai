fn convert(me, target, settings) {
    target.pend("conversion", #{ by: me, joins: me.side, becomes: settings.becomes });
}

fn commit_conversion(target, conversion) {
    if !target.alive || target.side == conversion.joins { return; }
    // A Mafia's role stays with the Mafia: on any other side, its menu would show who that side is.
    let role = conversion.becomes ?? if target.has("mafia") { "civil" };
    if role != () {
        target.change_role(role);
        target.tell("role-changed", #{ role: role });
    }
    if !target.has("mafia") { target.change_side(conversion.joins); }
    target.tell("side-changed", #{ side: target.side });
    if target.has("mafia") {
        seats("mafia").tell("joined-mafia", #{ who: target, members: seats("living mafia") });
    }
}
