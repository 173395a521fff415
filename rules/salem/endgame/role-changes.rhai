// Role changes, at dawn and after a hanging. A role that turns into another has `on_role_check(me)`.

fn change_roles() {
    promote_mafia();
    seats("living").trigger("role_check");
}

fn on_new_role(seat) {
    seat.tell("role-changed", #{ role: seat.believed_card() });
    if seat.has("mafia|coven|vampire") {
        seat.seats("living other ally").tell("ally-changed", #{ who: seat, role: seat.card() });
    }
}
