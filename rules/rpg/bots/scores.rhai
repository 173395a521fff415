// What a bot takes for a good result. Change these weights to make it bolder or thriftier.
// Scores are in points, and one point is one damage to a lone monster. The weights that vary are in outlook.rhai.

// How well things stand for the heroes.
fn heroes_standing(outlook) {
    let heroes = seats("living hero !was-called-in");
    let magic = heroes.sum("mp") * outlook.magic_worth;
    if outlook.saves {
        for hero in heroes { magic += min(hero.mp, recovery_reserve(hero.max_mp)) * outlook.reserve_worth; }
    }
    life_score(heroes, outlook.saves) * outlook.care / 100 + magic - monsters_score(outlook.prey, outlook.foes)
}

// A hero counts 150 for being alive, and 3 for each point of vitality: 4 within the reserve, and 5 within the last
// quarter. With later battles to come it is 1, 3 and 5, since recovery gives some back.
fn life_score(heroes, saves) {
    let step = if saves { 2 } else { 1 };
    let score = 150 * heroes.len + heroes.sum("hp") * (5 - 2 * step);
    for hero in heroes {
        score += step * (min(hero.hp, recovery_reserve(hero.max_hp)) + min(hero.hp, hero.max_hp / 4));
    }
    score
}

// While the prey lives, so do all the `foes`. So the more they are, the more its vitality counts: twice as much as the
// others'. Each monster counts 15 more, so that a kill beats a wound.
fn monsters_score(prey, foes) {
    let monsters = seats("living monster");
    (monsters.sum("hp") + if prey in monsters { prey.hp } else { 0 }) * (foes + 1) / 4 + 15 * monsters.len
}

// Recovery refills a hero who has two thirds of a stat, so the top third is nearly free to spend.
fn recovery_reserve(most) {
    most * 2 / 3
}

// What an item is worth in the bag, for another day. A use must gain more than this.
fn worth_of_keeping() {
    50
}

// An amount, cut to the chance that the target fails to resist. Of the 100 rolls, those below its resistance save it.
fn if_it_lands(amount, target) {
    (amount * (101 - target.resistance) + 50) / 100
}
