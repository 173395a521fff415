fn check(me, target) {
    target.pend("check", #{ by: me, asked: target });
}

// After a swap, `target` is not the player who was asked about.
fn commit_check(target, check) {
    check.by.tell("checked", #{ target: check.asked, bad: target.has("looks-bad") });
}
