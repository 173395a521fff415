fn shelter(me, target, settings) {
    if settings.dies_instead { target.pend("guard", #{ by: me }); } else { target.pend("protect", #{ by: me }); }
}

// A guard takes one kill that a Doctor could have stopped, unless a Doctor or a jail is there to stop it.
// Nobody takes it over from the guard.
// Ties go by seat: of several guards the lowest steps in first, and takes the lowest attacker's kill.
fn at_dawn(me) {
    for ward in effects("guard").from(me).targets.only("!macho") {
        let blows = ward.effects("kill").from(seats("!strongman") - ward.effects("taken-blow").sources);
        if !ward.effects("jail").is_empty || blows.len <= ward.effects("protect").len { continue; }
        for blow in blows {
            if blow.pierces == true { continue; }
            blow.target = me;
            me.pend("taken-blow", #{ by: blow.by });
            break;
        }
    }
}
