// What a bot takes for a good result. Change these weights to make it bolder or thriftier.
// Scores are in points, and one point is one damage to a monster.

// How well things stand for the heroes. With `saves`, magic is kept for later battles.
fn heroes_standing(saves) {
    let score = 0;
    for hero in seats("living hero") {
        // A hero is worth 150 for being alive, and 1 for each point of vitality and of magic.
        let hp = hero.hp;
        score += 150 + hp + hero.mp;
        // Vitality is worth 2 more within the reserve, and 2 more again within the last quarter.
        score += 2 * min(hp, recovery_reserve(hero.max_hp)) + 2 * min(hp, hero.max_hp / 4);
        // Magic within the reserve is worth 7 more, which is more than an ordinary spell gets for it.
        if saves { score += 7 * min(hero.mp, recovery_reserve(hero.max_mp)); }
    }
    // A monster counts for its vitality and 30 more, so that a kill beats a wound.
    let monsters = seats("living monster");
    score - monsters.sum("hp") - 30 * monsters.len
}

// Recovery refills a hero who has two thirds of a stat, so the top third is nearly free to spend.
fn recovery_reserve(most) {
    most * 2 / 3
}

// What an item is worth in the bag, for another day. A use must gain more than this.
fn worth_of_keeping() {
    50
}

// A gain, cut to the chance that the target fails to resist. Of the 100 rolls, those below its resistance save it.
fn if_it_lands(gain, target) {
    gain * (101 - target.resistance) / 100
}

// What a gain on this target is worth in battle. A monster may resist it.
// Harm to any monster but the prey counts for three quarters, so that the heroes finish one before the next.
fn worth_against(gain, target, prey) {
    if gain < 0 || !target.has("monster") { return gain; }
    if_it_lands(if target == prey { gain } else { gain * 3 / 4 }, target)
}
