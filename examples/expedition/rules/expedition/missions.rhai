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
    [2, 3, 2, 3, 3][game.round - 1] + count("anyone") / 7
}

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
    announce("counted", #{ ayes: ayes, goes: goes });
    game.refusals = if goes { 0 } else { game.refusals + 1 };
    if goes { go_to("mission"); }
    if game.refusals == 5 { finish(seats("saboteurs")); }
}

fn step_result() {
    let sabotaged = !acts("sabotage").is_empty;
    announce("returned", #{ sabotaged: sabotaged });
    if sabotaged { game.failures += 1; } else { game.successes += 1; }
    for member in game.team { member.blame += if sabotaged { 1 } else { 0 }; }
    if game.failures == 3 { finish(seats("saboteurs")); }
    if game.successes == 3 { go_to("unmasking"); }
}

fn unmask(me, target) {
    announce("unmasked", #{ who: target, found: target.has("navigator") });
    if target.has("navigator") { finish(seats("saboteurs")); }
}

fn step_last_guess() {
    finish(seats("crew"));
}
