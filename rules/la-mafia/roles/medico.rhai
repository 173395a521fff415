fn protect(me, target) { target.pend("protect", #{ by: me }); }

fn commit_protect(target, care) {
    if target.effects("protect").len > 1 { target.kill(); } // An overdose.
    target.effects("kill|cut").cancel();
    cure(target);
}
