// The block acts at once, so a swap cannot move it. It does move the protection.
fn hold(me, target, settings) {
    target.acts("!unblockable").cancel();
    target.blocked = true;
    if settings.shields { target.pend("custody"); }
}

fn commit_custody(target, custody) {
    target.effects("kill|cut").cancel();
}
