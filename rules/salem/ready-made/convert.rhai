// This runs after the night's deaths.
fn convert(me, target, settings) {
    let is_protected = target.defense > 0 || !target.effects("shield").is_empty;
    if is_protected || target.has("dead|mafia|coven|vampire") || target.side == me.side {
        notify(listener(me), "conversion-failed");
        return;
    }
    // No Town role could win with the Vampires, or as an independent.
    let role = settings.becomes ?? switch me.side { "vampire" => "vampire", "independent" => "survivor", _ => () };
    target.change_side(me.side);
    if role != () {
        target.shown_role = ();
        target.change_role(role);
    }
    target.tell("side-changed", #{ side: target.side });
    if target.side != me.side { return; }
    let told = if me.has("mafia|coven|vampire") { me.seats("living ally") - target } else { listener(me) };
    told.tell("side-joined", #{ who: target });
}
