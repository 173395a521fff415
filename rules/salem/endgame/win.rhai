// Who wins, when and why. Every side but `independent` is a faction.

// True if the game ended.
fn check_win() {
    let contenders = seats("living !independent");
    if contenders.is_empty { return end_game("nobody"); }
    let first = contenders.first;
    if contenders == contenders.only(first.side) && !town_must_play_on() { return end_game(first.side); }
    count("living") == 2 && check_stalemate()
}

fn town_must_play_on() {
    if !exists("living town") { return false; }
    let witches = count("living like:witch");
    if witches != 1 { return witches > 1; }
    for vigilante in seats("living like:vigilante") {
        if vigilante.uses("shoot") > 0 { return true; }
    }
    false
}

fn check_stalemate() {
    if exists("grudges") || !effects("trap").at("living").is_empty { return false; }
    let last_two = seats("living");
    for me in last_two {
        let other = (last_two - me).first;
        if wins_stalemate(me, other) && !other.ask("breaks_stalemates") { return end_game(me.side); }
    }
    false
}

fn wins_stalemate(me, other) {
    for role in me.beats {
        if other.has("like:" + role) { return true; }
    }
    me.has("coven") && other.has("yields-to-coven")
}

fn breaks_stalemates(me) {
    false
}

// Runs at dawn, while the round is still that of the night.
fn check_timeout() {
    let quiet_rounds = game.round - game.last_death_round;
    let days_left = option("timeout-day") - (game.round + 1);
    if days_left <= 0 && quiet_rounds >= 2 {
        announce("timed-out");
        end_game("timeout");
    } else if days_left <= 1 && quiet_rounds >= 1 {
        announce("timeout-warning");
    }
}

// `ending` is the winning faction, "nobody" or "timeout".
fn end_game(ending) {
    let winners = if ending in ["nobody", "timeout"] { seats("nobody") } else { seats(ending) };
    for seat in seats("independent") {
        if seat.ask("wins", ending) { winners += seat; }
    }
    finish(winners);
    true
}

// Whether an independent wins. A role with a goal of its own replaces this. One with none wins as a Survivor does.
fn wins(me, ending) {
    me.won || (me.alive && !me.has("like:jester|like:executioner|like:pirate|like:amnesiac"))
}

// The word that tells players why the game ended.
fn why_over() {
    let contenders = seats("living !independent");
    if contenders.is_empty { return "over-no-faction"; }
    if game.winners.only("!independent").is_empty {
        if game.round - game.last_death_round >= 2 { "over-timeout" }
    } else if (contenders - game.winners).is_empty {
        "over-last-faction"
    } else if count("living") == 2 {
        "over-stalemate"
    }
}
