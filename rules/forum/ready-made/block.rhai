fn hold(me, target, settings) {
    hold_back(target);
    if settings.shields { target.pend("jail", #{ by: me }); }
}
