fn watch(me, target) {
    tell_visitors(me, target);
}
