fn wins(me, ending) {
    me.alive && ending != "town" && ending != "timeout"
}
