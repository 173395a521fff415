// How a battle stands, as a hero's bot sees it.

// An outlook is a map:
//   prey            the monster to finish first
//   foes            how many monsters there are
//   patient         the hero who is most hurt
//   rounds          roughly how many are left
//   own_turns       how many more this hero can count on having, since magic that is kept too long is lost
//   saves           whether there are later battles to keep magic and items for
//   may_spend       whether to try what is being kept all the same: in danger, or on a prey that is still unhurt
//   care            the points that 100 of `life_score` are worth
//   magic_worth     the points that one of magic is worth
//   reserve_worth   the points that it is worth besides, if recovery would not give it back
//   item_worth      the points that an item is worth in the bag
//   standing        `heroes_standing` as things are
fn battle_outlook(me) {
    let heroes = seats("living hero !was-called-in");
    let monsters = seats("living monster");
    let saves = !is_final_battle(party().battles_won + 1);
    let life = max(life_score(heroes, saves), 1);
    let prey = chosen_prey(me, life);
    let patient = most_hurt_of(heroes);
    let dealt = blows_in_a_round(seats("living hero"), prey);
    let middling_hero = heroes.ranked("resistance")[heroes.len / 2];
    let taken = blows_in_a_round(monsters, middling_hero);
    let rounds = 1 + monsters.sum("hp") / max(dealt, 12 * heroes.len);
    // The more a party is hurt, the less it keeps for later.
    let thrift = if saves { min(150 * heroes.sum("hp") / max(seats("hero").sum("max-hp"), 1), 100) } else { 0 };
    with_standing(#{
        prey: prey,
        foes: monsters.len,
        patient: patient,
        rounds: rounds,
        own_turns: min(rounds - 1, me.hp * heroes.len / taken) * 3 / 4,
        saves: saves,
        may_spend: !saves || patient.hp * 2 <= patient.max_hp || exists("dead hero") || prey.hp == prey.max_hp,
        care: care_for_life(100 * monsters_score(prey, monsters.len) / life, dealt, taken, saves),
        magic_worth: if saves { 1 } else if rounds > 1 { 2 } else { 0 },
        reserve_worth: 7 * thrift / 100,
        item_worth: worth_of_keeping() * thrift / 100,
    })
}

// Roughly what the weapons of some characters do to this target in a round. It is at least 1.
fn blows_in_a_round(characters, target) {
    let harm = 0;
    for character in characters {
        harm -= swing(content("item", character.weapon), target) * (100 + character.power) / 100 + target.armour;
    }
    max(if_it_lands(held_amount(harm), target), 1)
}

// A battle is a race. Vitality buys time, and so is worth what the heroes deal while they lose it.
// Weapons do not tell all, so it is never worth much more than if the two sides were level, which `if_level` gives.
// With later battles to come, it is worth something however easy this one is.
fn care_for_life(if_level, dealt, taken, saves) {
    // The weights of scores.rhai are worked in: (foes + 1) / 2 for the prey, and 5 for the vitality of a hurt hero.
    let by_pace = 100 * dealt * (count("living monster") + 1) / (2 * 5 * taken);
    let care = if saves { max(min(by_pace, if_level * 6 / 10), 90) } else { max(min(by_pace, if_level * 3 / 2), 10) };
    min(care, 1000)
}

fn with_standing(outlook) {
    outlook + #{ standing: heroes_standing(outlook) }
}

// The weakest monster, as a rule. Once any has been summoned, it may be wiser to go for whoever brings them.
// A weak bot strikes at random, and a strong one always plays each choice out.
fn chosen_prey(me, life) {
    let in_reach = monsters_open_to(me);
    if in_reach.len == 1 { return in_reach.first; }
    if bot_skill() == "weak" { return pick("monster-target", in_reach); }
    let best = in_reach.least("hp").first;
    let first_monsters = party().lined_up_monsters;
    let rivals = (in_reach & first_monsters) - best;
    if rivals.is_empty || (bot_skill() != "strong" && (in_reach - first_monsters).is_empty) { return best; }

    let care = min(100 * seats("living monster").sum("hp") / life, 1000);
    let most = me.foresee("score_of_hunting", best, care);
    let toughest_first = rivals.ranked("hp");
    toughest_first.truncate(3);
    for monster in toughest_first {
        if monster.role == best.role { continue; }
        let score = me.foresee("score_of_hunting", monster, care);
        if score != () && most != () && score > most { best = monster; most = score; }
    }
    best
}

// Those that the hero's menu offers to attack, or if it offers none, all.
fn monsters_open_to(me) {
    let monsters = seats("living monster");
    if monsters.len == 1 { return monsters; }
    let open = seats("nobody");
    for move in me.choices("attack") {
        if move.args.len == 1 && move.args[0] in monsters { open += move.args[0]; }
    }
    if open.is_empty { monsters } else { open }
}

// How things stand after up to nine rounds in which the heroes go for this monster first.
fn score_of_hunting(me, prey, care) {
    average_the_blows();
    for round in 0..9 {
        assume("monster-target", round % 3 * 50);
        if !play_a_round((), prey) { return; }
    }
    life_score(seats("living hero !was-called-in"), false) * care / 100 - seats("living monster").sum("hp")
}
