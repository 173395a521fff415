fn douse(me, target) {
    target.doused = true;
    target.pend("dousing", #{ by: me });
    me.soaked += target;
    if target.has("arsonist") { notify(target, "doused"); }
}

fn ignite(me) {
    attack_all(me, seats("living doused"), "fire");
}

fn at_orders(me) {
    if is_idle(me) { me.pend("cleansing"); }
}

fn commit_cleansing(me, washing) {
    if me.doused { me.tell("washed"); }
    me.doused = false;
    me.soaked -= me;
}

fn at_mark(me) {
    for guest in guests(me) { douse(me, guest); }
    if me.captor != () { douse(me, me.captor); }
}

fn sensible_ignite(me, options) {
    let fuel = me.soaked.only("living").len;
    fuel >= 3 || fuel * 2 >= count("living") - 1
}

fn sensible_douse(me, options) {
    options - me.soaked
}
