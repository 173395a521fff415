// The day: talk, the vote, and any revenge.

fn order_day() { ["count", "dusk"] }
fn order_revenge() { ["avenge"] }

// By day everyone's channel is "table".
fn say(me, text) {
    if me.channel == "table" {
        announce("said", #{ who: me, text: text });
    } else {
        seats("living channel=" + me.channel).tell("said", #{ who: me, text: text });
    }
}

fn chose_vote(me, target) {
    if 2 * acts("vote").tally("vote-weight").top > count("living") { close_phase(); }
}

// After a death or a change in someone's votes, those already cast may make a majority.
fn on_votes_changed(player) {
    if game.phase == "day" { chose_vote(player, ()); }
}

// Those whom the votes could eliminate as they stand.
fn facing_execution() {
    acts("vote").tally("vote-weight").leaders
}

fn step_count() {
    let tally = acts("vote").tally("vote-weight");
    announce("votes", #{ tally: tally });
    if tally.leaders.is_empty { return; }
    let chosen = if tally.leaders.len == 1 { tally.leaders.first } else { pick("vote-tie", tally.leaders) };
    if chosen.spared_by_pardon { announce("spared-by-pardon", #{ who: chosen }); } else { eliminate(chosen); }
}

// A role or a modifier reacts to its own elimination with `on_eliminated(me)`.
fn eliminate(player) {
    announce("eliminated", #{ who: player });
    player.kill();
    player.trigger("eliminated");
}

fn on_eliminated(player) {
    if option("first-day-revenge") && game.round == 1 && player.has("like:townie") {
        player.grant("vengeful.shoot");
        interrupt("revenge", player);
    }
}

// A step of its own, so that a revenge is taken before anyone wins.
fn step_dusk() {
    check_win();
    if !option("nights") { go_to("day"); }
}

fn eliminated_by_vote() {
    died_in("day").only("!fell-by-day")
}

fn metric_trial_accuracy() {
    let eliminated = eliminated_by_vote();
    if !eliminated.is_empty { 100 * eliminated.only("mafia").len / eliminated.len }
}
