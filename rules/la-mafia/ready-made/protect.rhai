// It is no dose of medicine, so it plays no part in an overdose.
fn shelter(me, target, settings) {
    target.pend("shelter", #{ by: me, dies_instead: settings.dies_instead, cures: settings.cures });
}

fn commit_shelter(target, shelter) {
    let blows = target.effects("kill|cut");
    if shelter.dies_instead && !blows.is_empty { shelter.by.kill(); }
    blows.cancel();
    if shelter.cures { cure(target); }
}
