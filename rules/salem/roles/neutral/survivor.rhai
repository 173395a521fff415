fn wins(me, ending) {
    me.alive
}
