// What a move gains in the rounds that follow it. They are played through the pack's own steps, so a bot sees
// whatever the rules make of it: a lost turn, a blow drawn aside, a newcomer, or a rule that your pack adds.

// A round takes longer with the square of those in it, so where sides may grow beyond six, fewer are played.
fn rounds_to_play() {
    let wanted = if bot_skill() == "weak" { 1 } else if bot_skill() == "strong" { 6 } else { 3 };
    let most = max(party().most_on_a_side, 6);
    max(wanted * 36 / (most * most), 1)
}

// One move may take only so much work. So spells, items and added actions each have this many turns to play in all.
// They are taken in random order, and those that come too late are judged by what they do at once.
fn turns_to_play_out() {
    300
}

// The heroes' standing after each of so many rounds, if this hero only attacks. It is empty if they cannot be played.
fn course_of_blow(me, blow, rounds, outlook) {
    me.foresee("play_course", blow, false, rounds, outlook) ?? []
}

// How much more a move brings than it does at once. `usual` is the course of the `blow` that it takes the place of.
fn gain_in_later_rounds(me, move, blow, usual, outlook) {
    if usual.len < move.rounds { return 0; }
    let course = me.foresee("play_course", move, move.is_later, move.rounds, outlook);
    if course == () { return 0; }
    // What it adds in each round, and in all.
    let gains = [];
    let gain = 0;
    for round in 0..course.len {
        gains.push(course[round] - usual[round] - (move.on_average - blow.on_average) - gain);
        gain += gains[-1];
    }
    let target = target_of_move(me, move.args);
    if !move.is_later && is_still_in_force(move, target, gains, gain) { return 0; }

    // What still brings something in the last round is taken to go on: for its turns, or else for three more.
    let lasts = min(if move.turns > 0 { move.turns } else { move.rounds + 3 }, outlook.rounds);
    // In these rounds all the monsters strike the same hero, which flatters a taunt or a guard. So it counts for half,
    // and a dear one must clear a margin too.
    if move.rounds > 1 && move.turns > 0 && target.has("hero") { return min(gain / 2, gain) - move.cost; }
    let more = max(min(gains[-1], gain / move.rounds), 0) * max(lasts - move.rounds, 0);
    // A monster may resist, or be dead before long.
    if target.has("monster") { if_it_lands(gain + min(more, target.hp / 3), target) } else { gain + more }
}

// What a move would gain in later rounds if its target did not have its condition already.
fn gain_once_worn_off(me, move, blow, outlook) {
    end_condition(move.args[1], move.renews);
    move.is_later = false;
    gain_in_later_rounds(me, move, blow, course_of_blow(me, blow, move.rounds, outlook), outlook)
}

// A copy lacks what a script keeps secret, such as the turns that its stun has left. So the bot counts for itself:
// the latest use is in force if the target has had fewer turns since than there are rounds in which a new one gains.
fn is_still_in_force(move, target, gains, gain) {
    if move.action !in ["cast", "use"] || target.latest_scripted != move.args[0] { return false; }
    let lasts = 1;
    for round in 0..gains.len {
        if gains[round] * 6 > gain { lasts = round + 1; }
    }
    target.turns_since_scripted < lasts
}

// The heroes' standing after each round. The hero makes the move in the first, or if it `is_later` in the second.
fn play_course(me, move, is_later, rounds, outlook) {
    average_the_blows();
    let due = if is_later { 1 } else { 0 };
    let course = [];
    for round in 0..rounds {
        aim_monsters(round, outlook.patient);
        let is_due = round == due && party().turn == me;
        if !play_a_round(if is_due { move }, outlook.prey) { return; }
        course.push(heroes_standing(outlook));
    }
    course
}

// Plays until the turn comes round to a hero who has had one, or the battle ends. Each hero attacks, but for the
// first if there is a `move` for them. False if the rules fail on the copy.
fn play_a_round(move, prey) {
    let party = party();
    let played = seats("nobody");
    while party.turn != () && party.turn !in played && game.winners == () {
        let hero = party.turn;
        let is_played = if played.is_empty && move != () && move.action != () {
            hero.play_ahead(move.action, move.args)
        } else {
            play_an_attack(hero, prey)
        };
        if !is_played { return false; }
        played += hero;
    }
    true
}

// On the prey or else the weakest monster, on any that the menu offers, or on none.
fn play_an_attack(hero, prey) {
    if !hero.can("attack") { return play_ahead(); }
    let in_reach = opponents_in_reach(hero);
    if hero.play_ahead("attack", [if prey in in_reach { prey } else { in_reach.least("hp").first }]) { return true; }
    let others = hero.choices("attack");
    if others.is_empty() { play_ahead() } else { hero.play_ahead("attack", others[0].args) }
}

// One lucky course would mislead. So from here on each blow is cut to its chance of landing: see changes.rhai.
fn average_the_blows() {
    let party = party();
    party.averages_blows = true;
}

// For the same reason, monsters that draw lots for a target take the heroes in turn. The most hurt is second.
fn aim_monsters(round, patient) {
    let heroes = seats("living hero").list;
    if heroes.len < 2 { return; }
    let place = (max(heroes.index_of(patient), 0) + round + heroes.len - 1) % heroes.len;
    assume("monster-target", (100 * place + heroes.len - 2) / (heroes.len - 1));
}
