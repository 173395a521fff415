fn on_start(me) {
    me.target = pick("target", seats("living town !town-government"));
    if me.target == () {
        me.change_role("jester");
    } else {
        me.tell("target-to-hang", #{ who: me.target });
    }
}

fn on_new_role(me) {
    on_start(me);
}

fn on_role_check(me) {
    if me.won || me.target.alive { return; }
    if me.target.hanged {
        me.won = true;
        me.tell("goal-reached");
    } else {
        me.change_role("jester");
    }
}

// As a bot, the Executioner plays a Sheriff who has caught the target, and then keeps out of trouble.
fn sensible_accuse(me, options) {
    if game.round > 1 && me.target in options && me !in me.target.accusers { me.target }
}

fn cover_story(me) {
    "sheriff"
}

fn false_result(me) {
    invent_about(me, me.seats("living my.target"), true) ?? invent_about(me, me.seats("living other"), false)
}

fn wants_hanged(me) {
    if me.won { me.seats("living other") } else { me.seats("living my.target") }
}
