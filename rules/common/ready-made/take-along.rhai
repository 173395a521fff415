// La Mafia executes, and Forum eliminates.
fn on_executed(me) { interrupt("revenge", me); }
fn on_eliminated(me) { interrupt("revenge", me); }

fn take_down(me, target) {
    announce("taken-along", #{ by: me, who: target });
    kill_by_day(target.seats("self"));
}
