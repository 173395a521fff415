fn feel(me) {
    me.tell("felt", #{ evil: me.seats("neighbour mafia").len });
}
