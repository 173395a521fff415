fn overhear(me, pair) {
    me.tell("overheard", #{ pair: pair, evil: pair.only("mafia").len });
}
