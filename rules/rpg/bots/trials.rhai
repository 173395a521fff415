// What a bot learns by trying a move. Everything here runs on a copy of the game, and gives points: see scores.rhai.

// Every blow lands, for its average. The chance of resisting is weighed afterwards, by `if_it_lands`.
fn assume_the_usual() {
    assume("resist", 100);      // The highest roll, which nobody resists.
    assume("damage-range", 50); // Halfway through the range.
}

// What using an item or a spell gains, or () if it cannot be used. `args` are its id and its target.
fn gain_from_entry(me, action, args, entry, outlook) {
    let is_last_round = outlook.rounds < 2;
    if is_last_round || !has_lasting_effect(entry) { return me.foresee("gain_now", action, args, outlook.saves); }
    let target = args[1];
    let reach = if entry.whole_side { target.seats("living ally").len } else { 1 };
    let over = #{ target: target, rounds: outlook.rounds, reach: reach };
    me.foresee("gain_over_time", action, args, outlook.saves, over)
}

// What a move gains at once, or () if it cannot be made.
fn gain_now(me, action, args, saves) {
    let before = heroes_standing(saves);
    if me.attempt(action, args) { heroes_standing(saves) - before }
}

// The same, and what it goes on doing afterwards. `over` is a map:
//   target   the character whose next round is played, before the move and after it
//   rounds   how many rounds the difference counts for, unless the move's condition ends sooner
//   reach    how many characters gain as much as the target
fn gain_over_time(me, action, args, saves, over) {
    let target = over.target;
    let usual = worth_of_round(target);
    let had = target.conditions;
    let gain = gain_now(me, action, args, saves);
    if gain == () { return; }

    let rounds = over.rounds;
    for id in target.conditions.keys() {
        let turns = target["conditions." + id];
        if turns != had.get(id) { rounds = min(rounds, turns); }
    }
    gain + (worth_of_round(target) - usual) * rounds * over.reach
}

// The same as `play_trial_round`, on a further copy. A round that cannot be played there counts for nothing.
fn worth_of_round(character) {
    character.foresee("play_trial_round") ?? 0
}

// What one round brings the heroes through this character: its conditions act, it strikes, and it is struck.
fn play_trial_round(character) {
    let foes = character.seats("living hero|monster !ally");
    let foe = foes.least("hp").first;
    if !character.alive || foe == () { return 0; }
    // The blows that it can expect in a round, as a percentage of one.
    // Heroes all go for one monster, while monsters share the heroes out.
    let attention = if character.has("monster") { 100 * foes.len } else { 100 * foes.len / count("living hero") };

    let start = heroes_standing(false);
    tick_conditions(character);
    let ticked = heroes_standing(false);

    if character.has("living monster") {
        play_monster(character);
    } else if character.alive {
        attack(character, foe);
    }
    run_reactions();
    let struck = heroes_standing(false);

    if character.alive && foe.alive { attack(foe, character); }
    run_reactions();
    let answered = heroes_standing(false);

    ticked - start + if_it_lands(struck - ticked, foe) + if_it_lands(answered - struck, character) * attention / 100
}
