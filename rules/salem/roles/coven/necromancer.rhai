fn ghoul(me, target) {
    let attack = direct_attack(me, target, "ghoul");
    attack.remote = true;
}
