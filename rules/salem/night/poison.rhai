// Poison takes hold where an attack would kill, and kills the next night.

fn poison_victim(target, attack) {
    target.pend("poison", #{ by: attack.by, curable: attack.ignores != "heal" }).keep();
    notify(target, "poisoned");
}

fn commit_poison(target, poison) {
    poison.cancel();
    if target.has("living !defense") { target.pend("wound", #{ by: poison.by, cause: "poison" }); }
}

fn cure(poisons) {
    if poisons.is_empty { return; }
    notify(poisons.targets, "cured");
    poisons.cancel();
}
