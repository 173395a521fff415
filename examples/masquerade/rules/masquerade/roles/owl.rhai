fn at_dawn(me) {
    me.last_seen = me.mask;
    me.tell("own-seen", #{ role: me.mask });
}
