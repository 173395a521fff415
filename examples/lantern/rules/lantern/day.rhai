fn order_day() { ["hang", "evening"] }

fn step_hang() {
    let tally = acts("vote").tally_all();
    announce("votes", #{ tally: tally });
    for ghost in acts("vote").from("dead").sources { ghost.revoke("vote"); }
    if tally.leaders.len == 1 { tally.leaders.first.kill(); }
}

fn on_death(player) {
    announce("died", #{ who: player });
}

fn on_leave(player) {
    player.kill();
}

fn step_evening() { check_win(); }

fn check_win() {
    if !exists("living shade") { finish(seats("village")); }
    if count("living") <= 2 { finish(seats("dark")); }
}
