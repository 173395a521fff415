fn open_fire(me, target, settings) {
    announce("shot-fired", #{ by: me, who: target });
    if withstands_day_shot(target, me) {
        announce("shot-withstood", #{ who: target });
        return;
    }
    let is_guilty = settings.guilt && target.side == me.side;
    kill_by_day(if is_guilty { target + me } else { target.seats("self") });
}
