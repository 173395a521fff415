fn jail(me, target) {
    hold_back(target);
    target.pend("jail", #{ by: me });
}
