fn attack(me, target, settings) {
    let blow = direct_attack(me, target, "stranger");
    blow.power = max(blow.power, power_called(settings.power));
    if settings.guilt && !me.zombie { target.pend("conscience", #{ by: me }); }
}

fn on_kill(me, victim) {
    let minds = !victim.effects("conscience").from(me).is_empty;
    if minds && victim != me && victim.side == me.side {
        let guilt = indirect_attack(me, me, "guilt");
        guilt.power = 3;
    }
}
