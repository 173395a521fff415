// The condemned chooses with their last words. It takes a hanging, and only the invincible survive it.
fn take_down(me, target) {
    if !me.hanged || !target.alive || target.defense >= 3 { return; }
    announce("taken-along", #{ by: me, who: target });
    kill_by_day(target.seats("self"));
}
