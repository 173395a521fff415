fn infect(me, target) {
    target.infected = true;
}

// One who was only granted the power cannot see who has the plague.
fn not_known_infected(me) {
    if me.has("contagious") { seats("!infected") } else { seats("anyone") }
}

fn on_role_check(me) {
    if exists("living !infected !plague") { return; }
    me.change_role("pestilence");
    announce("pestilence-risen");
}

// Any of those who are left will do.
fn sensible_infect(me, options) {
    safe_to_visit(options)
}
