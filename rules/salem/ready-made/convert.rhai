// This runs after the night's deaths. Ties go by seat: a bite comes first, and then the lowest who would convert.
fn convert(me, target, settings) {
    let is_out_of_reach = target.defense > 0 || !target.effects("shield|conversion").is_empty;
    if is_out_of_reach || target.has("dead|mafia|coven|vampire") || target.side == me.side {
        notify(listener(me), "conversion-failed");
        return;
    }
    // No Town role could win with the Vampires, or as an independent.
    let role = settings.becomes ?? switch me.side { "vampire" => "vampire", "independent" => "survivor", _ => () };
    let friends = if me.has("mafia|coven|vampire") { me.seats("living ally") } else { listener(me) };
    target.pend("conversion", #{ by: me, joins: me.side, becomes: role, friends: friends });
}

// Conversions land together, so one who is won over tonight still works for their old side.
// This goes by the truth: one who was on that side already, even without knowing it, hears nothing.
fn commit_conversion(target, conversion) {
    target.change_side(conversion.joins);
    if conversion.becomes != () {
        target.shown_role = ();
        target.change_role(conversion.becomes);
    }
    target.tell("side-changed", #{ side: target.side });
    if target.side == conversion.joins { conversion.friends.tell("side-joined", #{ who: target }); }
}
