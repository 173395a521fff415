fn study(me, target) {
    me.master = target;
}

// Called after each batch of deaths.
fn inherit(me) {
    if me.master.alive { return; }
    let master = end_of_chain(me);
    if master == () {
        me.master = ();
        me.tell("no-inheritance");
    } else if master.alive {
        me.master = master;
        me.tell("inherited", #{ role: me.believed_card() });
        me.tell("new-master", #{ who: master });
    } else {
        take_over(me, master);
    }
}

// The master's modifiers come with the role, and so does a side that they were brought over to.
// So does a false belief, unless the body has given it away. The student then gets the believed role, for real.
fn take_over(me, master) {
    let was_mafia = me.has("thinks:mafia");
    me.change_role(if master.shown_role == master.role { master.believed_card() } else { master.card() });
    me.tell("inherited", #{ role: me.believed_card() });
    if master.is_convert() && !me.is_convert() && me.side != master.side {
        me.change_side(master.side);
        me.tell("inherited-side", #{ side: me.side });
    }
    if !was_mafia { me.trigger("joined"); }
}

// A dead student passes on their own master. Gives () if that chain loops or ends.
fn end_of_chain(me) {
    let seen = me.seats("self");
    let master = me.master;
    while master != () && master !in seen {
        if !master.has("dead student") { return master; }
        seen += master;
        master = master.master;
    }
}

// On the first night there is nothing to go by.
fn sensible_study(me, options) {
    true
}
