// The day: debate, the vote, a Kamikaze's revenge, and nightfall.

fn order_day() { [] }
fn order_vote() { ["count"] }
fn order_revenge() { ["avenge"] }
fn order_nightfall() { ["end-day"] }

fn say(me, text) {
    announce("said", #{ who: me, text: text });
}

fn accuse(me, target) {
    target.accused_by += me;
    target.vouched_by -= me;
    me.informant = true;
    announce("accused", #{ by: me, who: target });
}

fn vouch(me, target) {
    target.vouched_by += me;
    target.accused_by -= me;
    me.informant = true;
    announce("vouched", #{ by: me, who: target });
}

fn step_count() {
    let tally = acts("vote").tally("vote-weight");
    let leaders = tally.leaders;
    if leaders.is_empty {
        announce("no-execution");
        return;
    }
    announce("votes", #{ tally: tally });
    if leaders.len == 1 { execute_unless_pardoned(leaders.first); } else { break_tie(leaders); }
}

fn break_tie(tied) {
    if option("vote-tie") == "random" {
        execute_unless_pardoned(pick("vote-tie", tied));
    } else if option("vote-tie") == "revote" && !game.revoted {
        game.revoted = true;
        (seats("living") - tied).set("spared", true);
        announce("revote", #{ tied: tied });
        go_to("vote");
    } else {
        announce("no-execution");
    }
}

// Those whom the votes could execute as they stand.
fn facing_execution() {
    let leaders = acts("vote").tally("vote-weight").leaders;
    if leaders.len == 1 || option("vote-tie") == "random" { leaders } else { seats("nobody") }
}

fn execute_unless_pardoned(player) {
    if player.spared_by_pardon { announce("spared-by-pardon", #{ who: player }); } else { execute(player); }
}

// A role reacts to its own execution with `on_executed(me)`.
fn execute(player) {
    announce("executed", #{ who: player });
    player.kill();
    player.trigger("executed");
    bury();
}

fn executed_by_vote() {
    died_in("vote").only("!fell-by-day")
}

fn step_end_day() {
    let won = winners(true);
    if won != () {
        finish(won);
    } else if game.round - game.last_death >= option("stall-rounds") {
        announce("stalled", #{ rounds: game.round - game.last_death });
        finish(seats("nobody"));
    }
}

// The percentage of the executed who were not civilians.
fn metric_trial_accuracy() {
    let executed = executed_by_vote();
    if !executed.is_empty { 100 * executed.only("!civil").len / executed.len }
}
