fn infect(me, target) {
    target.infected = true;
}

fn on_role_check(me) {
    if exists("living !infected !plague") { return; }
    me.change_role("pestilence");
    announce("pestilence-risen");
}
