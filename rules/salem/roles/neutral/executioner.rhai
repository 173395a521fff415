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

fn sensible_accuse(me, options) {
    if game.round > 1 && me.target in options && roll("bluff", 1, 3) == 1 { me.target }
}
