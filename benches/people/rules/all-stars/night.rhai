fn is_team_whole(me) {
    me.seats("dead ally").is_empty
}

// However many chose a second kill, one goes out.
fn before_jail() {
    let shooters = acts("second-kill").sources;
    for spare in shooters - shooters.first { spare.acts("second-kill").cancel(); }
}

fn before_dawn() {
    for doctor in seats("doctor") { doctor.rested = doctor.acts("protect").targets.first; }
}
