// After a swap, the answer is about someone else. It still names the player who was `asked` about.

fn ask_suspicion(me, target) { target.pend("suspicion-check", #{ by: me, asked: target }); }
fn ask_side(me, target) { target.pend("side-check", #{ by: me, asked: target }); }
fn ask_role(me, target) { target.pend("role-check", #{ by: me, asked: target }); }

fn commit_suspicion_check(target, check) {
    check.by.tell("checked", #{ target: check.asked, bad: target.has("looks-bad") });
}

fn commit_side_check(target, check) {
    check.by.tell("side-learned", #{ target: check.asked, bad: target.has("mafia") });
}

fn commit_role_check(target, check) {
    check.by.tell("role-learned", #{ target: check.asked, role: target.role });
}
