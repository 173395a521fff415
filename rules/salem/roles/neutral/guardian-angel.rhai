fn on_start(me) {
    me.target = pick("target", me.seats("living other !unguardable"));
    if me.target == () { retire(me); } else { me.tell("target-to-guard", #{ who: me.target }); }
}

fn on_new_role(me) {
    on_start(me);
}

fn target_lives(me) {
    me.target != () && me.target.alive
}

fn watch_over(me) {
    if !target_lives(me) { return; }
    let ward = me.target;
    ward.watched_over = true;
    shield(me, ward, 2, "angel");
    cure(ward.effects("poison"));
    ward.pend("cleansing");
    ward.pend("report");
}

fn commit_cleansing(ward, cleansing) {
    ward.doused = false;
    ward.hexed = false;
}

fn commit_report(ward, report) {
    announce("angel-watched", #{ who: ward });
}

fn on_role_check(me) {
    if !target_lives(me) { retire(me); }
}

fn retire(me) {
    me.change_role("survivor");
    me.set_uses("vest", 0);
}

fn wins(me, ending) {
    target_lives(me)
}

// As a bot, it never turns on its ward.
fn wants_hanged(me) {
    me.seats("living other !my.target")
}

// It keeps its two watches until the ward is doubted or has claimed a power, or the game is nearly over.
fn sensible_watch_over(me, options) {
    chance(me.target, threat()) >= 45 || role_rank(me.target.claimed()) > 0 || is_role_call()
}
