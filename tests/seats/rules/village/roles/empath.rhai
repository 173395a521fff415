fn at_dawn(me) {
    me.tell("sensed", #{ count: count("living mafia") });
    for other in me.seats("living other") { other.can_speak = false; }
}
