// A protection cancels a "kill", and leaves a "sure-kill" alone.
fn attack(me, target, settings) {
    let blow = #{ by: me, guilt: settings.guilt };
    if settings.pierces { target.pend("sure-kill", blow); } else { target.pend("kill", blow); }
}

fn commit_kill(target, blow) {
    target.kill();
    if blow.guilt && target.side == blow.by.side { blow.by.kill(); }
}

fn commit_sure_kill(target, blow) {
    commit_kill(target, blow);
}
