// At rest there is no battle to play on, so the party's bot tries things against a dummy.

// An ordinary monster to try blows on, with no armour, no elements, and too much vitality to fall.
// It borrows a monster's role but none of its stats, or tuning that monster would change what the bot buys.
fn add_trial_dummy() {
    let dummy = add_seat(roles("monster")[0]);
    for stat in [["hp", 1000], ["mp", 20], ["agility", 9], ["resistance", 70]] {
        dummy[`max-${stat[0]}`] = stat[1];
        dummy[stat[0]] = stat[1];
    }
    dummy.resistance = 25;
    for stat in ["armour", "power", "strikes-back"] { dummy[stat] = 0; }
    if "fang" in content("item") { dummy.weapon = "fang"; }
    dummy.conditions = #{};
    for list in ["weak-to", "resistant-to", "absorbs", "shrugs-off"] { dummy[list] = []; }
    dummy
}

// The weights at rest: see outlook.rhai. What lasts is weighed over 30 rounds, which is several battles.
fn rest_outlook() {
    #{ prey: seats("living monster").first, foes: 1, rounds: 30, saves: true, care: 100, magic_worth: 1, reserve_worth: 7 }
}

fn standing_at_rest() {
    heroes_standing(rest_outlook())
}

// What a move gains at once, or () if it cannot be made.
fn gain_at_rest(me, action, args) {
    let before = standing_at_rest();
    if me.attempt(action, args) { standing_at_rest() - before }
}

// What using an item gains, at once and in the rounds that it lasts for, or () if it cannot be used.
fn gain_from_item(me, id, target) {
    let item = content("item", id);
    if !has_lasting_effect(item) { return gain_at_rest(me, "use", [id, target]); }
    let usual = worth_of_round(target);
    let gain = gain_at_rest(me, "use", [id, target]);
    if gain == () { return; }
    let rounds = rest_outlook().rounds;
    if item.script == "inflict" { rounds = min(rounds, item.params.turns); }
    let reach = if item.whole_side { target.seats("living ally").len } else { 1 };
    gain + (worth_of_round(target) - usual) * rounds * reach
}

// False if it only moves vitality or magic, so that the rounds after it need no trial.
fn has_lasting_effect(entry) {
    if entry.script != () && entry.script !in ["percentage", "siphon", "resurrect"] { return true; }
    for stat in entry.effect.keys() {
        if stat !in ["hp", "mp", "max-hp", "max-mp"] { return true; }
    }
    false
}

// The same as `play_trial_round`, on a further copy. A round that cannot be played there counts for nothing.
fn worth_of_round(character) {
    character.foresee("play_trial_round") ?? 0
}

// What one round brings the heroes through this character: its conditions act, it strikes, and it is struck.
fn play_trial_round(character) {
    let foes = opposing_seats(character);
    let foe = foes.least("hp").first;
    if !character.alive || foe == () { return 0; }
    // The blows that it can expect in a round, as a percentage of one.
    // Heroes all go for one monster, while monsters share the heroes out.
    let attention = if character.has("monster") { 100 * foes.len } else { 100 * foes.len / count("living hero") };

    let start = standing_at_rest();
    tick_conditions(character);
    let ticked = standing_at_rest();

    if character.alive && !character.sits_out { attack(character, foe); }
    run_reactions();
    let struck = standing_at_rest();

    if character.alive && foe.alive { attack(foe, character); }
    run_reactions();
    let answered = standing_at_rest();

    ticked - start + if_it_lands(struck - ticked, foe) + if_it_lands(answered - struck, character) * attention / 100
}

// The same as `try_blow_with`, on a further copy. A blow that cannot be struck there counts for nothing.
fn worth_of_blow(hero, weapon, dummy) {
    hero.foresee("try_blow_with", weapon, dummy) ?? 0
}

// What one blow gains, with the first turn of any condition that it begins.
fn try_blow_with(hero, weapon, dummy) {
    let lost_turn = 40; // About what a monster's turn costs the heroes.
    // Slightly hurt, so that a weapon which heals its wielder can show it.
    hero.hp = recovery_reserve(hero.max_hp) + 1;
    hero.weapon = weapon;
    let before = standing_at_rest();
    if !hero.attempt("attack", [dummy]) { return 0; }
    tick_conditions(dummy);
    standing_at_rest() - before + if dummy.sits_out { lost_turn } else { 0 }
}
