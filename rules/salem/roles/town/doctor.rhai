fn self_heal(me) {
    heal_quietly(me, me);
}
