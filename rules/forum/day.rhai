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
    if 2 * acts("vote").tally().top > count("living") { close_phase(); }
}

fn step_count() {
    let tally = acts("vote").tally();
    announce("votes", #{ tally: tally });
    if tally.leaders.is_empty { return; }
    eliminate(if tally.leaders.len == 1 { tally.leaders.first } else { pick("vote-tie", tally.leaders) });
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

fn metric_trial_accuracy() {
    let eliminated = died_in("day");
    if !eliminated.is_empty { 100 * eliminated.only("mafia").len / eliminated.len }
}
