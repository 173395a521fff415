// Sorts the living into five bins by their chance of being a threat.
fn before_adjourn() {
    if game.round != 4 { return; }
    for player in seats("living") {
        let rated = chance(player, threat());
        let truth = if player.has(threat()) { 100 } else { 0 };
        let bin = min(rated / 20, 4);
        game["noted.seats-" + bin] += 1;
        game["noted.rated-" + bin] += rated;
        game["noted.threats-" + bin] += truth;
        game["noted.squared-error"] += (rated - truth) ** 2;
    }
}

fn metric_seats_0() { game["noted.seats-0"] }
fn metric_seats_1() { game["noted.seats-1"] }
fn metric_seats_2() { game["noted.seats-2"] }
fn metric_seats_3() { game["noted.seats-3"] }
fn metric_seats_4() { game["noted.seats-4"] }
fn metric_rated_0() { game["noted.rated-0"] }
fn metric_rated_1() { game["noted.rated-1"] }
fn metric_rated_2() { game["noted.rated-2"] }
fn metric_rated_3() { game["noted.rated-3"] }
fn metric_rated_4() { game["noted.rated-4"] }
fn metric_threats_0() { game["noted.threats-0"] }
fn metric_threats_1() { game["noted.threats-1"] }
fn metric_threats_2() { game["noted.threats-2"] }
fn metric_threats_3() { game["noted.threats-3"] }
fn metric_threats_4() { game["noted.threats-4"] }
fn metric_squared_error() { game["noted.squared-error"] }
