// The Vampires' shared bite, and conversion.

// One ballot is drawn, a controlled one if there is any, and the youngest Vampire who can bite goes out.
// Ties go by seat: of those who began as Vampires, the highest is the youngest.
fn settle_bite() {
    let ballots = acts("bite").from("living");
    if ballots.is_empty { return; }
    let forced = ballots.from("master");
    let drawn = pick("bite", if forced.is_empty { ballots } else { forced });
    let youngest = vampires_who_can_bite().most("generation").last ?? drawn.by;
    ballots.cancel();
    if youngest.has("jailed|blocked") { return; }
    if youngest != drawn.by { drawn.spend(); }
    youngest.force("bite", drawn.target);
}

fn vampires_who_can_bite() {
    let able = seats("nobody");
    for vampire in seats("living vampire") {
        if vampire.can("bite") { able += vampire; }
    }
    able
}

fn turn_victim(target, attack) {
    target.pend("conversion", #{ by: attack.by });
}

// This goes by the truth: one who only believes that they are a Vampire hears of no new one.
fn commit_conversion(target, conversion) {
    if !target.has("living !vampire") { return; }
    game.sated_round = game.round + 1;
    target.shown_role = ();
    target.change_role("vampire");
    notify(target, "converted");
}
