fn swap(me, target, second) {
    effects().swap(target, second);
}
