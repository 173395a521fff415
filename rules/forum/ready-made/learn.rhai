fn ask_suspicion(me, target) {
    me.tell("checked", #{ target: target, bad: target.has(me.finds_bad) });
}

fn ask_side(me, target) {
    me.tell("side-learned", #{ target: target, bad: target.has("mafia") });
}

fn ask_role(me, target) {
    me.tell("role-learned", #{ target: target, role: target.role });
}
