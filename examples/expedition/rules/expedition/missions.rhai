fn order_council() { ["next-captain", "name-team"] }
fn order_ballot() { ["count"] }
fn order_mission() { ["result"] }
fn order_homecoming() { [] }
fn order_unmasking() { ["last-guess"] }

// The captaincy goes by seat, from the first.
fn step_next_captain() {
    let last = game.captain?.number ?? 0;
    game.captain = seat(last % count("anyone") + 1);
    game.team = seats("nobody");
}

fn team_size(me) {
    let sizes = switch max(count("anyone"), 5) {
        5 => [2, 3, 2, 3, 3],
        6 => [2, 3, 4, 3, 4],
        7 => [2, 3, 3, 4, 4],
        _ => [3, 4, 4, 5, 5],
    };
    sizes[game.round - 1]
}

// The bots go by these four too.
fn team_on_offer() { game.team }
fn sabotages_needed() { if game.round == 4 && count("anyone") >= 7 { 2 } else { 1 } }
fn is_last_offer() { game.refusals == 4 }
fn is_deciding_mission() { game.successes == 2 || game.failures == 2 }

// A captain who runs out of time goes in person, and the dice pick the rest.
fn captain_and_others(me) {
    me
}

fn propose(me, members) {
    game.team = members;
    announce("proposed", #{ who: me, members: members });
}

fn step_count() {
    let ayes = acts("vote").having("answer", "aye").sources;
    let goes = 2 * ayes.len > count("anyone");
    let nays = seats("anyone") - ayes;
    announce("counted", #{ members: game.team, ayes: ayes, nays: nays, goes: goes, last: is_last_offer() });
    game.refusals = if goes { 0 } else { game.refusals + 1 };
    if goes { go_to("mission"); }
    if game.refusals == 5 { finish(seats("saboteurs")); }
}

fn step_result() {
    let sabotages = acts("sabotage").len;
    let sabotaged = sabotages >= sabotages_needed();
    announce("returned", #{ sabotaged: sabotaged, members: game.team, sabotages: sabotages, needed: sabotages_needed() });
    if sabotaged { game.failures += 1; } else { game.successes += 1; }
    if game.failures == 3 { finish(seats("saboteurs")); }
    if game.successes == 3 && exists("like:navigator") { confer(); } else if game.successes == 3 { finish(seats("crew")); }
}

// Ties go by seat: the first Spy speaks for them.
fn confer() {
    let saboteurs = seats("saboteurs");
    for player in seats("anyone") { player.learn(saboteurs, "sides"); }
    game.spokesman = seats("spy").first ?? saboteurs.first;
    announce("conferring", #{ saboteurs: saboteurs, who: game.spokesman });
    go_to("unmasking");
}

fn unmask(me, target) {
    announce("unmasked", #{ who: target, found: target.has("like:navigator") });
    if target.has("like:navigator") { finish(seats("saboteurs")); }
}

fn step_last_guess() {
    finish(seats("crew"));
}
