fn at_sense(me) {
    sense(me, me.seats("neighbour"));
}
