fn strike_back(me, settings) {
    if me.jailed {
        me.acts("lies-in-wait").refund();
        return;
    }
    if settings.survives { shield(me, me, 2, "alert"); }
    me.pend("reaction", #{ at: settings.at, power: power_called(settings.power) });
}

// A reaction comes after tonight's attacks have been declared. Another's reaction is not direct, so it is not answered.
fn commit_reaction(me, reaction) {
    let attacks = me.effects("attack");
    let victims = if reaction.at == "visitors" { guests(me) } else { guests(me) & attacks.having("direct").sources };
    for victim in victims {
        let blow = indirect_attack(me, victim, "trespass");
        blow.power = max(blow.power, reaction.power);
    }
    if victims.is_empty && attacks.is_empty { me.acts("lies-in-wait").refund(); }
}
