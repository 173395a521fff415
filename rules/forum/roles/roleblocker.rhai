fn block(me, target) {
    hold_back(target);
}
