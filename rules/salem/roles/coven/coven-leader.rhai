fn on_book(me) {
    me.defense = 1;
}

fn on_control(me, victim) {
    if me.book { victim.pend("reaction", #{ by: me }); }
}

fn commit_reaction(victim, drain) {
    direct_attack(drain.by, victim, "drain");
}
