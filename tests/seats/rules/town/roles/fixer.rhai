fn equip(me, target) {
    target.grant("infect");
    target.grant("bite");
}
