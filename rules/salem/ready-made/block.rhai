fn hold(me, target, settings) {
    distract(me, target);
    if settings.shields { shield(me, target, 2, "captor"); }
}
