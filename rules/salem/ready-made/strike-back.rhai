fn strike_back(me, settings) {
    if me.jailed { return; }
    if settings.survives { shield(me, me, 2, "alert"); }
    me.pend("reaction", #{ at: settings.at });
}

// A reaction comes after tonight's attacks have been declared.
fn commit_reaction(me, reaction) {
    let attackers = me.effects("attack").sources;
    attack_all(me, if reaction.at == "visitors" { guests(me) } else { guests(me) & attackers }, "trespass");
}
