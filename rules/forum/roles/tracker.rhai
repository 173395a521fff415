fn track(me, target) {
    tell_trail(me, target);
}
