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
        me.tell("inherited", #{ role: me.role });
        me.tell("new-master", #{ who: master });
    } else {
        me.change_role(master.role);
        me.tell("inherited", #{ role: me.role });
        if me.has("mafia") {
            seats("mafia").tell("joined-mafia", #{ who: me, members: seats("living mafia") });
        }
    }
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
