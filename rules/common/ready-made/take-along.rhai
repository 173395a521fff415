// La Mafia executes, and Forum eliminates.
fn on_executed(me) { offer_to_take_along(me); }
fn on_eliminated(me) { offer_to_take_along(me); }

fn offer_to_take_along(me) {
    for action in me.actions("avenges") {
        if me.can(action) { return interrupt("revenge", me); }
    }
}

fn take_down(me, target) {
    announce("taken-along", #{ by: me, who: target });
    kill_by_day(target.seats("self"));
}
