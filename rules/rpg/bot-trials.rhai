// How a bot scores a position, and what it learns by trying a move. Everything here runs on a copy of the game.
// Scores are in points of damage to a monster.

// Every blow lands, for its average. The chance of resisting is weighed afterwards, by `if_it_lands`.
fn assume_the_usual() {
    assume("resist", 100);
    assume("damage-range", 50);
}

fn if_it_lands(gain, target) {
    gain * (101 - target.resistance) / 100
}

// Recovery refills a hero who has two thirds of a stat, so the top third is nearly free to spend.
fn reserve_of(most) {
    most * 2 / 3
}

// What an item is worth in the bag, for another day.
fn worth_of_keeping() { 50 }

// How well things stand for the heroes. With `saves`, magic is kept for later battles.
fn standing(saves) {
    let score = 0;
    for hero in seats("living hero") {
        let hp = hero.hp;
        score += 150 + hp + 2 * min(hp, reserve_of(hero.max_hp)) + 2 * min(hp, hero.max_hp / 4) + hero.mp;
        if saves { score += 7 * min(hero.mp, reserve_of(hero.max_mp)); }
    }
    let living = seats("living monster");
    score - living.sum("hp") - 30 * living.len
}

// What a move gains at once, or () if it cannot be made.
fn gain_now(me, action, args, saves) {
    let before = standing(saves);
    if me.attempt(action, args) { standing(saves) - before }
}

// The same, and what it goes on doing for the target in the next `rounds`.
fn gain_over_time(me, action, args, saves, over) {
    let target = over.target;
    let usual = round_ahead(target);
    let had = target.conditions;
    let gain = gain_now(me, action, args, saves);
    if gain == () { return; }

    let rounds = over.rounds;
    for id in target.conditions.keys() {
        let turns = target["conditions." + id];
        if turns != had.get(id) { rounds = min(rounds, turns); }
    }
    gain + (round_ahead(target) - usual) * rounds * over.reach
}

// A round that cannot be played on the copy counts for nothing.
fn round_ahead(character) {
    character.foresee("next_round") ?? 0
}

// What one round brings the heroes through this character: its conditions act, it strikes, and it is struck.
fn next_round(character) {
    let foes = character.seats("living hero|monster !ally");
    let foe = foes.least("hp").first;
    if !character.alive || foe == () { return 0; }
    // Heroes all go for one monster, while monsters share the heroes out.
    let attention = if character.has("monster") { 100 * foes.len } else { 100 * foes.len / count("living hero") };

    let start = standing(false);
    tick_conditions(character);
    let ticked = standing(false);
    if character.has("living monster") { character.ask("take_turn"); } else if character.alive { attack(character, foe); }
    run_reactions();
    let struck = standing(false);
    if character.alive && foe.alive { attack(foe, character); }
    run_reactions();
    ticked - start + if_it_lands(struck - ticked, foe) + if_it_lands(standing(false) - struck, character) * attention / 100
}

// What using an item or a spell gains, or () if it cannot be used.
fn gain_from_entry(me, action, args, entry, outlook) {
    if !may_last(entry.script, entry.effect) || outlook.rounds < 2 {
        return me.foresee("gain_now", action, args, outlook.saves);
    }
    let target = args[1];
    let reach = if entry.whole_side { target.seats("living ally").len } else { 1 };
    me.foresee("gain_over_time", action, args, outlook.saves, #{ target: target, rounds: outlook.rounds, reach: reach })
}
