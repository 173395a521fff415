// Role changes, at dawn and after a hanging. A role that turns into another has `on_role_check(me)`.

fn change_roles() {
    promote_mafia();
    seats("living").trigger("role_check");
}

fn on_new_role(seat) {
    seat.tell("role-changed", #{ role: seat.believed_card() });
    if seat.has("mafia|coven|vampire") { tell_allies_of_role(seat); }
}

// This goes by the truth: one who only believes that they are on the team hears none of its news.
fn tell_allies_of_role(seat) {
    seat.seats("living other ally").tell("ally-changed", #{ who: seat, role: seat.card() });
}
