// The steps of each phase, in order.

fn order_night() { ["love", "hunt"] }
fn order_witching_hour() { ["brew", "dawn", "morning"] }
fn order_day() { ["hang", "evening"] }
fn order_last_shot() { ["fire"] }

// The wolves' victim is only marked, since the Witch may still save them. A tie marks nobody.
fn step_hunt() {
    let chosen = acts("bite").tally().leaders;
    if chosen.len == 1 { chosen.set("doomed", true); }
    seats("living witch").tell("victim", #{ who: seats("doomed").first });
}

fn step_dawn() {
    for victim in seats("doomed") + effects("poison").targets { victim.kill(); }
}

fn say(me, text) {
    announce("said", #{ who: me, text: text });
}

fn step_hang() {
    let tally = acts("vote").tally();
    announce("votes", #{ tally: tally });
    if tally.leaders.len == 1 { tally.leaders.first.kill(); }
}

// Runs once for every death, whatever caused it.
fn on_death(player) {
    player.shown_role = player.role;
    announce("died", #{ who: player, role: player.role });
    player.lover?.kill();
}

fn on_leave(player) {
    player.kill();
}

// These are steps of their own, so that a dying Hunter shoots before anyone wins.
fn step_morning() { check_win(); }
fn step_evening() { check_win(); }

fn check_win() {
    if !exists("living") {
        finish(seats("nobody"));
    } else if !exists("living wolves") {
        finish(seats("village"));
    } else if !exists("living village") {
        finish(seats("wolves"));
    } else if count("living") == 2 && count("living lover") == 2 {
        finish(seats("living"));
    }
}
