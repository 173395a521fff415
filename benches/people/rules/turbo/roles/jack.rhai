fn check(me, suspect) {
    me.tell("checked", #{ target: suspect, bad: suspect.has(threat()) });
}

fn protect(me, ward) {
    ward.pend("protect", #{ by: me });
}
