fn follow(me, target) {
    tell_trail(me, target);
}
