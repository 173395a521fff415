fn poison(me, target) {
    let dose = direct_attack(me, target, "poison");
    dose.instead = "poison_victim";
    if me.book { dose.ignores = "heal"; }
}
